"""A problem that is stated by its rules, and the questions that it answers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from . import _native
from ._costs import Cost, in_units
from ._encoding import Encoding
from ._errors import LimitReached
from ._inputs import Names, listed, pairs, warn
from ._problem import Problem
from ._results import Best, Hint, Removal, Report
from ._rules import Condition, Rule, Rules, Variable
from ._search import OptionalPath, Search, countdown

if TYPE_CHECKING:
    from typing_extensions import Unpack

Values = dict[Any, Any]


class Query(Search, total=False):
    """The keywords of a `Model`'s queries.

    Here `assume=` and `forbid=` take conditions, or values by the names of their variables.
    """

    without: Iterable[Rule]
    """Leaves these rules out. The model is compiled again only for a rule that is new here."""


class _ItemName(str):
    """It is in the user's names already, so explanations show it without quotes."""

    __repr__ = str.__str__


@dataclass(frozen=True)
class _Compiled:
    problem: Problem
    clues: dict[int, _native.Clue]
    """Those of the rules that can be switched off, by their indices."""
    size: tuple[int, int, int]
    """How many variables, rules and costs the model had."""


class Model(Rules):
    """Variables over your own values, and rules about them, which compile to a `Problem`.

    A solution is a dictionary `{name: value}`. Each assignment that obeys the rules is exactly one
    solution. Every query but `check` takes the keywords of `Query`.
    """

    def __init__(self) -> None:
        super().__init__()
        self._compiled: _Compiled | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_compiled": None}

    def __repr__(self) -> str:
        return f"<Model with {len(self._variables)} variables and {self._rules} rules>"

    def _compile(self, switched: set[int], *, only: bool = False) -> _Compiled:
        """With a switch for each of these rules, and unless `only`, for earlier ones too."""
        size, last = (len(self._variables), self._rules, len(self._costs)), self._compiled
        if last and last.size == size:
            switched = switched if only else switched | last.clues.keys()
            if switched == last.clues.keys():
                return last
        strays = self._strays.difference(*(it._values for it in self._variables.values()))
        for value in (value for value, label in self._labels.items() if label in strays):
            warn(f"a condition names the value {value!r}, which no variable has")
        units, unit = in_units([price for _, price in self._costs], lambda _: "a price")
        costs = [(it[0], price) for it, price in zip(self._costs, units, strict=True)]
        core, items, choices, clues = self._native.compile(costs, sorted(switched))
        options: list[Hashable] = list(range(len(choices)))
        for position, choice in enumerate(choices):
            if choice:
                variable = self._variables[choice[0]]
                options[position] = variable.name, variable._values[choice[1]]
        problem = Problem._of(Encoding(core, _told_apart(items), Names("option", options), unit))
        self._compiled = _Compiled(problem, dict(zip(sorted(switched), clues, strict=True)), size)
        return self._compiled

    def problem(self) -> Problem:
        """The compiled problem. The option `(name, value)` gives a variable that value. The others
        are steps of the rules, and go by their positions."""
        return self._compile(set(), only=True).problem

    def _rule_index(self, keyword: str, rule: Any) -> int:
        if not isinstance(rule, Rule) or rule._owner is not self:
            raise ValueError(f"{keyword}= has {rule!r}, which is no rule of this model")
        return rule.index

    def _variable(self, keyword: str, name: Hashable) -> Variable:
        if (variable := self._variables.get(self._label(name))) is None:
            raise ValueError(f"{keyword}= names {name!r}, which is no variable")
        return variable

    def _conditions(self, keyword: str, given: Any) -> list[Condition]:
        """Takes conditions, pairs of a name and a value, or a dictionary of values."""
        conditions = []
        for it in given.items() if hasattr(given, "items") else listed(keyword, given):
            if isinstance(it, tuple) and len(it) == 2:
                variable = self._variable(keyword, it[0])
                if self._label(it[1]) not in variable._values:
                    raise ValueError(f"{keyword}= gives {it[0]!r} the value {it[1]!r}, not its own")
                it = variable.is_(it[1])
            self._condition(it)
            conditions.append(it)
        return conditions

    def _options(self, keyword: str, given: Any) -> list[Hashable]:
        """The options for which some conditions hold."""
        conditions = self._conditions(keyword, given)
        return [(it.variable.name, value) for it in conditions for value in it.values]

    def _pose(self, query: Query, clues: Iterable[int] = ()) -> tuple[Problem, Search]:
        """The problem and its keywords. The switches of `clues` are left to the caller."""
        search: Any = dict(query)
        off = {
            self._rule_index("without", it) for it in listed("without", search.pop("without", ()))
        }
        clues = set(clues)
        if off & clues:
            raise ValueError("a rule cannot be both a clue and in without=")
        forbid = self._options("forbid", search.get("forbid", ()))
        assumed = self._conditions("assume", search.get("assume", ()))
        assume = self._options("assume", [it for it in assumed if len(it.values) == 1])
        forbid += self._options("assume", [~it for it in assumed if len(it.values) != 1])
        compiled = self._compile(off | clues)
        switches = (
            it.assumption(at not in off) for at, it in compiled.clues.items() if at not in clues
        )
        assume += compiled.problem._encoding.options.at(it for it in switches if it is not None)
        return compiled.problem, search | {"assume": assume, "forbid": forbid}

    def solve(
        self, *, proof: OptionalPath = None, formula: OptionalPath = None, **query: Unpack[Query]
    ) -> Values | None:
        """Like `Problem.solve`. The solution is a dictionary of values."""
        problem, search = self._pose(query)
        solution = problem.solve(proof=proof, formula=formula, **search)
        return None if solution is None else _values(solution)

    def solutions(
        self, limit: int | None = None, *, distinct: bool = False, **query: Unpack[Query]
    ) -> Iterator[Values]:
        """Every solution, or `limit` of them, found as they are asked for."""
        problem, search = self._pose(query)
        return map(_values, problem.solutions(limit, distinct=distinct, **search))

    def count(self, *, distinct: bool = False, **query: Unpack[Query]) -> int:
        """The exact number of solutions. `distinct` uses the compiled problem's symmetries."""
        problem, search = self._pose(query)
        return problem.count(distinct=distinct, **search)

    def count_by_value(self, **query: Unpack[Query]) -> dict[Any, dict[Any, int]]:
        """For each variable and each of its values, the number of solutions in which it has it."""
        problem, search = self._pose(query)
        counts = problem.count_by_option(**search)
        return {
            it.name: {value: counts[it.name, value] for value in it.values}
            for it in self._variables.values()
        }

    def sample(self, n: int = 1, **query: Unpack[Query]) -> list[Values]:
        """`n` independent, uniformly random solutions, or none if there are none."""
        problem, search = self._pose(query)
        return [_values(sample) for sample in problem.sample(n, **search)]

    def count_by_cost(self, **query: Unpack[Query]) -> dict[Cost, int]:
        """For each total cost, ascending, the number of solutions that have it."""
        problem, search = self._pose(query)
        return problem.count_by_cost(**search)

    def random_solution(self, **query: Unpack[Query]) -> Values | None:
        """A solution that differs from seed to seed, quickly but not uniformly; or None."""
        problem, search = self._pose(query)
        solution = problem.random_solution(**search)
        return None if solution is None else _values(solution)

    def hint(self, **query: Unpack[Query]) -> Hint | None:
        """The next value that `assume=` forces, and why. The hint's `option` is (name, value)."""
        problem, search = self._pose(query)
        left, hint = countdown(search), problem.hint(**search)
        while hint and type(hint.option) is not tuple:
            search |= {"assume": [*search["assume"], hint.option], "timeout": left()}
            hint = problem.hint(**search)
        if hint is None:
            return None
        # A step of a rule means nothing to the user, so a clash with one names the rule.
        for rival, removal in hint.rivals.items():
            if type(removal.option) is int:
                hint.rivals[rival] = Removal(removal.reason, problem.items_of(removal.option)[0])
        return hint

    def best(
        self,
        k: int = 1,
        *,
        gap: float = 0.0,
        start: Mapping[Any, Hashable] | None = None,
        near: Mapping[Any, Hashable] | None = None,
        on_better: Callable[[Best], object] | None = None,
        proof: OptionalPath = None,
        formula: OptionalPath = None,
        **query: Unpack[Query],
    ) -> Best | None:
        """Like `Problem.best`. The `options` of the result are a dictionary of values."""
        problem, search = self._pose(query)
        left = countdown(search)
        first: list[Any] | None = []
        if start:
            assume = [*search["assume"], *self._options("start", start)]
            known: Any = {key: it for key, it in search.items() if key in ("forbid", "timeout")}
            if (first := problem.solve(assume=assume, **known)) is None:
                raise ValueError("start= breaks the rules, or assume= or forbid=")
        tell = on_better and (lambda best: on_better(_in_values(best)))
        # An old plan may give a variable a value that it can no longer take.
        old = [(self._variable("near", name), value) for name, value in pairs("near", near)]
        kept = [(x.name, value) for x, value in old if self._label(value) in x._values]
        search["timeout"] = left()
        try:
            best = problem.best(
                k,
                gap=gap,
                start=first or (),
                near=kept,
                on_better=tell,
                proof=proof,
                formula=formula,
                **search,
            )
        except LimitReached as stop:
            stop.partial = stop.partial and _in_values(stop.partial)
            raise
        return best and _in_values(best)

    def minimal_clues(
        self, clues: Iterable[Rule | Condition | tuple[Any, Any]], **query: Unpack[Query]
    ) -> list[Any]:
        """Like `Problem.minimal_clues`. A clue is a rule, `x.is_(value)` or `(name, value)`.

        Given a solution's dictionary, it returns pairs of a name and a value.
        """
        given = list(clues.items()) if isinstance(clues, Mapping) else listed("clues", clues)
        rules = {self._rule_index("clues", it) for it in given if isinstance(it, Rule)}
        problem, search = self._pose(query, rules)
        switches = self._compile(rules).clues

        def native(clue: Any) -> int | _native.Clue:
            if isinstance(clue, Rule):
                return switches[clue.index]
            options = self._options("clues", [clue])
            if len(options) != 1:
                raise ValueError(f"the clue {clue!r} is not one value; state it with any_of")
            return problem._encoding.options.position("clues", options[0])

        return [given[at] for at in problem._minimal_clues([native(it) for it in given], search)]

    def check(self, **search: Unpack[Search]) -> Report:
        """Says whether there is a solution, and if not, which variables and rules conflict."""
        if search.keys() & {"assume", "forbid", "without"}:
            raise ValueError("check looks at the whole model, with all its rules")
        return self.problem().check(**search)


def _told_apart(names: list[str]) -> list[Hashable]:
    seen: Counter[str] = Counter()
    unique: list[Hashable] = []
    for name in names:
        seen[name] += 1
        unique.append(_ItemName(name if seen[name] == 1 else f"{name}#{seen[name]}"))
    return unique


def _values(options: Iterable[Any]) -> Values:
    return dict(option for option in options if type(option) is tuple)


def _in_values(best: Best) -> Best:
    others = [(_values(options), cost) for options, cost in best.others]
    return replace(best, options=_values(best.options), others=others)
