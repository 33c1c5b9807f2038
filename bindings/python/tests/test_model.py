"""Rules, against brute force over the variables."""

import itertools
import pickle
import random
from collections import Counter

import excover
import pytest
from excover import Model

NAMES = ["a", ("b", 1), 2, None, "e"]


def is_connected(nodes, edges):
    reached = set(list(nodes)[:1])
    for _ in nodes:
        reached |= {end for edge in edges if reached & set(edge) for end in edge if end in nodes}
    return reached == set(nodes)


def random_rule(rng, model, x):
    """Adds a rule. Returns it, and the same as a function of the values."""
    names, kind = rng.sample(NAMES, 3), rng.randrange(7)
    xs = [x[name] for name in names]
    sets = {name: set(rng.sample(range(-1, 3), 2)) for name in names}
    conditions = {n: ~x[n].is_in(set(x[n].values) - sets[n]) for n in names}

    def row(values):
        return tuple(values[name] for name in names)

    def holding(values):
        return [name for name in names if values[name] in sets[name]]

    if kind == 0:
        return model.all_different(xs), lambda v: len(set(row(v))) == 3
    if kind == 1:
        a, b, c = (rng.randint(-3, 3) for _ in range(3))
        low, high = rng.choice([(0, 4), (None, 1), (2, None)])
        rule = model.linear([(a, xs[0]), (b, xs[1]), (c, conditions[names[2]])], low, high)
        allowed = range(-99 if low is None else low, (high or 99) + 1)
        return (
            rule,
            lambda v: a * row(v)[0] + b * row(v)[1] + c * (names[2] in holding(v)) in allowed,
        )
    if kind == 2:
        return model.any_of(conditions.values()), holding
    if kind == 3:
        rule = model.relation([*xs, xs[0]], lambda a, b, c, again: (a + b * c + again) % 3)
        return rule, lambda v: (2 * row(v)[0] + row(v)[1] * row(v)[2]) % 3
    if kind == 4:
        tuples = set(rng.sample(list(itertools.product(range(-1, 3), repeat=3)), 45))
        return model.relation(xs, tuples), lambda v: row(v) in tuples
    if kind == 5:
        moves = {(s, v): rng.choice("pq") for s in "pq" for v in range(-1, 3) if rng.random() < 0.9}

        def accepts(values):
            state = "p"
            for value in row(values):
                state = moves.get((state, value))
            return state == "q"

        return model.automaton(xs, "p", moves, ["q"]), accepts
    edges = list(itertools.pairwise(names))
    return model.connected(conditions, edges), lambda v: is_connected(holding(v), edges)


def rows(solutions):
    return sorted(tuple(solution[name] for name in NAMES) for solution in solutions)


@pytest.mark.parametrize("seed", range(50))
def test_queries_agree_with_brute_force(seed):
    rng, model = random.Random(seed), Model()
    x = {name: model.variable(name, rng.sample(range(-1, 3), 3)) for name in NAMES}
    rules = [random_rule(rng, model, x) for _ in range(3)]
    prices = {(name, value): rng.randint(-8, 8) / 4 for name in NAMES for value in x[name].values}
    for (name, value), price in prices.items():
        model.cost(x[name].is_(value), price)
    product = itertools.product(*(x[name].values for name in NAMES))
    everything = [dict(zip(NAMES, values, strict=True)) for values in product]
    expected = [it for it in everything if all(holds(it) for _, holds in rules)]

    assert rows(model.solutions()) == rows(expected)
    assert model.count() == model.problem().count() == len(expected)
    assert pickle.loads(pickle.dumps(model)).count() == len(expected)
    assert model.solve() in (expected or [None])
    assert model.check().solvable == bool(expected)
    assert all(sample in expected for sample in model.sample(3))
    uses = Counter(it["a"] for it in expected)
    assert model.count_by_value()["a"] == {value: uses[value] for value in x["a"].values}
    for left_out in range(3):
        others = [holds for at, (_, holds) in enumerate(rules) if at != left_out]
        wanted = [it for it in everything if all(holds(it) for holds in others)]
        assert rows(model.solutions(without=[rules[left_out][0]])) == rows(wanted)
    value, other = x["a"].values[0], x["e"].values[0]
    wanted = [it for it in expected if it["a"] == value and it["e"] != other]
    assert model.count(assume={"a": value}, forbid=[x["e"].is_(other)]) == len(wanted)
    best = model.best(start=expected[0] if expected else None)
    if expected:
        assert best.options in expected
        assert best.cost == min(sum(prices[pair] for pair in it.items()) for it in expected)
    else:
        assert best is None


def latin_square(side):
    model = Model()
    x = [[model.variable((r, c), range(side)) for c in range(side)] for r in range(side)]
    for line in *x, *zip(*x, strict=True):
        model.all_different(line)
    return model, x


