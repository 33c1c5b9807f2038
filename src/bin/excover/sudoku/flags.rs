//! Flags that several Sudoku commands share.

use super::watch::Watch;
use crate::failure::Failure;
use crate::input::Input;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use excover::sudoku::{Generator, Rules, Size, Symbols};
use std::io::Cursor;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A parser that accepts, and lists in the help, the names in a table.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    table: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(table.iter().map(|(name, _)| name)).try_map(|name| {
        let entry = table.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
        entry.map(|&(_, value)| value).ok_or("unknown name")
    })
}

/// Parses how many of something the user wants.
pub fn positive(text: &str) -> Result<u64, String> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| format!("expected a whole number from 1 to {}", u64::MAX))
}

/// Opens a file. If there is none of that name and the argument looks like cells, it is the content.
pub fn open_or_typed(
    argument: Option<&Path>,
    is_typed: fn(&str) -> bool,
) -> Result<Input, Failure> {
    match argument
        .filter(|path| !path.exists())
        .and_then(Path::to_str)
        .filter(|text| is_typed(text))
    {
        Some(text) => {
            let reader = Box::new(Cursor::new(text.to_owned()));
            Ok(Input { name: "the argument".into(), reader })
        }
        None => Input::open(argument),
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// The number of digits: 4, 6, 8, 9, 12, 16 or 25 [default: as read, or 9]
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// Each long diagonal also holds every digit
    #[arg(long)]
    diagonal: bool,
    /// Irregular regions in place of boxes: a file or text with a character for each cell
    #[arg(long, value_name = "LAYOUT")]
    jigsaw: Option<PathBuf>,
    /// How digits are spelled above 9x9; the names are those for 16x16
    #[arg(long, ignore_case = true, value_parser = one_of(&[
        ("1-G", Symbols::FromOne),
        ("0-F", Symbols::FromZero),
        ("A-P", Symbols::Letters),
        ("numbers", Symbols::Numbers),
    ]))]
    symbols: Option<Symbols>,
}

/// The rule flags, checked and with the layout read.
#[derive(Clone)]
pub struct Variant {
    /// `None` if each puzzle may have its own.
    pub size: Option<Size>,
    pub symbols: Option<Symbols>,
    diagonal: bool,
    jigsaw: Option<Rules>,
}

impl RuleFlags {
    pub fn resolve(&self) -> Result<Variant, Failure> {
        let jigsaw = self.jigsaw.as_deref().map(read_jigsaw).transpose()?;
        let size = jigsaw.as_ref().map(Rules::size).or(self.size);
        if let Some((wanted, size)) = self.size.zip(size).filter(|(wanted, size)| wanted != size) {
            return Err(Failure::at(
                "--jigsaw",
                format_args!("the layout is {size}, not {wanted}"),
            ));
        }
        Ok(Variant { size, symbols: self.symbols, diagonal: self.diagonal, jigsaw })
    }
}

fn read_jigsaw(argument: &Path) -> Result<Rules, Failure> {
    let is_typed = |text: &str| text.len() >= 16 && !text.contains(['.', '/', '\\']);
    let Input { name, reader } = open_or_typed(Some(argument), is_typed)?;
    let place = format!("--jigsaw: {name}");
    Rules::jigsaw(reader).map_err(|error| Failure::at(place, error))
}

impl Variant {
    pub fn rules(&self, size: Size) -> Rules {
        let rules = self.jigsaw.clone().unwrap_or_else(|| Rules::new(size));
        if self.diagonal { rules.diagonal() } else { rules }
    }

    /// The rules and the spelling of grids that are made rather than read.
    pub fn to_generate(&self) -> (Rules, Symbols) {
        let size = self.size.unwrap_or_default();
        (self.rules(size), self.symbols.filter(|_| size.side() > 9).unwrap_or_default())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Generation")]
pub struct GeneratorFlags {
    /// The same seed gives the same output [default: a new one for each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Threads to use; the output does not depend on it [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Stop after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = crate::search_flags::seconds)]
    timeout: Option<Duration>,
}

impl GeneratorFlags {
    pub fn start(&self, rules: &Rules) -> Result<(Generator, Watch), Failure> {
        let watch = Watch::start(self.timeout)?;
        let mut generator = Generator::new(rules.clone()).cancel_with(watch.token());
        if let Some(seed) = self.seed {
            generator = generator.seed(seed);
        }
        Ok((generator.threads(self.threads.map_or(0, NonZeroUsize::get)), watch))
    }
}
