"""Every query, against brute force and known values."""

import itertools
import pickle
import random
from collections import Counter

import excover
import pandas
import pytest
from excover import Problem
from puzzles import pentominoes, queens

SMALL = {"A": [1, 4], "B": [2, 3], "C": [1, 2], "D": [3, 4]}


def random_arguments(seed):
    rng = random.Random(seed)
    primary, secondary = ["a", (1, 2), 7, None], [frozenset("x"), 2.5]
    options = {}
    for n in range(10):
        items = rng.sample(primary, rng.randint(1, 2)) + rng.sample(secondary, n % 2)
        heaviest = 3 if seed % 2 else 1
        options["option", n] = {it: rng.randint(1, heaviest) if it == "a" else 1 for it in items}
    colors = {
        name: {item: rng.choice(["red", (0, 1)])}
        for name, items in options.items()
        for item in items
        if item in secondary and rng.random() < 0.7
    }
    bounds = {"a": rng.choice([1, 2, (0, 2), (1, None), (3, 5)])}
    costs = {name: rng.randint(-20, 36) / (4 if seed % 3 else 1) for name in options}
    return options, dict(
        primary=primary, secondary=secondary, bounds=bounds, costs=costs, colors=colors
    )


def brute_force(options, primary, secondary, bounds, costs, colors):
    def is_solution(names):
        for item in primary:
            bound = bounds.get(item, 1)
            least, most = bound if isinstance(bound, tuple) else (bound, bound)
            if not least <= sum(options[it].get(item, 0) for it in names) <= (most or 99):
                return False
        for item in secondary:
            used = [colors.get(it, {}).get(item) for it in names if item in options[it]]
            if len(used) > 1 and (None in used or len(set(used)) > 1):
                return False
        return True

    subsets = (it for k in range(11) for it in itertools.combinations(options, k))
    return sorted(list(names) for names in subsets if is_solution(names))


def repickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("seed", range(60))
def test_queries_agree_with_brute_force(seed):
    options, arguments = random_arguments(seed)
    expected = brute_force(options, **arguments)
    problem = repickled(Problem(options, **arguments))
    diagram = repickled(problem.diagram())

    def cost(names):
        return sum(arguments["costs"][name] for name in names)

    assert sorted(problem.solutions()) == expected
    assert problem.count() == problem.count(threads=2, heuristic="leftmost") == len(expected)
    assert diagram.count() == len(expected)
    assert problem.solve() in (expected or [None])
    assert problem.check().solvable == bool(expected)
    assert all(sample in expected for sample in problem.sample(3) + diagram.sample(3))
    uses = Counter(name for solution in expected for name in solution)
    assert problem.count_by_option() == diagram.count_by_option() == {n: uses[n] for n in options}
    assert problem.count_by_cost() == Counter(map(cost, expected))
    assert problem.count_by_size() == Counter(map(len, expected))
    assert problem.random_solution() in (expected or [None])
    always = [name for name in options if expected and uses[name] == len(expected)]
    hint = repickled(problem.hint())
    assert hint.option in always if always else hint is None
    first, second = list(options)[:2]
    wanted = [it for it in expected if first in it and second not in it]
    assert sorted(problem.solutions(assume=[first], forbid=[second])) == wanted
    assert repickled(diagram.given([first], [second])).count() == len(wanted)
    for best in problem.best(), diagram.best():
        if expected:
            least = min(map(cost, expected))
            assert (best.cost, best.bound, best.proven) == (least, least, True)
            assert best.options in expected
        else:
            assert best is None

    simplified = repickled(problem.simplify())
    assert (
        sorted(sorted(simplified.restore(it)) for it in simplified.problem.solutions()) == expected
    )
    assert simplified.forced_cost == cost(simplified.forced)

    taken, seen = [], []
    for step in problem.trace():
        if step.kind == "take":
            taken.append(step.option)
        elif step.kind == "undo" and step.option is not None:
            assert taken.pop() == step.option
        elif step.kind == "solution":
            seen.append(sorted(taken))
    assert sorted(seen) == expected


@pytest.mark.parametrize("seed", range(30))
def test_a_conflict_of_assumed_and_forbidden_options_is_minimal(seed):
    options, arguments = random_arguments(seed)
    expected = brute_force(options, **arguments)
    assumed, *forbidden = random.Random(seed).sample(list(options), 5)

    def is_solvable(names):
        return any(all((name in it) == (name == assumed) for name in names) for it in expected)

    problem = Problem(options, **arguments)
    conflict = problem.conflicting_assumptions(assume=[assumed], forbid=forbidden)
    assert (conflict is None) == is_solvable([assumed, *forbidden])
    if conflict is not None:
        assert not is_solvable(conflict)
        assert all(is_solvable(set(conflict) - {name}) for name in conflict)


def test_solutions_that_differ_only_in_helpers_are_one():
    options = {"job": ["job", "hours"], "extra 1": ["hours"], "extra 2": ["hours"]}
    helpers = ["extra 1", "extra 2"]
    problem = repickled(Problem(options, bounds={"hours": 2}, helpers=helpers))
    assert problem.count() == len(list(problem.solutions())) == 1
    assert Problem(options, bounds={"hours": 2}).count() == 2


