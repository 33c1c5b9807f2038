//! Parts and their results.

use crate::puzzles::queens;
use excover::cluster::{self, Part, PartResult};
use excover::{Error, Memo, OptionId, Solver};
use std::fs::File;

fn work(part: &Part) -> PartResult {
    let (mut part_file, mut result_file) = (Vec::new(), Vec::new());
    part.write(&mut part_file).unwrap();
    let part = Part::read(part_file.as_slice()).unwrap();
    part.solver().memo(Memo::Off).count_part(&part).unwrap().write(&mut result_file).unwrap();
    PartResult::read(result_file.as_slice()).unwrap()
}

#[test]
fn parts_are_balanced_and_add_up() {
    let parts = Solver::new(&queens(12)).split(16).unwrap();
    let results: Vec<_> = parts.iter().map(work).collect();
    assert_eq!(cluster::merge(parts[0].label(), &results).unwrap(), 14200);
    let nodes: Vec<u64> = results.iter().map(PartResult::nodes).collect();
    assert!(
        nodes.len() == 16 && nodes.iter().all(|&part| 12 * part < nodes.iter().sum()),
        "{nodes:?}"
    );
}

#[test]
fn parts_keep_the_assumptions() {
    let mut solver = Solver::new(&queens(8));
    let parts = solver.assume([OptionId::new(3)]).split(3).unwrap();
    assert_eq!(
        cluster::merge(parts[0].label(), &parts.iter().map(work).collect::<Vec<_>>()).unwrap(),
        18
    );
}

#[test]
fn merging_names_what_is_missing_repeated_or_foreign() {
    let mut solver = Solver::new(&queens(8));
    let (ours, theirs) = (solver.split(3).unwrap(), solver.split(4).unwrap());
    let error =
        cluster::merge(ours[0].label(), &[&ours[0], &theirs[1], &ours[2], &ours[0]].map(work))
            .unwrap_err();
    assert_eq!(
        (error.missing(), error.foreign(), error.repeated()),
        (&[2][..], &[1][..], &[3][..])
    );
    assert!(matches!(Solver::new(&queens(7)).count_part(&ours[0]), Err(Error::ForeignPart)));
    assert!(matches!(solver.split(usize::MAX), Err(Error::OutOfRange { .. })));
}

#[test]
fn version_1_parts_and_results_open() {
    let part = Part::read(File::open("tests/fixtures/job-v1.part").unwrap()).unwrap();
    let other = PartResult::read(File::open("tests/fixtures/job-v1.result").unwrap()).unwrap();
    // The job counts the cycles through five vertices.
    assert_eq!(cluster::merge(part.label(), &[work(&part), other]).unwrap(), 12);
}

#[test]
fn a_version_3_part_opens_with_its_job() {
    let open = |name| File::open(format!("tests/fixtures/job-v3.{name}")).unwrap();
    assert!(matches!(Part::read(open("part")), Err(excover::StoreError::NeedsJob)));
    let part = Part::read_with_job(open("part"), || cluster::Job::read(open("job"))).unwrap();
    assert_eq!(*work(&part).count(), 3);
}
