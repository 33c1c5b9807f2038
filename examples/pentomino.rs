//! Draws one way to fill a 6x10 rectangle with the twelve pentominoes, and counts them all.

use excover::ExactCover;
use excover::tiling::{Puzzle, Rules, Shape, pentominoes};
use std::io::{Write, stdout};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle = Puzzle::new(&Shape::rectangle(6, 10)?, &pentominoes(), Rules::default())?;
    let mut out = stdout();
    writeln!(out, "{}\n", puzzle.solve()?.ok_or("no tiling")?)?;
    writeln!(out, "{} tilings", puzzle.count()?)?;
    writeln!(out, "{} up to rotation and reflection", puzzle.count_distinct()?)?;
    Ok(())
}
