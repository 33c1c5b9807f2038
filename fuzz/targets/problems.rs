//! A problem file is read or refused, and what is read can be counted and written back.

#![no_main]

use excover::Solver;
use excover::format::{Document, Format, write_dlx, write_json};

fn count(document: &Document) -> Option<excover::Count> {
    Solver::new(document.problem()).memory(1 << 16).max_nodes(300).count().ok()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let forced = [Format::Dlx, Format::Matrix, Format::Json][bytes.len() % 3];
    for read in [Document::read(bytes), Document::read_as(bytes, forced)] {
        let Ok(document) = read.map_err(|error| error.to_string()) else { continue };
        let expected = count(&document);
        let (mut json, mut dlx) = (Vec::new(), Vec::new());
        write_json(document.problem(), &mut json).unwrap();
        let mut copies = vec![Document::read(&json[..]).unwrap()];
        if write_dlx(document.problem(), &mut dlx).is_ok() {
            copies.push(Document::read_as(&dlx[..], Format::Dlx).unwrap());
        }
        for copy in copies {
            assert_eq!(count(&copy), expected);
        }
    }
});
