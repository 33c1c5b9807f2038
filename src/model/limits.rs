//! The largest input that is accepted. Together the limits keep reading and building under 2 GiB.

/// Items in one problem, primary and secondary together.
pub const ITEMS: usize = 3_000_000;

/// Options in one problem.
pub const OPTIONS: usize = 16_000_000;

/// Items summed over all options: the ones of the matrix.
pub const ENTRIES: usize = 100_000_000;

/// Different pairs of a secondary item and a colour.
pub const COLORED_ITEMS: usize = 1_500_000;

/// The weights of one item, summed over all its options.
pub const WEIGHT: u64 = 1 << 60;

/// Values of one variable of some [`rules`](crate::rules).
pub const VALUES: usize = 1_000_000;

/// Combinations of values that the function of one relation is asked about.
pub const TUPLES: usize = 10_000_000;

/// Entries that one rule adds to the matrix.
pub const RULE_ENTRIES: usize = 20_000_000;

/// Bytes in one line of a text file.
pub const LINE_BYTES: usize = 64 << 20;

/// Bytes in the names of all items and colours of a problem file.
pub const NAME_BYTES: usize = 128 << 20;

/// Lines in a DLX or matrix file, comments and blank lines included.
pub const LINES: usize = 50_000_000;

/// Bytes in a problem file.
pub const FILE_BYTES: u64 = 4 << 30;

/// Bytes of DLX costs that are kept as written, because they are not one number at a line's end.
pub const COST_BYTES: usize = 128 << 20;

/// Levels of lists and objects within each other in a file.
pub const NESTING: usize = 128;
