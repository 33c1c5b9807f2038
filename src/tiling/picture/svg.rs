//! Draws boards as SVG.

use crate::tiling::geometry::cell_map::CellMap;
use crate::tiling::geometry::grid::{Cell, Grid, stepped};
use crate::tiling::geometry::shape::Shape;
use std::borrow::Cow;
use std::io::{self, Write};

/// The space between two layers or two boards.
const MARGIN: u64 = 32;

const FONT_SIZE: u64 = 14;

/// What to draw on a board.
pub(crate) struct Scene<'s> {
    shape: &'s Shape,
    /// Each is outlined and filled with its colour. Cells in none are grey.
    pub regions: Vec<(Vec<Cell>, [u8; 3])>,
    pub texts: Vec<(Cell, Cow<'s, str>)>,
}

/// Draws scenes in rows and columns.
pub(crate) fn write_sheet(scenes: &[Scene<'_>], mut out: impl Write) -> io::Result<()> {
    let frames = scenes.iter().map(Scene::frame);
    let (width, height) =
        frames.fold((MARGIN, MARGIN), |(w, h), frame| (w.max(frame.0), h.max(frame.1)));
    let count = (scenes.len() as u64).max(1);
    // About as wide as high.
    let across = ((count * height).div_ceil(width) - 1).isqrt().min(count - 1) + 1;
    // Boards stand further apart than the layers of one.
    let gap = if scenes.iter().all(|scene| scene.shape.is_flat()) { 0 } else { 2 * MARGIN };
    let width = width + gap;
    let (sheet_width, sheet_height) = (across * width - gap, count.div_ceil(across) * height);
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{sheet_width}" height="{sheet_height}" viewBox="0 0 {sheet_width} {sheet_height}" font-family="Helvetica, Arial, sans-serif" font-size="{FONT_SIZE}" text-anchor="middle" stroke-linecap="round">
<rect width="100%" height="100%" rx="8" fill="#fff"/>"##
    )?;
    for (index, scene) in (0..).zip(scenes) {
        let (x, y) = (index % across * width + MARGIN / 2, index / across * height + MARGIN / 2);
        writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
        scene.draw(&mut out)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

impl<'s> Scene<'s> {
    pub fn new(shape: &'s Shape) -> Self {
        Self { shape, regions: Vec::new(), texts: Vec::new() }
    }

    /// The pixels in a step across and in a step down. 19 to 11 is nearly the root of 3.
    fn scale(&self) -> [u64; 2] {
        match self.shape.grid {
            Grid::Square => [32, 32],
            Grid::Hex => [19, 11],
            Grid::Triangle => [22, 38],
        }
    }

    /// The width and height of one layer.
    fn layer_size(&self) -> [u64; 2] {
        let [_, rows, columns] = self.shape.size;
        let last = self.corners_in_layer([0, rows - 1, columns - 1]);
        last.fold([0, 0], |[width, height], [x, y]| [width.max(x), height.max(y)])
    }

    /// The width and height of the whole, with its margins and captions.
    fn frame(&self) -> (u64, u64) {
        let (layers, [width, height]) = (u64::from(self.shape.size[0]), self.layer_size());
        (layers * (width + MARGIN), height + MARGIN + if layers > 1 { MARGIN / 2 } else { 0 })
    }

    fn corners_in_layer(&self, cell: Cell) -> impl Iterator<Item = [u64; 2]> {
        let (grid, [wide, high]) = (self.shape.grid, self.scale());
        let (left, top) = (u64::from(cell[2]), u64::from(cell[1] * grid.row_height()));
        let sides = grid.sides(cell).iter();
        sides.map(move |&([x, y], _)| [(left + x as u64) * wide, (top + y as u64) * high])
    }

    fn corners(&self, cell: Cell) -> Vec<[u64; 2]> {
        let left = u64::from(cell[0]) * (self.layer_size()[0] + MARGIN);
        self.corners_in_layer(cell).map(|[x, y]| [left + x, y]).collect()
    }

    fn polygons<'c>(&self, cells: impl Iterator<Item = &'c Cell>) -> String {
        cells.map(|&cell| polyline(&self.corners(cell)) + "z").collect()
    }

    fn draw(&self, out: &mut impl Write) -> io::Result<()> {
        let regions = self.regions.iter().enumerate();
        let owned =
            regions.flat_map(|(index, (cells, _))| cells.iter().map(move |&c| (c, Some(index))));
        let bare = self.shape.cells.iter().map(|&cell| (cell, None));
        let owners = CellMap::new(self.shape.size, bare.chain(owned));

        let empty =
            self.polygons(self.shape.cells.iter().filter(|&&c| owners.get(c) == Some(None)));
        if !empty.is_empty() {
            writeln!(out, r##"<path d="{empty}" fill="#eef0f2" stroke="#c8ccd1"/>"##)?;
        }
        for (cells, [red, green, blue]) in &self.regions {
            let path = self.polygons(cells.iter());
            writeln!(
                out,
                r##"<path d="{path}" fill="#{red:02x}{green:02x}{blue:02x}" stroke="#fff" stroke-opacity=".3"/>"##
            )?;
        }
        self.draw_outlines(&owners, out)?;
        self.texts.iter().try_for_each(|(cell, text)| self.draw_text(*cell, text, out))?;

        let (layers, [width, height]) = (u64::from(self.shape.size[0]), self.layer_size());
        for layer in (0..layers).filter(|_| layers > 1) {
            let (x, y) = (layer * (width + MARGIN) + width / 2, height + 18);
            writeln!(
                out,
                r##"<text x="{x}" y="{y}" font-size="12" fill="#57606a">layer {}</text>"##,
                layer + 1
            )?;
        }
        Ok(())
    }

    fn draw_outlines(
        &self,
        owners: &CellMap<Option<usize>>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        write!(out, r##"<path fill="none" stroke="#24292f" stroke-width="2" d=""##)?;
        for &cell in &self.shape.cells {
            let corners = self.corners(cell);
            for (side, &(_, step)) in self.shape.grid.sides(cell).iter().enumerate() {
                // Of two regions, only one draws the side that they share.
                if owners.get(cell) > owners.get(stepped(cell, step)) {
                    let ends = [corners[side], corners[(side + 1) % corners.len()]];
                    out.write_all(polyline(&ends).as_bytes())?;
                }
            }
        }
        writeln!(out, r#""/>"#)
    }

    fn draw_text(&self, cell: Cell, text: &str, out: &mut impl Write) -> io::Result<()> {
        let corners = self.corners(cell);
        let middle =
            |axis: usize| corners.iter().map(|at| at[axis]).sum::<u64>() / corners.len() as u64;
        // A character is about 0.6 times as wide as the font is high.
        let room = if self.shape.grid == Grid::Triangle { 33 } else { 46 };
        let size = (room / text.chars().count().max(1) as u64).clamp(4, FONT_SIZE);
        let font = if size < FONT_SIZE { format!(r#" font-size="{size}""#) } else { String::new() };
        let (x, y, text) = (middle(0), middle(1) + (size + 1) / 3, crate::text::for_xml(text));
        writeln!(out, r##"<text x="{x}" y="{y}"{font} fill="#24292f">{text}</text>"##)
    }
}

fn polyline(points: &[[u64; 2]]) -> String {
    let step = |pair: &[[u64; 2]]| match [0, 1].map(|a| pair[1][a] as i64 - pair[0][a] as i64) {
        [right, 0] => format!("h{right}"),
        [0, down] => format!("v{down}"),
        [right, down] => format!("l{right} {down}"),
    };
    let [x, y] = points[0];
    format!("M{x} {y}{}", points.windows(2).map(step).collect::<String>())
}