def test_the_group_turns_solutions_into_solutions():
    options, _, secondary = queens(6)
    problem = Problem(options, secondary=secondary)
    group, solution = repickled(problem.group()), problem.solve()
    assert (group.order, group.complete, len(group.orbits)) == (8, True, 6)
    for symmetry in group.generators:
        assert problem.is_solution(symmetry(solution))
        for option, image in symmetry.options.items():
            assert {symmetry.items.get(it, it) for it in options[option]} == set(options[image])
    priced = Problem([["a"], ["b"]], costs=[1, 2])
    assert (priced.group().order, priced.group(ignore_costs=True).order) == (1, 2)
    rivals = Problem([["a"], ["a"]], costs=[1, 2])
    assert (rivals.count(distinct=True), rivals.count(distinct=True, ignore_costs=True)) == (2, 1)


def test_a_hint_says_what_removed_the_rivals():
    options = {(who, day): [who, day] for who in ("Ann", "Bob") for day in ("Mon", "Fri")}
    hint = Problem(options).hint(assume=[("Ann", "Mon")])
    assert (hint.option, len(hint.rivals)) == (("Bob", "Fri"), 1)
    assert "with ('Ann', 'Mon')" in str(hint)


def test_minimal_clues_leave_one_solution():
    options, _, secondary = queens(8)
    problem = Problem(options, secondary=secondary)
    solution = problem.solve()
    clues = problem.minimal_clues(solution, seed=1)
    assert list(problem.solutions(assume=clues)) == [solution]
    assert all(problem.count(assume=set(clues) - {clue}) > 1 for clue in clues)
    with pytest.raises(ValueError, match="exactly one"):
        problem.minimal_clues([])


def test_a_diagram_is_written(tmp_path):
    Problem(SMALL).diagram().write(tmp_path / "it.dot")
    assert 'label="A"' in (tmp_path / "it.dot").read_text("utf-8")
    Problem(SMALL).diagram(ordered=True).write(tmp_path / "it.zdd", "graphillion")
    assert (tmp_path / "it.zdd").read_text().endswith(".\n")


def test_why_not_speaks_in_the_users_names():
    problem = Problem({"A": ["x", "s"], "B": ["y", "s"], "C": ["y"]}, secondary=["s"])
    assert problem.why_not(["A", "C"]) is None
    assert "item 'y' is covered 0 times" in problem.why_not(["A"])
    assert "options 'A' and 'B' both use item 's'" in problem.why_not(["A", "B"])
    assert "option 'C' is used twice" in problem.why_not(["A", "C", "C"])


def test_what_has_no_effect_is_said():
    with pytest.warns(UserWarning, match="no costs"):
        assert Problem(SMALL).best().cost == 0
    with pytest.warns(UserWarning, match="engine= has no effect on check"):
        Problem(SMALL).check(engine="links")


def test_known_counts():
    options, _, secondary = queens(8)
    problem = Problem(options, secondary=secondary)
    assert (problem.count(), problem.count(distinct=True)) == (92, 12)
    assert len(list(problem.solutions(distinct=True))) == 12
    assert len(list(problem.solutions(5))) == 5
    assert (problem.estimate().solutions.mean, problem.estimate().reliable) == (92, True)
    assert Problem(pentominoes(3, 20)[0]).count() == 8


def test_a_count_is_exact_at_any_size():
    assert Problem([[item] for item in range(10_000) for _ in range(3)]).count() == 3**10_000


def test_a_seed_repeats_a_sample():
    problem = Problem([[item] for item in range(40) for _ in range(2)])
    assert problem.sample(seed=1) == problem.sample(seed=1) != problem.sample(seed=2)


def test_best_tells_of_better_solutions_and_of_the_next_cheapest():
    heard = []
    best = Problem(SMALL, costs={"A": 5}).best(2, on_better=heard.append)
    assert (best.options, best.cost, best.others) == (["C", "D"], 0, [(["A", "B"], 5)])
    assert heard[-1].cost == 0


def test_check_explains_in_the_users_names():
    days = ["Mon", "Tue", "Wed"]
    options = {(day, who): [day, who] for day in days for who in ("Ada", "Ben")}
    report = Problem(options, secondary=["Ada", "Ben"]).check()
    assert report.solvable is False
    assert sorted(report.conflict) == days
    assert sorted(report.contested) == ["Ada", "Ben"]
    assert "'Ada'" in str(report)


def test_conflicting_assumptions_are_named():
    assert Problem(SMALL).conflicting_assumptions(assume=["A", "B"]) is None
    assert Problem(SMALL).conflicting_assumptions(assume=["A", "C"]) == ["A", "C"]
    assert Problem(SMALL).conflicting_assumptions(forbid=["A", "C"]) == ["A", "C"]


