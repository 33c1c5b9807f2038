//! Draws one grid in SVG.

use super::{Walls, cages};
use crate::sudoku::{Grid, Rule, Rules, Size, Step};
use itertools::{Itertools, iproduct};

/// The side of a cell, in a picture's own units.
pub const CELL: usize = 10;

/// A square drawing, and the text below it.
#[derive(Debug)]
pub struct Picture {
    pub side: usize,
    pub elements: String,
    pub caption: String,
}

/// With a step, its cells are tinted, and what it places or removes is circled.
pub fn candidates(rules: &Rules, puzzle: &Grid, grid: &Grid, step: Option<&Step>) -> Picture {
    let size = rules.size();
    let cells = step.iter().flat_map(|step| step.cells()).filter_map(|&cell| size.position(cell));
    let mut picture = draw(rules, puzzle, grid, &squares(size, cells, "#fff3b0"));
    let has_sums = !rules.all_cages().is_empty() || !puzzle.cages().is_empty();
    let across = (size.side() - 1).isqrt() + 1;
    let (indent, room) = if has_sums { (3.1, 5.9) } else { (0.6, 8.8) };
    let pitch = room / across as f64;
    let font = pitch * if grid.is_wide() { 0.7 } else { 0.9 };
    picture.elements += &format!("<g font-size=\"{font:.2}\" fill=\"#333\">\n");
    for cell in size.positions().filter(|&cell| grid.cells()[cell] == 0) {
        let (row, column) = size.coordinates(cell);
        for digit in grid.candidates(cell) {
            let at = usize::from(digit) - 1;
            let x = ((column - 1) * CELL) as f64 + 5.0 - room / 2.0;
            let x = x + pitch * ((at % across) as f64 + 0.5);
            let y = ((row - 1) * CELL) as f64 + indent + pitch * ((at / across) as f64 + 0.5);
            let marks = step.map(|it| [(it.placed(), "#8fdc9b"), (it.removed(), "#ffa3a3")]);
            let mut marks = marks.into_iter().flatten();
            if let Some((_, color)) = marks.find(|(all, _)| all.contains(&(row, column, digit))) {
                let radius = pitch / 2.0;
                picture.elements += &format!(
                    "<circle cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{radius:.2}\" fill=\"{color}\"/>\n"
                );
            }
            let (y, digit) = (y + 0.36 * font, grid.spell(digit));
            picture.elements += &format!("<text x=\"{x:.2}\" y=\"{y:.2}\">{digit}</text>\n");
        }
    }
    picture.elements += "</g>\n";
    if let Some(step) = step {
        let rules = (!picture.caption.is_empty()).then(|| format!(" ({})", picture.caption));
        picture.caption = format!("{step}{}", rules.unwrap_or_default());
    }
    picture
}

pub fn remark(remark: &str) -> Picture {
    let frame = r##"<rect width="90" height="90" fill="none" stroke="#999" stroke-width="0.2"/>"##;
    let remark = crate::text::for_xml(remark);
    let elements = format!("{frame}\n<text x=\"45\" y=\"47\" font-size=\"6\">{remark}</text>\n");
    Picture { side: 90, elements, caption: String::new() }
}

/// `tint` goes beneath all but the shaded regions.
pub fn draw(rules: &Rules, puzzle: &Grid, grid: &Grid, tint: &str) -> Picture {
    let merged = rules.clone().with(puzzle.rules().iter().cloned());
    let (rules, size) = (merged.as_ref().unwrap_or(rules), rules.size());
    let shading = squares(size, rules.extra_regions().flatten().copied(), "#e4e4e4");
    let cages = cages::draw(rules.all_cages(), CELL as f64);
    let digits = digits(puzzle, grid, !cages.is_empty());
    let elements =
        [shading, tint.into(), thermometers(rules), lines(rules), cages, digits].concat();
    // These rules leave no mark on the grid.
    let unseen = [Rule::AntiKnight, Rule::AntiKing, Rule::NonConsecutive];
    let caption = unseen.iter().filter(|rule| rules.list().contains(rule)).join(", ");
    Picture { side: size.width() * CELL, elements, caption }
}

fn squares(size: Size, cells: impl Iterator<Item = usize>, color: &str) -> String {
    let square = |cell: usize| {
        let (x, y) = (cell % size.width() * CELL, cell / size.width() * CELL);
        format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z")
    };
    let path: String = cells.map(square).collect();
    if path.is_empty() { path } else { format!("<path d=\"{path}\" fill=\"{color}\"/>\n") }
}

fn thermometers(rules: &Rules) -> String {
    let centre = |line: usize| line * CELL - CELL / 2;
    let draw = |cells: &[(usize, usize)]| {
        let point = |&(row, column): &(usize, usize)| format!("{},{}", centre(column), centre(row));
        let points = cells.iter().map(point).join(" ");
        let (x, y) = (centre(cells[0].1), centre(cells[0].0));
        format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"#c4c4c4\" stroke-width=\"2.6\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n\
             <circle cx=\"{x}\" cy=\"{y}\" r=\"3.7\" fill=\"#c4c4c4\"/>\n"
        )
    };
    rules.thermometers().map(draw).collect()
}

fn lines(rules: &Rules) -> String {
    let (size, walls) = (rules.size(), Walls(rules));
    let length = size.side() * CELL;
    let (mut thin, mut thick) = (String::new(), String::new());
    for (top, left) in size.corners().map(|(row, column)| ((row - 1) * CELL, (column - 1) * CELL)) {
        for at in (CELL..length).step_by(CELL) {
            thin += &format!("M{} {top}v{length}M{left} {}h{length}", left + at, top + at);
        }
    }
    for (row, column) in iproduct!(0..=size.width(), 0..=size.width()) {
        let (x, y) = (column * CELL, row * CELL);
        if walls.left_of(row, column) {
            thick += &format!("M{x} {y}v{CELL}");
        }
        if walls.above(row, column) {
            thick += &format!("M{x} {y}h{CELL}");
        }
    }
    format!(
        "<path d=\"{thin}\" stroke=\"#777\" stroke-width=\"0.2\"/>\n\
         <path d=\"{thick}\" stroke=\"black\" stroke-width=\"0.7\" stroke-linecap=\"square\"/>\n"
    )
}

fn digits(puzzle: &Grid, grid: &Grid, has_sums: bool) -> String {
    let side = grid.size().width();
    let font_size = 6 - u8::from(grid.is_wide()) - u8::from(has_sums);
    let mut elements = format!("<g font-size=\"{font_size}\">\n");
    for (cell, &digit) in grid.cells().iter().enumerate().filter(|(_, digit)| **digit != 0) {
        // The baseline is placed by hand, since not every renderer can centre text vertically.
        let (x, y) = (cell % side * CELL + CELL / 2, cell / side * CELL + 7);
        let style =
            if puzzle.cells()[cell] == 0 { r##"fill="#1a56a8""## } else { r#"font-weight="bold""# };
        let digit = grid.spell(digit);
        elements += &format!("<text x=\"{x}\" y=\"{y}.2\" {style}>{digit}</text>\n");
    }
    elements + "</g>\n"
}
