//! Draws a board as text, with a word in each place.

use crate::tiling::geometry::grid::{Cell, Grid, is_even};
use crate::tiling::geometry::shape::Shape;
use std::iter::repeat_n;

/// A colour of the 6x6x6 cube that terminals know, as levels of red, green and blue.
#[derive(Clone, Copy)]
pub(crate) struct Color(pub [u8; 3]);

impl Color {
    pub fn rgb(self) -> [u8; 3] {
        self.0.map(|level| if level == 0 { 0 } else { 55 + 40 * level })
    }

    fn escape(self) -> String {
        let [red, green, blue] = self.0;
        format!("\x1b[38;5;16;48;5;{}m", 16 + 36 * red + 6 * green + blue)
    }
}

/// Rows of words, none wider than `width`, with the layers side by side.
pub(crate) fn draw<'w>(
    shape: &Shape,
    width: usize,
    word: impl Fn(Cell) -> (&'w str, Option<Color>),
) -> String {
    let [layers, rows, columns] = shape.size;
    let is_hex = shape.grid == Grid::Hex;
    let pitch = if is_hex { (width + 1).next_multiple_of(2) } else { width + 1 };
    let is_place = |&cell: &Cell| !is_hex || is_even(cell) == is_even(shape.cells[0]);
    let mut text = String::new();
    for row in 0..rows {
        text.extend(repeat_n(' ', if is_place(&[0, row, 0]) { 0 } else { pitch / 2 }));
        for layer in 0..layers {
            if layer > 0 {
                // Between padded words, more spaces would not show where a layer ends.
                text.push_str(if width == 1 { "  " } else { "| " });
            }
            // Every row has a place, or it would read as a blank line.
            let places = 0..columns.max(1 + u32::from(is_hex));
            for cell in places.map(|column| [layer, row, column]).filter(is_place) {
                let (word, color) = word(cell);
                text.extend(color.map(Color::escape));
                text.push_str(word);
                text.extend(repeat_n(' ', pitch - word.chars().count()));
                text.extend(color.map(|_| "\x1b[0m"));
            }
        }
        text.truncate(text.trim_end().len());
        text.push('\n');
    }
    text.pop();
    text
}

/// The label of an open cell, as one word that reads back.
pub(crate) fn bracketed(label: &str) -> String {
    let splits = |c: char| c.is_whitespace() || c.is_control() || ",;#\"".contains(c);
    format!("[{}]", label.replace(splits, "_"))
}
