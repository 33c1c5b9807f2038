use crate::support::{Sample, contents, read, rng, sample, sample_named};
use excover::format::{Format, Target, WriteError, write_dlx, write_json};
use rand::seq::SliceRandom;

const FORMATS: [Format; 3] = [Format::Dlx, Format::Json, Format::Matrix];

/// Whether the format took the problem. If it did, the problem must read back unchanged.
fn survives(problem: &Sample, format: Format) -> bool {
    let mut bytes = Vec::new();
    let written = match format {
        Format::Dlx => write_dlx(problem, &mut bytes),
        Format::Json => write_json(problem, &mut bytes),
        _ => Target::Matrix.write(problem, 0, &mut bytes).map(drop),
    };
    let text = String::from_utf8(bytes).unwrap();
    if let Err(error) = written {
        assert!(matches!(error, WriteError::Lossy(_)) && text.is_empty());
        return false;
    }
    let document = read(&text);
    assert_eq!(document.format(), format, "{text}");
    let mut expected = contents(problem);
    if format == Format::Dlx {
        // A missing upper bound becomes the weight of all options that have the item.
        for (id, name) in problem.items() {
            let Some(times) = problem.multiplicity(id).filter(|it| it.max() == usize::MAX) else {
                continue;
            };
            let entries = problem.options().flat_map(|it| it.items().zip(it.weights()));
            let users = entries.filter(|it| it.0.0 == name).map(|it| it.1 as usize).sum::<usize>();
            let enough = users.max(times.min()).max(1);
            expected =
                expected.replacen(&format!("max: {}", usize::MAX), &format!("max: {enough}"), 1);
        }
    }
    assert_eq!(contents(document.problem()), expected, "{text}");
    true
}

#[test]
fn problems_survive_each_format_that_can_hold_them() {
    for seed in 0..1000 {
        let problem = sample(seed);
        assert!(survives(&problem, Format::Dlx) && survives(&problem, Format::Json));
        assert!(survives(&problem, Format::Matrix) || !seed.is_multiple_of(4), "seed {seed}");
        let stored = serde_json::to_string(&problem).unwrap();
        assert_eq!(contents(&serde_json::from_str::<Sample>(&stored).unwrap()), contents(&problem));
    }
}

#[test]
fn awkward_names_survive_or_are_refused() {
    let names = [
        "0", "1", "2", "3", "10", "01", "1,0", "0;1", "1,", ",", "true", "1.0", "\"1\"", "\"", "{",
        "{\"", "[", "[[", "#", "#1", "a b", " a", "a,b", "a\"b", "a", "é", "=1", "-1", "a:b", "|",
        "", "a\tb", "1 0", "\\", "x,1", "\"\"1", "1\"", "cost", "//", "//a", "p", "ec", "[1]",
        "x=[", "([", "$a", "a*2", "x", "notes", "name",
    ];
    let mut names = names.map(String::from);
    let mut survivors = [0; 3];
    let mut rng = rng(1);
    for round in 0..20_000 {
        names.shuffle(&mut rng);
        let problem = sample_named(&mut rng, &names[..1 + round % 5], round % 3 > 0);
        for (count, format) in survivors.iter_mut().zip(FORMATS) {
            *count += usize::from(survives(&problem, format));
        }
    }
    assert!(survivors[0] > 5000 && survivors[1] == 20_000 && survivors[2] > 3000, "{survivors:?}");
}
