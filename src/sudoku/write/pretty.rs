//! Draws a grid for a terminal.

use super::Walls;
use crate::sudoku::Rules;

/// Indexed by the walls that meet: 1 up, 2 down, 4 left, 8 right.
const JOINTS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// `spell` gives the text of a cell, of at most `width` characters.
pub fn draw(rules: &Rules, width: usize, spell: impl Fn(usize) -> String) -> String {
    let (side, walls) = (rules.size().width(), Walls(rules));
    // Room is made only for lines that have a wall somewhere.
    let has_wall = |column| (0..side).any(|row| walls.left_of(row, column));
    let walled: Vec<bool> = (0..=side).map(has_wall).collect();
    let mut text = String::new();
    for row in 0..=side {
        if (0..side).any(|column| walls.above(row, column)) {
            for (column, &is_walled) in walled.iter().enumerate() {
                let up = row > 0 && walls.left_of(row - 1, column);
                let left = column > 0 && walls.above(row, column - 1);
                let (down, right) = (walls.left_of(row, column), walls.above(row, column));
                let stroke = if right { '─' } else { ' ' };
                if is_walled {
                    let [up, down, left, right] = [up, down, left, right].map(usize::from);
                    text.push(JOINTS[up + 2 * down + 4 * left + 8 * right]);
                }
                if column < side {
                    text.extend(std::iter::repeat_n(stroke, width + 1 + usize::from(is_walled)));
                }
            }
            end_line(&mut text);
        }
        if row < side {
            for (column, &is_walled) in walled.iter().enumerate() {
                if is_walled {
                    text.push_str(if walls.left_of(row, column) { "│ " } else { "  " });
                }
                let cell = rules.size().position((row + 1, column + 1));
                text.push_str(&format!("{:>width$} ", cell.map_or(String::new(), &spell)));
            }
            end_line(&mut text);
        }
    }
    text
}

fn end_line(text: &mut String) {
    text.truncate(text.trim_end_matches(' ').len());
    // Overlapping grids need not reach every row.
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
}
