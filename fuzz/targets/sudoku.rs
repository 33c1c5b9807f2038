//! A Sudoku file is read or refused, and each grid in it reads back from its printed form.

#![no_main]

use excover::sudoku::{Reader, Rules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Rules::jigsaw(bytes).map_err(|error| error.to_string());
    let Ok(reader) = Reader::new(bytes) else { return };
    for entry in reader {
        let Ok((_, grid)) = entry.map_err(|error| error.to_string()) else { continue };
        let printed = grid.to_string();
        let (_, again) = Reader::new(printed.as_bytes()).unwrap().next().unwrap().unwrap();
        assert_eq!(again.cells(), grid.cells(), "{printed}");
    }
});
