//! A problem file is read or refused, and what is read can be counted and written back.

#![no_main]

use excover::Solver;
use excover::format::{Document, Format, ReadOptions, Sheet, Target, decode};

fn count(document: &Document) -> Option<excover::Count> {
    Solver::new(document.problem()).memory(1 << 16).max_nodes(300).count().ok()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = (decode(bytes), Sheet::read(bytes));
    let forced = Document::read_as(bytes, Format::ALL[bytes.len() % Format::ALL.len()]);
    for read in [Document::read(bytes), forced, ReadOptions::new().cost_column("c").read(bytes)] {
        let Ok(document) = read.map_err(|error| error.to_string()) else { continue };
        // A few bytes can announce millions of items, which only makes the run slow.
        if document.problem().items().len() + document.skipped() > 1000 {
            continue;
        }
        let expected = count(&document);
        _ = document.option_named("a b");
        for &target in Target::ALL {
            let mut written = Vec::new();
            if document.write(target, &mut written).is_err() || target == Target::Cnf {
                continue;
            }
            let is_program = matches!(target, Target::Lp | Target::Opb);
            match Document::read(&written[..]) {
                Ok(_) if is_program && document.problem().has_helpers() => {}
                Ok(copy) => {
                    assert!(count(&copy).zip(expected.as_ref()).is_none_or(|(a, b)| a == *b))
                }
                // An LP file's numbers are floats, which hold fewer digits than costs and weights.
                Err(error) => assert!(target == Target::Lp, "{error}"),
            }
        }
    }
});
