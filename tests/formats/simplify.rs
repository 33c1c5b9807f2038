use crate::support::{contents, dlx, read, sample, solutions};
use excover::Solver;
use excover::analysis::simplify;

#[test]
fn solutions_and_costs_map_back_one_to_one() {
    let (mut with_forced, mut with_fewer_items, mut unsolvable) = (0, 0, 0);
    for seed in 0..4000 {
        let problem = sample(seed);
        let simplified = simplify(&problem);
        let smaller = simplified.problem();
        let mut restored = Vec::new();
        for solution in Solver::new(smaller).solutions().map(Result::unwrap) {
            let whole = simplified.restore(&solution);
            assert_eq!(whole.cost(), solution.cost() + simplified.forced_cost());
            let mut options = whole.options().to_vec();
            options.sort();
            restored.push(options);
        }
        restored.sort();
        let expected = Vec::from_iter(solutions(&problem));
        assert_eq!(restored, expected, "seed {seed}: {}", contents(&problem));
        assert!(simplified.is_complete());

        unsolvable += usize::from(expected.is_empty());
        if expected.len() > 1 {
            with_forced += usize::from(!simplified.forced().is_empty());
            with_fewer_items += usize::from(smaller.items().len() < problem.items().len());
        }
    }
    assert!(with_forced.min(with_fewer_items).min(unsolvable) > 200);
}

#[test]
fn each_rule_applies() {
    let cases = [
        // A forced option lowers bounds, and settles a colour.
        ("a 2|b | x\na b x:1\nb x:1\nb x:2\nb", "b\nb\nb\n"),
        // `a b` would leave nothing for c.
        ("a b c\na b\na c\nb c\na\nb", "a b c\na c\nb c\na\nb\n"),
        // b has the same options as a, x comes only with a, and y only in one colour.
        ("a b c | x y\na b x\nb a x y:1\nc y:1\nc", "a c\na\na\nc\nc\n"),
        // b allows all of its options, but d is all that holds one.
        ("a 0:5|b 0:1|d\na b\na b |1\nd", "a 0:1|d\na\na |1\nd\n"),
    ];
    for (text, expected) in cases {
        assert_eq!(dlx(simplify(read(text).problem()).problem()), expected, "{text}");
    }
}

#[test]
fn a_long_chain_of_forced_options_is_followed_to_its_end() {
    let length = 100_000;
    let items: Vec<_> = (0..length).map(|n| format!("i{n}")).collect();
    let dominoes: Vec<_> = items.windows(2).map(|pair| pair.join(" ")).collect();
    let document = read(&format!("{}\n{}", items.join(" "), dominoes.join("\n")));
    let simplified = simplify(document.problem());
    assert_eq!((simplified.forced().len(), simplified.problem().items().len()), (length / 2, 0));
}
