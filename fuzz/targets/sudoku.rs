//! A Sudoku file is read or refused, and each grid in it reads back from its printed form.

#![no_main]

use excover::sudoku::{CageFile, Pattern, Reader, Rules, Symbols};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Rules::jigsaw(bytes).map_err(|error| error.to_string());
    if let Ok(file) = CageFile::read(bytes).map_err(|error| error.to_string()) {
        _ = Rules::new(file.size()).cages(file.cages().to_vec()).map_err(|error| error.to_string());
    }
    _ = String::from_utf8_lossy(bytes).parse::<Pattern>().map_err(|error| error.to_string());
    let Ok(reader) = Reader::new(bytes) else { return };
    for entry in reader {
        let Ok((_, grid)) = entry.map_err(|error| error.to_string()) else { continue };
        // A puzzle may show too few of its letters or digits to tell their spelling again.
        let printed = grid.clone().with_symbols(Symbols::FromOne).to_string();
        // Clashing givens may look like the labels of jigsaw regions.
        if Rules::of(&grid).ok().is_none_or(|rules| rules.clash(&grid).is_some()) {
            continue;
        }
        let (_, again) = Reader::new(printed.as_bytes()).unwrap().size(grid.size()).symbols(Symbols::FromOne).next().unwrap().unwrap();
        assert_eq!((again.cells(), again.rules()), (grid.cells(), grid.rules()), "{printed}");
    }
});
