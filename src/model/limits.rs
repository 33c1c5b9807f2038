//! The largest input that is accepted. Together the limits keep reading and building under 2 GiB.

/// Items in one problem, primary and secondary together.
pub const ITEMS: usize = 4_000_000;

/// Options in one problem.
pub const OPTIONS: usize = 16_000_000;

/// Items summed over all options: the ones of the matrix.
pub const ENTRIES: usize = 100_000_000;

/// Different pairs of a secondary item and a colour.
pub const COLORED_ITEMS: usize = 2_000_000;

/// Bytes in one line of a text file.
pub const LINE_BYTES: usize = 64 << 20;
