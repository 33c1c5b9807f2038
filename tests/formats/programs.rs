//! 0/1 programs in MPS, LP and OPB.

use crate::support::{dlx, error, labels, read, rng, sample, solutions};
use excover::format::{Document, Target};
use rand::RngExt;

pub const OPB: &str = "* #variable= 3 #constraint= 2\nmin: +2 x1 +2 x2 +3 x3 ;\n+1 x1 +1 x3 = 1 ;\n+1 ~x2 +1 ~x3 = 1 ;\n";

#[cfg(feature = "mip")]
pub const LP: &str = "Minimize\n 2 x1 + 2 x2 + 3 x3\nSubject To\n c1: x1 + x3 = 1\n c2: x2 + x3 = 1\nBinary\n x1 x2 x3\nEnd\n";

#[cfg(feature = "mip")]
pub const MPS: &str = "NAME small\nROWS\n N cost\n E c1\n E c2\nCOLUMNS\n x1 cost 2 c1 1\n x2 cost 2 c2 1\n x3 cost 3 c1 1\n x3 c2 1\nRHS\n R c1 1 c2 1\nBOUNDS\n BV B x1\n BV B x2\n BV B x3\nENDATA\n";

#[test]
fn programs_read_alike() {
    let texts = [
        OPB,
        "min: 2 x1 2 x2 3 x3;\n-2 x1 -2 x3 = -2;\n1 x2 1 x3 >= 1;\n-1 x2 -1 x3 >= -1;",
        #[cfg(feature = "mip")]
        LP,
        #[cfg(feature = "mip")]
        MPS,
        #[cfg(feature = "mip")]
        "\\* PuLP *\\\nmax\n obj: -2 x1 - 2 x2 - 3 x3\nst\n x1 + x3 = 1\n 1 <= x2 + x3 <= 1\nGenerals\n x1 x2 x3\nEnd",
    ];
    for text in texts {
        let document = read(text);
        assert_eq!(dlx(document.problem()), "c1 c2\nc1 |2\nc2 |2\nc1 c2 |3\n", "{text}");
        assert_eq!(labels(&document), ["x1", "x2", "x3"]);
    }
}

#[test]
fn what_is_written_reads_back_with_the_same_solutions_and_costs() {
    let mut colored = 0;
    for seed in 0..500 {
        let problem = sample(seed);
        for target in [
            Target::Opb,
            #[cfg(feature = "mip")]
            Target::Lp,
        ] {
            let mut bytes = Vec::new();
            target.write(&problem, 0, &mut bytes).unwrap();
            let document = read(str::from_utf8(&bytes).unwrap());
            let again = document.problem();
            assert_eq!(solutions(again), solutions(&problem), "seed {seed}");
            assert!(again.options().map(|it| it.cost()).eq(problem.options().map(|it| it.cost())));
            colored += usize::from(again.options().any(|it| it.items().any(|it| it.1.is_some())));
        }
    }
    assert!(colored > 50, "{colored}");
}

#[test]
fn a_program_keeps_its_solutions_or_is_refused_by_its_row() {
    const VARIABLES: usize = 5;
    let (mut rng, mut solvable, mut refused) = (rng(4), 0, 0);
    for _ in 0..3000 {
        let mut text = format!("* #variable= {VARIABLES}\n");
        let mut sets: Vec<u32> = (0..1 << VARIABLES).collect();
        for _ in 0..rng.random_range(1..=3) {
            let (sign, scale) = ([1, -1][rng.random_range(0..2)], rng.random_range(1..=2));
            let mut term = |_| {
                (
                    rng.random_range(0..VARIABLES),
                    sign * scale * [1, 1, 1, 2, 3, 0, -1][rng.random_range(0..7)],
                )
            };
            let terms: Vec<(usize, i32)> = (0..3).map(&mut term).collect();
            let (relation, bound) = (rng.random_range(0..3), sign * rng.random_range(-1..=4));
            text.extend(terms.iter().map(|(at, factor)| format!("{factor} x{} ", at + 1)));
            text += &format!("{} {bound} ;\n", [">=", "=", "<="][relation]);
            sets.retain(|set| {
                let sum: i32 = terms.iter().filter(|it| set >> it.0 & 1 == 1).map(|it| it.1).sum();
                [sum >= bound, sum == bound, sum <= bound][relation]
            });
        }
        match Document::read(text.as_bytes()) {
            Ok(document) => {
                let found = solutions(document.problem());
                let mut found: Vec<u32> =
                    found.iter().map(|it| it.iter().map(|id| 1 << id.index()).sum()).collect();
                found.sort_unstable();
                assert_eq!(found, sets, "{text}");
                solvable += usize::from(!sets.is_empty());
            }
            Err(error) => {
                assert!(error.to_string().contains("is no exact cover"), "{text}{error}");
                refused += 1;
            }
        }
    }
    assert!(solvable > 500 && refused > 500, "{solvable} solvable, {refused} refused");
}

#[test]
fn mistakes_in_opb_name_their_line_and_cause() {
    for (old, new, expected) in [
        ("+1 x3 =", "-1 x3 =", "line 3: row \"c1\" is no exact cover: it has coefficients of both"),
        ("+1 x3 =", "x3 =", "line 3: expected a whole number"),
        ("#constraint= 2", "#constraint= 3", "announces 3 constraints"),
    ] {
        let error = error(&OPB.replace(old, new));
        assert!(error.contains(expected), "{error}");
    }
}

#[cfg(feature = "mip")]
#[test]
fn bounds_constants_and_decimals_are_kept() {
    let text = "min\n obj: 0.5 a + 2 b + 4 c + 10\nst\n s1: a + b + c <= 2\nBounds\n b = 1\n c <= 0\nBinary\n a b c d\nEnd";
    let document = read(text);
    let cost = |options: &Vec<_>| {
        let costs =
            options.iter().map(|&id| i128::from(document.problem().option(id).unwrap().cost()));
        document.cost(costs.sum()).to_string()
    };
    assert_eq!(
        Vec::from_iter(solutions(document.problem()).iter().map(cost)),
        ["12.5", "12.5", "12.0", "12.0"]
    );
}

#[cfg(feature = "mip")]
#[test]
fn mistakes_in_lp_and_mps_name_their_place_and_cause() {
    for (text, old, new, expected) in [
        (LP, "x2 + x3 =", "x2 - x3 =", "line 5: row \"c2\" is no exact cover"),
        (LP, "x2 + x3 =", "x2 + 0.5 x3 =", "line 5: row \"c2\" is no exact cover"),
        (LP, " x1 x2 x3", " x1 x2", "\"x3\" may take fractions"),
        (LP, "x3 = 1\nBinary", "x3 >= 1\nGeneral", "\"x2\" may be other than 0 and 1"),
        (LP, "c2: x2", "c2: = x2", "line 5: at \"=\""),
        (LP, "End\n", "", "cut short"),
        (MPS, "x3 c2 1", "x3 c2 -1", "line 5: row \"c2\" is no exact cover"),
        (MPS, "x3 c2 1", "x3 c9 1", "line 10: "),
        (MPS, "R c1 1 c2 1", "R c1 1\n S c2 1", "line 13: "),
        (MPS, "ENDATA", "QUADOBJ\n x1 x1 2\nENDATA", "line 17: \"QUADOBJ\""),
        (MPS, "ENDATA\n", "", "cut short"),
    ] {
        let error = error(&text.replace(old, new));
        assert!(error.contains(expected), "{new}: {error}");
    }
}
