use crate::rooks;
use excover::compare::{Comparison, Report, SetupError};
use excover::heuristic::Mrv;
use excover::{Engine, OptionId};
use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

fn comparison() -> Comparison<usize, ()> {
    Comparison::of([("rooks", rooks(3))]).only(["mrv", "leftmost"]).unwrap().seeds(2)
}

fn resumed(comparison: &Comparison<usize, ()>, path: &Path) -> Report {
    comparison.resume(path).unwrap().collect::<Result<_, _>>().unwrap()
}

#[test]
fn no_run_is_made_twice() {
    let (folder, made) = (tempfile::tempdir().unwrap(), Arc::new(AtomicUsize::new(0)));
    let (path, counter) = (folder.path().join("runs"), made.clone());
    let counting = comparison().also_with("counted", move |_| {
        counter.fetch_add(1, Relaxed);
        Mrv
    });
    let counting = counting.only(["counted"]).unwrap().seeds(5);
    let first: Vec<_> = counting.resume(&path).unwrap().take(3).map(Result::unwrap).collect();
    let report = resumed(&counting, &path);
    assert_eq!((report.runs().len(), made.load(Relaxed)), (5, 5));
    assert_eq!(format!("{first:?}"), format!("{:?}", &report.runs()[..3]));
    assert_eq!((resumed(&counting.seeds(7), &path).runs().len(), made.load(Relaxed)), (7, 7));
}

#[test]
fn the_first_version_is_read_and_other_comparisons_are_refused() {
    let (folder, stored) = (tempfile::tempdir().unwrap(), include_str!("comparison-v1.json"));
    let path = folder.path().join("runs");
    fs::write(&path, stored).unwrap();
    let runs = serde_json::to_string(resumed(&comparison(), &path).runs()).unwrap();
    assert!(stored.contains(&runs), "{runs}");

    let others = [
        (Comparison::of([("rooks", rooks(4))]).seeds(2), "\"rooks\" has changed"),
        (Comparison::of([("kings", rooks(3))]).seeds(2), "\"rooks\" is missing"),
        (comparison().finding_one(), "its runs count"),
        (comparison().timeout(Duration::MAX), "time limit is 2 s"),
        (comparison().max_nodes(9), "no limit on nodes"),
        (comparison().seed(1), "first seed is 0"),
        (comparison().given([], [OptionId::new(0)]), "forbids"),
        (comparison().only(["mrv"]).unwrap(), "\"leftmost\""),
        (comparison().engines([Engine::Links]), "engine auto"),
        (comparison().engines([Engine::Auto]).seeds(1), "seed 1"),
    ];
    for (other, difference) in others {
        let error = other.resume(&path).err().unwrap();
        assert!(matches!(error, SetupError::Foreign { .. }));
        assert!(error.to_string().contains(difference), "{error}");
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), stored);

    let newer = stored.replace("\"version\":1", "\"version\":2");
    for bad in [&stored[..200], &stored.replace("\"6\"", "\"7\""), &newer, "a b\na b\n"] {
        fs::write(&path, bad).unwrap();
        assert!(matches!(comparison().resume(&path).err(), Some(SetupError::Store { .. })));
        assert_eq!(fs::read_to_string(&path).unwrap(), bad);
    }
}

#[test]
fn other_weights_make_another_problem() {
    let weighing = |weight| {
        let mut builder = excover::Builder::new();
        builder.primary([0]).times(..=4);
        builder.option((), []).weight(0, weight);
        Comparison::new(&builder.build().unwrap())
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("runs");
    resumed(&weighing(2), &path);
    assert!(matches!(weighing(3).resume(&path).err(), Some(SetupError::Foreign { .. })));
}
