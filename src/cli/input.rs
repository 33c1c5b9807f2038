//! Opens the file that a command reads.

use crate::cli::failure::{Failure, Outcome};
use crate::cli::paths::{Use, claim};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub struct Input {
    /// What to call it in messages.
    pub name: String,
    pub reader: Box<dyn Read + Send>,
}

impl Input {
    /// Opens `path`, or standard input if it is `-` or absent.
    pub fn open(path: Option<&Path>) -> Outcome<Self> {
        match path.filter(|path| path.as_os_str() != "-") {
            None => {
                claim(Path::new("/dev/stdin"), Use::Input)?;
                Ok(Self { name: "standard input".into(), reader: Box::new(io::stdin()) })
            }
            Some(path) => {
                let name = path.display().to_string();
                let file = File::open(path).map_err(|error| Failure::at(&name, error))?;
                claim(path, Use::Input)?;
                Ok(Self { name, reader: Box::new(file) })
            }
        }
    }
}
