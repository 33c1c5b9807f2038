//! Puzzles and rules that are typed in the place of a file's name.

use crate::cli::failure::Outcome;
use crate::cli::input::Input;
use crate::sudoku::Reader;
use std::ffi::OsString;
use std::io::Cursor;
use std::path::Path;

/// Opens a file. If there is none of that name and the argument looks like cells, it is the content.
pub fn open_or_typed(argument: Option<&Path>, is_typed: fn(&str) -> bool) -> Outcome<Input> {
    let text = argument.filter(|path| !path.exists()).and_then(Path::to_str);
    let Some(text) = text.filter(|text| is_typed(text)) else { return Input::open(argument) };
    Ok(Input { name: "the argument".into(), reader: Box::new(Cursor::new(text.to_owned())) })
}

/// Tells a puzzle, even a mistyped one, from the name of a missing file.
pub fn is_puzzle(text: &str) -> bool {
    let is_cell = |c: &char| c.is_ascii_digit() || "._*-x |+\n".contains(*c);
    let cells = text.chars().filter(is_cell).count();
    text.len() >= 16 && cells * 10 >= text.len() * 9
        || Reader::new(text.as_bytes()).is_ok_and(|mut reader| reader.any(|entry| entry.is_ok()))
        || text.len() >= 81 && !text.contains(['/', '\\']) && cells * 2 > text.len()
        || text.len() >= 144 && !text.contains('/')
}

/// The command line, in which a typed puzzle that starts with a dash cannot be taken for a flag.
///
/// Letting the argument take any such value would turn mistyped flags into missing files.
pub fn with_typed_puzzle_last(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.collect();
    let is_dashed = |text: &str| {
        let is_flag_with_value =
            text.starts_with("-o") || text.contains('=') && !text.contains(' ');
        text.starts_with('-') && !is_flag_with_value && is_puzzle(text)
    };
    if arguments.get(1).is_some_and(|command| command == "sudoku")
        && !arguments.contains(&"--".into())
        && let Some(at) = arguments.iter().position(|text| text.to_str().is_some_and(is_dashed))
    {
        let puzzle = arguments.remove(at);
        arguments.extend(["--".into(), puzzle]);
    }
    arguments
}
