use crate::support::{Sample, contents, covers, jealous_pigeons, pigeons, read, sample, solutions};
use excover::analysis::{Report, Solvability, check};
use excover::{ItemId, OptionId};
use std::collections::BTreeSet;
use std::time::Duration;

fn item_ids(problem: &Sample, option: OptionId) -> Vec<ItemId> {
    let items = problem.option(option).unwrap().items();
    items.map(|(name, _)| problem.item_id(name).unwrap()).collect()
}

fn assert_structure(problem: &Sample, report: &Report) {
    let options: Vec<_> = problem.options().map(|option| option.id()).collect();
    let rows: Vec<_> = options.iter().map(|&option| item_ids(problem, option)).collect();
    let supply = |item: &ItemId| -> usize {
        let entries = problem.options().flat_map(|it| it.items().zip(it.weights()));
        entries.filter(|it| problem.item(*item) == Some(it.0.0)).map(|it| it.1 as usize).sum()
    };
    let min = |item: &ItemId| problem.multiplicity(*item).map_or(0, |times| times.min());
    let items = || problem.items().map(|(id, _)| id);
    assert!(items().filter(|it| supply(it) < min(it)).eq(report.uncovered_items().to_vec()));
    assert!(items().filter(|it| supply(it) + min(it) == 0).eq(report.unused_items().to_vec()));

    let set = |id: OptionId| {
        let option = problem.option(id).unwrap();
        option.items().zip(option.weights()).collect::<BTreeSet<_>>()
    };
    let equal_to = |id| options.iter().copied().filter(|&other| set(other) == set(id)).collect();
    let groups: BTreeSet<Vec<_>> = options.iter().map(|&id| equal_to(id)).collect();
    assert!(groups.iter().filter(|group| group.len() > 1).eq(report.duplicate_options()));

    let reach = |start: ItemId| {
        let mut reached = BTreeSet::from([start]);
        for row in rows.iter().cycle().take(rows.len() * rows.len()) {
            if row.iter().any(|item| reached.contains(item)) {
                reached.extend(row);
            }
        }
        Vec::from_iter(reached)
    };
    let components: BTreeSet<_> = items().filter(|item| supply(item) > 0).map(reach).collect();
    assert!(components.iter().eq(report.components()));
}

#[test]
fn every_claim_agrees_with_brute_force() {
    let (mut with_unusable, mut with_conflict) = (0, 0);
    for seed in 0..3000 {
        let problem = sample(seed);
        let (report, all) = (check(&problem, Duration::MAX), solutions(&problem));
        let context = format!("seed {seed}: {} {report:?}", contents(&problem));
        assert_structure(&problem, &report);
        assert!(report.is_complete(), "{context}");
        let conflict = report.conflict();
        if all.is_empty() {
            assert_eq!(report.solvability(), Solvability::Unsolvable, "{context}");
            assert!(covers(&problem, |item| conflict.contains(&item)).is_empty(), "{context}");
            for &spared in conflict {
                let rest = covers(&problem, |item| item != spared && conflict.contains(&item));
                assert!(!rest.is_empty(), "{context}");
            }
            with_conflict += usize::from(conflict.len() > 1);
        } else {
            assert_eq!((report.solvability(), conflict), (Solvability::Solvable, &[][..]));
            let used: BTreeSet<_> = all.into_iter().flatten().collect();
            let unused = problem.options().map(|it| it.id()).filter(|id| !used.contains(id));
            assert!(unused.eq(report.unusable_options().to_vec()), "{context}");
            with_unusable += usize::from(!report.unusable_options().is_empty());
        }
    }
    assert!(with_unusable > 200 && with_conflict > 100, "{with_unusable} {with_conflict}");
}

#[test]
fn without_time_it_claims_only_what_is_true() {
    let mut unfinished = 0;
    for seed in 0..1000 {
        let problem = sample(seed);
        let (report, all) = (check(&problem, Duration::ZERO), solutions(&problem));
        match report.solvability() {
            Solvability::Solvable => assert!(!all.is_empty()),
            Solvability::Unknown => assert!(!report.is_complete()),
            Solvability::Unsolvable => {
                assert!(covers(&problem, |item| report.conflict().contains(&item)).is_empty());
            }
        }
        assert!(all.iter().flatten().all(|used| !report.unusable_options().contains(used)));
        unfinished += usize::from(!report.is_complete());
    }
    assert!(unfinished > 100);
}

#[test]
fn a_conflict_that_needs_search_is_found_among_harmless_items() {
    let text = pigeons(4).replacen("p0", "early p0 late", 1) + "\nearly\nearly h0\nlate h1\nlate";
    let document = read(&text);
    let report = check(document.problem(), Duration::MAX);
    let names = report.conflict().iter().map(|&item| document.problem().item(item).unwrap());
    assert!(names.eq(["p0", "p1", "p2", "p3", "p4"]), "{report:?}");
}

#[test]
fn options_that_only_search_rules_out_are_found() {
    // The guest fits nowhere but at home, since four pigeons need all four holes.
    let pigeons = pigeons(4).replace("p4", "guest");
    let document = read(&format!("{pigeons}\nguest"));
    let report = check(document.problem(), Duration::MAX);
    let unusable = report.unusable_options().iter().map(|&it| document.spelling(it).to_string());
    assert!(unusable.eq(["guest h0", "guest h1", "guest h2", "guest h3"]), "{report:?}");
}

#[test]
fn a_search_that_is_too_hard_is_left_open() {
    let report = check(read(&jealous_pigeons(40)).problem(), Duration::from_millis(100));
    assert_eq!((report.solvability(), report.is_complete()), (Solvability::Unknown, false));
}
