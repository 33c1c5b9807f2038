//! Problems as files: Knuth's DLX text, 0/1 matrices, JSON, and the formats of other tools.
//!
//! ```
//! use excover::format::{Document, write_dlx};
//!
//! let document = Document::read("a,b,c\n1,0,1\n0,1,0\n".as_bytes())?;
//! let mut text = Vec::new();
//! write_dlx(document.problem(), &mut text)?;
//! assert_eq!(text, b"a b c\na c\nb\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod decimal;
mod detect;
mod dlx;
mod document;
mod draft;
mod error;
pub(crate) mod export;
mod json;
mod labels;
pub(crate) mod lists;
mod lookup;
mod matrix;
mod names;
mod numbered;
pub(crate) mod numbers;
mod program;
mod read;
mod solutions;
mod source;
mod style;
mod target;

pub use crate::text::decode;
pub use decimal::Decimal;
pub use dlx::write_dlx;
pub use document::Document;
pub use error::{ReadError, Warning, WriteError};
pub use json::write_json;
pub use lookup::lookup;
pub use matrix::{Sheet, write_matrix};
pub use read::ReadOptions;
pub use solutions::Verdict;
pub use target::{Target, spreadsheet_text, write_cnf, write_lp};

/// A way to write a problem down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Knuth's DLX text: a line of items, then a line for each option.
    Dlx,
    /// A row of zeros and ones for each option, below an optional row of item names.
    Matrix,
    /// The stored form of a [`Problem`](crate::Problem), with strings or numbers for items.
    Json,
    /// A list or dictionary of options, or a list of rows, as JSON, Python, NumPy or R prints it.
    Lists,
    /// OR-Library's set partitioning: the sizes, then each option's cost, length and items.
    OrLibrary,
    /// Matrix Market, with a row for each option.
    MatrixMarket,
    /// A line `p ec N` for N items, then a line such as `s 1 3` for each option.
    Ec,
    /// A 0/1 program in MPS. Reading it needs the feature `mip`, which `cli` turns on.
    Mps,
    /// A 0/1 program in the CPLEX LP format. It needs the same feature.
    Lp,
    /// Pseudo-Boolean constraints.
    Opb,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Dlx,
        Self::Matrix,
        Self::Json,
        Self::Lists,
        Self::OrLibrary,
        Self::MatrixMarket,
        Self::Ec,
        Self::Mps,
        Self::Lp,
        Self::Opb,
    ];

    /// The short name by which a user asks for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dlx => "dlx",
            Self::Matrix => "matrix",
            Self::Json => "json",
            Self::Lists => "lists",
            Self::OrLibrary => "orlib",
            Self::MatrixMarket => "mtx",
            Self::Ec => "ec",
            Self::Mps => "mps",
            Self::Lp => "lp",
            Self::Opb => "opb",
        }
    }
}

/// Reads a [name](Format::name), or `csv` for a matrix.
impl std::str::FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let names = Self::ALL.iter().map(|&format| (format.name(), format));
        lookup("format", name, names.chain([("csv", Self::Matrix)]))
    }
}
