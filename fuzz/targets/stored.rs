//! Parts, results and checkpoints are used or refused. The input is tried as a whole file, and as
//! the data in a sound envelope, since no mutation gets past the checksum.

#![no_main]

use excover::cluster::{self, Part, PartResult};
use excover::{Builder, Solver};
use sha2::{Digest, Sha256};
use std::fs;
use std::path::Path;
use std::time::Duration;

fn sealed(kind: &str, data: &str) -> String {
    let sum: String = Sha256::digest(data).iter().map(|byte| format!("{byte:02x}")).collect();
    format!(r#"{{"format":"excover-{kind}","version":1,"sha256":"{sum}","data":{data}}}"#)
}

fn load(file: &[u8]) {
    if let Ok(part) = Part::read(file) {
        _ = part.solver().memory(1 << 16).max_nodes(300).count_part(&part);
    }
    if let Ok(result) = PartResult::read(file) {
        _ = cluster::merge(result.label(), std::slice::from_ref(&result));
    }
}

fn solver(checkpoint: &Path) -> Solver<()> {
    let mut builder = Builder::new();
    builder.primary(0..8);
    builder.primary([8]).times(1..=3);
    builder.secondary([9]);
    for n in 0..81 {
        let mut option = builder.option((), [n / 9]);
        option.cost(n);
        if n / 9 < n % 9 {
            option.item(n % 9).color(9, n % 2);
        }
    }
    Solver::new(&builder.build().unwrap()).max_nodes(300).checkpoint(checkpoint, Duration::MAX)
}

/// Resumes from `data`, given the fingerprint that the query expects.
fn resume(data: &str, query: impl Fn(Solver<()>)) {
    let Some(rest) = data.strip_prefix(r#"{"fingerprint":""#).and_then(|it| it.get(64..)) else {
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("state");
    query(solver(&path).max_nodes(0));
    let genuine = fs::read_to_string(&path).unwrap();
    let fingerprint = &genuine.split_once(r#""fingerprint":""#).unwrap().1[..64];
    let data = format!(r#"{{"fingerprint":"{fingerprint}{rest}"#);
    fs::write(&path, sealed("checkpoint", &data)).unwrap();
    query(solver(&path));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    load(bytes);
    let Ok(text) = str::from_utf8(bytes) else { return };
    // Unwrapping lets real files serve as seeds.
    let inner = text.split_once(r#""data":"#).and_then(|it| it.1.trim_end().strip_suffix('}'));
    let data = inner.unwrap_or(text);
    load(sealed("part", data).as_bytes());
    load(sealed("result", data).as_bytes());
    resume(data, |mut solver| _ = solver.count());
    resume(data, |mut solver| _ = solver.best(3));
});
