//! Draws cages in SVG: a dashed line just inside their cells, and the sum in the first corner.

use crate::sudoku::Cage;
use itertools::iproduct;

/// How far the line lies inside a cell, as a share of its side.
const INSET: f64 = 0.09;

/// The steps to the right and down that lead to the four neighbours of a cell.
const STEPS: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// The cages, on cells that are `cell` units wide.
pub fn draw(cages: &[Cage], cell: f64) -> String {
    let (mut path, mut sums) = (String::new(), String::new());
    for cage in cages {
        let Some(&(row, column)) = cage.cells().first() else { continue };
        for [x1, y1, x2, y2] in outline(cage).map(|line| line.map(|length| length * cell)) {
            path += &format!("M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}");
        }
        let (x, y) = ((column as f64 - 0.87) * cell, (row as f64 - 0.7) * cell);
        sums += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\">{}</text>\n", cage.sum());
    }
    if path.is_empty() {
        return path;
    }
    format!(
        "<path d=\"{path}\" stroke=\"#333\" stroke-width=\"0.18\" stroke-dasharray=\"0.6 0.45\"/>\n\
         <g font-size=\"2.2\" text-anchor=\"start\">\n{sums}</g>\n"
    )
}

/// A line for each edge of a cell that faces out of the cage, measured in cells.
fn outline(cage: &Cage) -> impl Iterator<Item = [f64; 4]> {
    iproduct!(cage.cells(), STEPS).filter_map(|(&(row, column), (right, down))| {
        let has = |right: isize, down: isize| {
            let cell = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            cage.cells().contains(&cell)
        };
        let end = |along_x: isize, along_y: isize| {
            // The line turns inwards, goes straight on, or turns outwards.
            let reach = match (has(along_x, along_y), has(along_x + right, along_y + down)) {
                (false, _) => 0.5 - INSET,
                (true, false) => 0.5,
                (true, true) => 0.5 + INSET,
            };
            let at = |line: usize, across: isize, along: isize| {
                line as f64 - 0.5 + across as f64 * (0.5 - INSET) + along as f64 * reach
            };
            (at(column, right, along_x), at(row, down, along_y))
        };
        let ((x1, y1), (x2, y2)) = (end(down, right), end(-down, -right));
        (!has(right, down)).then_some([x1, y1, x2, y2])
    })
}
