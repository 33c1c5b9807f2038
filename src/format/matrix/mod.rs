//! Matrices of zeros and ones, as people type them and as spreadsheets and scripts save them.

mod cells;
mod layout;
mod read;
mod roles;
mod sheet;
mod table;
mod write;

pub(super) use cells::could_be_in_a_row;
pub(super) use read::{read, rows_in};
pub use sheet::Sheet;
pub use write::write_matrix;
