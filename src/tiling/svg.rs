//! Draws tilings as SVG. The only text from outside is one letter or digit for each piece.

use super::Tiling;
use super::shape::Cell;
use std::io::{self, Write};

/// The side of a cell, and the margin around a layer.
const UNIT: u64 = 32;

/// Draws tilings on one sheet, with each piece outlined and the layers of a box side by side.
/// `out` should be buffered.
///
/// ```
/// use excover::ExactCover;
/// use excover::tiling::{Puzzle, Rules, Shape, soma, write_svg};
///
/// let puzzle = Puzzle::new(&Shape::cuboid(3, 3, 3)?, &soma(), Rules::default())?;
/// let tilings: Vec<_> = puzzle.solutions()?.take(4).collect();
/// let mut svg = Vec::new();
/// write_svg(&tilings, &mut svg)?;
/// assert!(svg.starts_with(b"<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_svg(tilings: &[Tiling], mut out: impl Write) -> io::Result<()> {
    let frames = tilings.iter().map(frame);
    let (width, height) =
        frames.fold((UNIT, UNIT), |(w, h), frame| (w.max(frame.0), h.max(frame.1)));
    let count = (tilings.len() as u64).max(1);
    // About as wide as high.
    let across = ((count * height).div_ceil(width) - 1).isqrt().min(count - 1) + 1;
    // Tilings stand further apart than the layers of one.
    let gap = if tilings.iter().all(|tiling| tiling.board.shape.is_flat()) { 0 } else { 2 * UNIT };
    let width = width + gap;
    let (sheet_width, sheet_height) = (across * width - gap, count.div_ceil(across) * height);
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{sheet_width}" height="{sheet_height}" viewBox="0 0 {sheet_width} {sheet_height}" font-family="Helvetica, Arial, sans-serif" font-size="14" text-anchor="middle" stroke-linecap="round">
<rect width="100%" height="100%" rx="8" fill="#fff"/>"##
    )?;
    for (index, tiling) in (0..).zip(tilings) {
        let (x, y) = (index % across * width + UNIT / 2, index / across * height + UNIT / 2);
        writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
        draw(tiling, &mut out)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

/// The width and height of one tiling, with its margins and captions.
fn frame(tiling: &Tiling) -> (u64, u64) {
    let [layers, rows, columns] = tiling.board.shape.size.map(u64::from);
    let captions = if layers > 1 { UNIT / 2 } else { 0 };
    (layers * (columns + 1) * UNIT, (rows + 1) * UNIT + captions)
}

fn draw(tiling: &Tiling, out: &mut impl Write) -> io::Result<()> {
    let (shape, owners) = (&tiling.board.shape, tiling.owners());
    let [layers, rows, columns] = shape.size.map(u64::from);
    let corner = |cell: Cell| {
        let [layer, row, column] = cell.map(u64::from);
        ((layer * (columns + 1) + column) * UNIT, row * UNIT)
    };
    let squares = |cells: &mut dyn Iterator<Item = Cell>| -> String {
        cells.map(corner).map(|(x, y)| format!("M{x} {y}h{UNIT}v{UNIT}h-{UNIT}z")).collect()
    };

    let empty = squares(&mut shape.cells.iter().copied().filter(|&c| owners.get(c).is_none()));
    if !empty.is_empty() {
        writeln!(out, r##"<path d="{empty}" fill="#eef0f2" stroke="#c8ccd1"/>"##)?;
    }
    let marks = tiling.letters(&owners).into_iter().zip(tiling.colors(&owners));
    for (piece, (letter, color)) in tiling.pieces().iter().zip(marks) {
        let [red, green, blue] = color.map(|level| if level == 0 { 0 } else { 55 + 40 * level });
        let path = squares(&mut piece.cells.iter().copied());
        writeln!(
            out,
            r##"<path d="{path}" fill="#{red:02x}{green:02x}{blue:02x}" stroke="#fff" stroke-opacity=".3"/>"##
        )?;
        // In a box, the letters show which parts belong together. Flat, only a name says anything.
        let named = piece.name().chars().eq([letter]);
        let lettered =
            if layers > 1 { &piece.cells[..] } else { &piece.cells[..usize::from(named)] };
        for (x, y) in lettered.iter().copied().map(corner) {
            let (x, y) = (x + UNIT / 2, y + UNIT / 2 + 5);
            writeln!(out, r##"<text x="{x}" y="{y}" fill="#24292f">{letter}</text>"##)?;
        }
    }

    write!(out, r##"<path fill="none" stroke="#24292f" stroke-width="2" d=""##)?;
    let region = |cell| tiling.board.numbers.get(cell).map(|_| owners.get(cell));
    for layer in 0..shape.size[0] {
        for row in 0..=shape.size[1] {
            for column in 0..=shape.size[2] {
                let cell = [layer, row, column];
                let (x, y) = corner(cell);
                if region(cell) != region([layer, row.wrapping_sub(1), column]) {
                    write!(out, "M{x} {y}h{UNIT}")?;
                }
                if region(cell) != region([layer, row, column.wrapping_sub(1)]) {
                    write!(out, "M{x} {y}v{UNIT}")?;
                }
            }
        }
    }
    writeln!(out, r#""/>"#)?;

    for layer in (0..layers).filter(|_| layers > 1) {
        let (x, y) = (layer * (columns + 1) * UNIT + columns * UNIT / 2, rows * UNIT + 18);
        writeln!(
            out,
            r##"<text x="{x}" y="{y}" font-size="12" fill="#57606a">layer {}</text>"##,
            layer + 1
        )?;
    }
    Ok(())
}