def test_a_puzzle_is_made_and_solved_by_hints():
    model, x = latin_square(4)
    solution = model.random_solution(seed=1)
    assert solution == model.random_solution(seed=1) != model.random_solution(seed=2)
    sums = [
        model.linear([(1, x[r][0]), (1, x[r][1])], *[solution[r, 0] + solution[r, 1]] * 2)
        for r in range(4)
    ]
    clues = model.minimal_clues([*solution.items(), *sums])

    def given(clues):
        values = [clue for clue in clues if isinstance(clue, tuple)]
        return {"assume": values, "without": [rule for rule in sums if rule not in clues]}

    assert any(rule in clues for rule in sums)
    assert list(model.solutions(**given(clues))) == [solution]
    assert all(model.count(**given([it for it in clues if it != one])) > 1 for one in clues)
    while hint := model.hint(**given(clues)):
        assert hint.option in solution.items()
        assert hint.option not in clues
        clues.append(hint.option)
    assert dict(given(clues)["assume"]) == solution


def test_a_hint_names_the_rule_and_the_problem_is_written(tmp_path):
    model = Model()
    xs = [model.variable(name, range(3)) for name in "ab"]
    model.relation(xs, lambda a, b: a < b, name="a < b")
    hint = model.hint(assume={"a": 1})
    assert hint.option == ("b", 2)
    assert "a < b" in str(hint)
    with pytest.warns(UserWarning, match="Knuth"):
        model.problem().write(tmp_path / "it.dlx")
    assert excover.read(tmp_path / "it.dlx").count() == 3


def test_a_new_plan_stays_near_the_old():
    model, x = latin_square(4)
    old = model.random_solution(seed=3)
    sick = [x[0][0].is_(old[0, 0])]
    most = max(len(it.items() & old.items()) for it in model.solutions(forbid=sick))
    assert len(model.best(near=old, forbid=sick).options.items() & old.items()) == most


def test_each_variable_keeps_its_own_values():
    model = Model()
    flag, number = model.variable("flag", [False, True]), model.variable("number", [0, 1])
    model.relation([flag, number], lambda a, b: a is True and b == 1 and b is not True)
    assert repr(model.solve()) == "{'flag': True, 'number': 1}"


def test_a_model_may_grow_after_a_query():
    model = Model()
    x = model.variable("x", "abc")
    assert model.count() == 3
    model.any_of([~x.is_("a")])
    assert model.count() == 2
    model.cost(x.is_("b"), 1)
    assert model.best().options == {"x": "c"}


def test_a_conflict_names_the_rules():
    model = Model()
    xs = [model.variable(name, [1, 2]) for name in "abc"]
    model.all_different(xs, name="the row")
    report = pickle.loads(pickle.dumps(model.check()))
    assert report.solvable is False
    assert "the row" in str(report)


def test_a_value_that_no_variable_has_is_noticed():
    model = Model()
    model.any_of([~model.variable("shift", ["day", "night"]).is_("nigth")])
    with pytest.warns(UserWarning, match="'nigth'"):
        assert model.count() == 2


def test_a_limit_carries_the_best_values():
    model = Model()
    xs = [model.variable(n, range(12)) for n in range(12)]
    model.all_different(xs)
    for n, value in itertools.product(range(12), repeat=2):
        model.cost(xs[n].is_(value), (n * value * value + n) % 17)
    with pytest.raises(excover.LimitReached) as caught:
        model.best(start={n: n for n in range(12)}, timeout=0)
    assert sorted(caught.value.partial.options.values()) == list(range(12))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda model, x: model.variable("x", [1]), "'x'.*twice"),
        (lambda model, x: model.variable("y", itertools.count()), "'y' has more than"),
        (lambda model, x: model.variable("y", [[1]]), "not hashable"),
        (lambda model, x: model.any_of([x == 1]), r"x\.is_"),
        (lambda model, x: model.all_different([x, Model().variable("y", [1])]), "another model"),
        (lambda model, x: model.linear([x], 0, 1), "coefficient"),
        (lambda model, x: model.linear([(0.5, x)], 0, 1), "coefficient"),
        (lambda model, x: model.linear([(1, model.variable("y", "ab"))], 0, 1), "'y'"),
        (lambda model, x: model.relation([x], [(1, 2)]), "length"),
        (lambda model, x: model.relation({x}, bool), "order"),
        (lambda model, x: model.connected({1: x.is_(1)}, [(1, 2)]), "edge to 2"),
        (lambda model, x: model.solve(assume={"y": 1}), "'y'"),
        (lambda model, x: model.solve(assume={"x": 7}), "7"),
        (
            lambda model, x: model.relation(
                [model.variable(n, range(99)) for n in range(9)], max, name="huge"
            ),
            "huge.*too large",
        ),
    ],
)
def test_mistakes_are_named_at_once(call, words):
    model = Model()
    with pytest.raises(ValueError, match=words):
        call(model, model.variable("x", [1, 2]))
    assert model.solve()["x"] in (1, 2)


def test_a_condition_has_no_truth():
    with pytest.raises(TypeError, match="any_of"):
        assert Model().variable("x", [1, 2]).is_(1)
