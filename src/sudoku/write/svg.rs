//! Lays pictures out on A4 pages. Lengths on a page are in millimetres.

use super::picture::{CELL, Picture};
use crate::text::for_xml;
use std::io::{self, Write};

pub const MAX_PANELS: usize = 600;

const PAGE_WIDTH: usize = 210;
const PAGE_HEIGHT: usize = 297;
/// The space around each grid, which also holds its number and a line of caption.
const GUTTER: usize = 12;
/// A longer caption needs more room than the gutter.
const SHORT_CAPTION: usize = 45;

#[derive(Debug, Default)]
pub struct Sheet(Vec<Picture>);

impl Sheet {
    pub fn add(&mut self, picture: Picture) -> io::Result<()> {
        if self.0.len() == MAX_PANELS {
            let cause = format!("an SVG sheet holds at most {MAX_PANELS} grids");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        self.0.push(picture);
        Ok(())
    }

    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        let is_dense = self.0.iter().any(|picture| picture.side > 12 * CELL);
        let is_wordy = self.0.iter().any(|picture| picture.caption.len() > SHORT_CAPTION);
        let (columns, rows) =
            if self.0.len() == 1 || is_dense { (1, 1) } else { (2, 3 - usize::from(is_wordy)) };
        let pitch = |page: usize, count: usize| (page - GUTTER) / count;
        let row_height = pitch(PAGE_HEIGHT, rows);
        let side = pitch(PAGE_WIDTH, columns).min(row_height) - GUTTER;
        let left = (PAGE_WIDTH + GUTTER - columns * (side + GUTTER)) / 2;
        let height = PAGE_HEIGHT * self.0.len().div_ceil(columns * rows).max(1);
        writeln!(
            output,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{PAGE_WIDTH}mm\" \
             height=\"{height}mm\" viewBox=\"0 0 {PAGE_WIDTH} {height}\" \
             font-family=\"Helvetica, Arial, sans-serif\">\n\
             <rect width=\"{PAGE_WIDTH}\" height=\"{height}\" fill=\"white\"/>"
        )?;
        for (index, picture) in self.0.iter().enumerate() {
            let (page, place) = (index / (columns * rows), index % (columns * rows));
            let x = left + place % columns * (side + GUTTER);
            let y = page * PAGE_HEIGHT + GUTTER + 2 + place / columns * row_height;
            if self.0.len() > 1 {
                let (y, number) = (y - 2, index + 1);
                writeln!(output, r#"<text x="{x}" y="{y}" font-size="4">{number}</text>"#)?;
            }
            let (scale, elements) = (side as f64 / picture.side as f64, &picture.elements);
            let transform = format!("translate({x} {y}) scale({scale:.4})");
            writeln!(
                output,
                "<g transform=\"{transform}\" text-anchor=\"middle\">\n{elements}</g>"
            )?;
            let room = [side, row_height - side - GUTTER / 2];
            caption(&picture.caption, [x, y + side], room, output)?;
        }
        writeln!(output, "</svg>")
    }
}

/// Wraps a text into the room below a picture, in letters that are small enough.
fn caption(
    text: &str,
    [x, top]: [usize; 2],
    [width, height]: [usize; 2],
    output: &mut impl Write,
) -> io::Result<()> {
    // A character is at most about 0.55 of the font size wide, and a line 1.3 of it high.
    let fitting = ((width * height) as f64 / text.len() as f64).sqrt();
    let font = fitting.min(width as f64 / 27.0).min(5.0);
    let mut lines = Vec::<String>::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if (line.len() + word.len()) as f64 * font * 0.55 < width as f64 => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    for (number, line) in (1..).zip(&lines) {
        let (y, line) = (top as f64 + 0.5 + f64::from(number) * 1.3 * font, for_xml(line));
        writeln!(output, r#"<text x="{x}" y="{y:.1}" font-size="{font:.1}">{line}</text>"#)?;
    }
    Ok(())
}