def test_a_comparison_draws_itself():
    comparison = Problem(SMALL).compare(["mrv", "leftmost"], ["links"])
    assert [(it.heuristic, it.solutions) for it in comparison.runs] == [("mrv", 2), ("leftmost", 2)]
    assert "<svg" in comparison._repr_svg_()


def test_a_comparison_of_several_problems_gives_records(tmp_path):
    options, _, secondary = queens(6)
    problems = {"small": Problem(SMALL), "queens": Problem(options, secondary=secondary)}
    keywords = {"seeds": 3, "baseline": "leftmost", "results": tmp_path / "runs"}
    heard = []
    comparison = repickled(
        excover.Comparison(problems, ["mrv", "leftmost"], progress=heard.append, **keywords)
    )
    frame = pandas.DataFrame(comparison.records)
    assert frame.groupby("instance")["solutions"].max().to_dict() == {"queens": 4, "small": 2}
    assert (len(frame), set(frame["seed"]), frame["finished"].all()) == (12, {0, 1, 2}, True)
    assert (len(heard), heard[-1].fraction, comparison.counts_agree) == (12, 1, True)
    summary = pandas.DataFrame(comparison.summary).set_index("name")
    assert summary["nodes_ratio"].isna().to_dict() == {"mrv": False, "leftmost": True}
    assert "Trees" in comparison.plot("cactus", measure="nodes", title="Trees")._repr_svg_()
    # Times repeat only if the runs come from the file.
    assert excover.Comparison(problems, ["mrv", "leftmost"], **keywords).runs == comparison.runs
    assert excover.Comparison("queens-6", ["mrv"], ["auto"]).runs[0].solutions == 4


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Problem({"A": [1, 1]}), "'A'"),
        (lambda: Problem({"A": [[1]]}), "'A'"),
        (lambda: Problem({"A": 3}), "'A'"),
        (lambda: Problem({"A": ["x"]}, primary=["y"]), "'x'"),
        (lambda: Problem({"A": ["x"], "B": ["y"]}, secondary=["x"]), "'A'"),
        (lambda: Problem(SMALL, costs={"Q": 1}), "'Q'"),
        (lambda: Problem(SMALL, costs={"A": "5"}), "'A'"),
        (lambda: Problem(SMALL, costs={"A": float("nan")}), "'A'"),
        (lambda: Problem(SMALL, costs={"A": 1 / 3, "B": 10**6}), "'A'.*round"),
        (lambda: Problem({"A": {"x": 0}}), "'A' gives 'x' the weight 0"),
        (lambda: Problem({"A": {"x": 1, "s": 2}}, secondary=["s"]), "'A'.*'s'"),
        (lambda: Problem(SMALL).count(strategy="learning"), "learning"),
        (lambda: Problem(SMALL).count(checkpoint_every=1), "checkpoint="),
        (lambda: Problem(SMALL, costs={"A": 2**70}), "'A'"),
        (lambda: Problem(SMALL, bounds={1: (3, 2)}), "upper bound of 1"),
        (lambda: Problem(SMALL, colors={"A": {1: "red"}}), "'A'"),
        (lambda: Problem(SMALL).solve(assume=["Q"]), "'Q'"),
        (lambda: Problem(SMALL).solve(heuristic="best"), "mrv"),
        (lambda: Problem(SMALL).count(timeout=-1), "timeout="),
        (lambda: Problem(SMALL).count(timeout=float("nan")), "timeout="),
        (lambda: Problem(SMALL).count(threads=-1), "threads"),
        (lambda: Problem(SMALL).best(start=["A"]), "start= is no solution: item 2"),
        (lambda: Problem(SMALL).solve(assume={"A": 0}), "mask"),
        (lambda: excover.Sudoku([[0] * 5] * 5), "jigsaw="),
        (lambda: excover.sudoku("123"), "81 cells"),
        (lambda: excover.tile("6x10", "pentaminos"), "pentaminos"),
    ],
)
def test_mistakes_are_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_proof_comes_with_its_formula(tmp_path):
    options = {"ab": ["a", "b"], "bc": ["b", "c"], "a": ["a"], "c": ["c"]}
    problem = Problem(options, costs={"ab": 1, "bc": 2, "a": 3, "c": 5})
    proof, formula = tmp_path / "proof", tmp_path / "formula"
    assert problem.best(proof=proof, formula=formula).cost == 5
    assert "conclusion BOUNDS 5 " in proof.read_text()
    problem.write(tmp_path / "whole.opb")
    assert formula.read_text() == (tmp_path / "whole.opb").read_text()
    assert problem.solve(assume=["ab"], forbid=["c"], proof=proof, formula=formula) is None
    assert "conclusion BOUNDS INF " in proof.read_text()
    assert formula.read_text().endswith("+1 x1 >= 1 ;\n-1 x4 >= 0 ;\n")
    with pytest.raises(ValueError, match="different files"):
        problem.solve(proof=proof, formula=proof)
    with pytest.raises(OSError, match="nowhere"):
        problem.solve(proof=tmp_path / "nowhere" / "proof")
