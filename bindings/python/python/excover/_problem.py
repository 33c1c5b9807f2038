"""An exact-cover problem, and the questions that it answers."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from . import _native
from ._compare import Comparison
from ._costs import Cost, Unit
from ._diagram import Diagram
from ._encoding import Bounds, Colors, Costs, Encoding, Options, of_matrix, of_options
from ._errors import LimitReached, whole
from ._inputs import Names, warn
from ._results import (
    Best,
    Estimate,
    Group,
    Hint,
    Removal,
    Report,
    Simplified,
    Spread,
    Step,
    Symmetry,
)
from ._search import OptionalPath, Search, Settings, check, countdown, heeding, showing

if TYPE_CHECKING:
    from typing_extensions import Unpack

MOST_CHEAPEST = 1_000_000


class Problem:
    """Options that each cover some items. A solution covers every primary item exactly once.

    A problem never changes, so threads may share it. Every query takes the keywords of `Search`.
    A solution is a list of option names, in the order in which the options were given.
    """

    def __init__(
        self,
        options: Options,
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        bounds: Bounds | None = None,
        costs: Costs | None = None,
        colors: Colors | None = None,
        helpers: Iterable[Hashable] = (),
    ) -> None:
        """Items, colours and the names of options are any hashable values.

        Args:
            options: The items of each option, by name, or in a list that names them by position.
                A pandas Series names them by its labels. An option `{item: weight}` counts so many
                times towards each item's bounds.
            primary: The items that must be covered. By default, all that are not secondary.
            secondary: The items that may be covered at most once.
            bounds: How often some primary items are covered: 2, (1, 3), or (1, None) for no limit.
            costs: Whole or decimal numbers, by option name or in order. The default is 0.
            colors: `{option: {item: colour}}`. Options may share a secondary item in one colour.
            helpers: Solutions that differ only in these options count as one.

        Raises:
            ValueError: It names the option or item that is wrong.
        """
        self._encoding = of_options(options, primary, secondary, bounds, costs, colors, helpers)

    @classmethod
    def _of(cls, encoding: Encoding) -> Problem:
        problem = cls.__new__(cls)
        problem._encoding = encoding
        return problem

    @classmethod
    def from_matrix(
        cls,
        matrix: Any,
        *,
        secondary: Iterable[Hashable] = (),
        bounds: Bounds | None = None,
        costs: Costs | None = None,
        colors: Colors | None = None,
        helpers: Iterable[Hashable] = (),
    ) -> Problem:
        """A problem with an option for each row of zeros and ones, and an item for each column.

        The matrix is a list of rows, a NumPy array, a SciPy sparse matrix or a pandas frame. A
        frame's labels name the options and items, which otherwise go by their positions.
        """
        return cls._of(of_matrix(matrix, secondary, bounds, costs, colors, helpers))

    def __getstate__(self) -> dict[str, Any]:
        if self._encoding.core.has_pruner():
            raise TypeError("a problem with a connected rule cannot be pickled, but its Model can")
        unit, arguments = self._encoding.unit, self._encoding.arguments()
        return {"version": 2, "arguments": arguments, "unit": (unit.places, unit.is_float)}

    def __setstate__(self, state: dict[str, Any] | tuple[Any, ...]) -> None:
        if isinstance(state, tuple):
            state = {"version": 1, "arguments": state, "unit": ()}
        if state["version"] > 2:
            raise ValueError("the problem was pickled by a later version of excover")
        self._encoding = replace(of_options(*state["arguments"]), unit=Unit(*state["unit"]))

    def __repr__(self) -> str:
        return f"<Problem with {len(self.items)} items and {len(self._encoding.options)} options>"

    @property
    def items(self) -> list[Any]:
        """The primary items, and then the secondary ones."""
        return [self._encoding.items[number] for number, _ in self._encoding.core.items()]

    @property
    def options(self) -> list[Any]:
        """The names of the options."""
        return list(self._encoding.options.all)

    def items_of(self, option: Hashable) -> list[Any]:
        """The items of the option with this name."""
        row, _, _ = self._encoding.core.row(self._encoding.options.position("option", option))
        return [self._encoding.items[number] for number, _, _ in row]

    def is_solution(self, options: Iterable[Hashable]) -> bool:
        """Whether these options are a solution, straight from the definition. See `why_not`."""
        return self.why_not(options) is None

    def why_not(self, options: Iterable[Hashable]) -> str | None:
        """Why these options are no solution, or None if they are one."""
        return self._why_not(self._encoding.options.positions("options", options))

    def _why_not(self, positions: list[int]) -> str | None:
        return _native.why_not(
            self._encoding.core, positions, self._encoding.items, self._encoding.options.all
        )

    def write(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Saves it as "dlx", "json", "csv", "cnf", "lp" or "opb"; by default, as the suffix says.

        Items are written as `str` gives them, and in DLX text a tuple loses its spaces. Options
        keep only their positions.
        """
        format, places = format or Path(path).suffix[1:].lower(), self._encoding.unit.places
        items = [
            str(item).replace(" ", "") if format == "dlx" and type(item) is not str else str(item)
            for item in self._encoding.items
        ]
        for remark in self._encoding.core.write(Path(path), format, items, places):
            warn(f"{path}: {remark}")

    def _search(self, search: Search, random: bool = False) -> AbstractContextManager[Settings]:
        settings = check(search, self._encoding.options.positions, random=random)
        return showing(settings, search, self._encoding.unit)

    def _core(self, distinct: bool, ignore_costs: bool) -> _native.Core:
        core = self._encoding.core
        if ignore_costs and not distinct:
            raise ValueError("ignore_costs= needs distinct=True")
        # A copy would lose the pruner, under which the library refuses `distinct` anyway.
        if not ignore_costs or not core.has_costs() or core.has_pruner():
            return core
        options, primary, secondary, bounds, _, colors, helpers = self._encoding.arguments()
        return of_options(options, primary, secondary, bounds, None, colors, helpers).core

    def solve(
        self, *, proof: OptionalPath = None, formula: OptionalPath = None, **search: Unpack[Search]
    ) -> list[Any] | None:
        """Some solution, or None if there is none.

        Args:
            proof: A file for a proof of the answer, which the program VeriPB checks.
            formula: A file for the OPB formula that the proof refers to.
        """
        with self._search(search) as settings:
            settings.prove(proof, formula)
            solution = self._encoding.core.solve(settings)
        return None if solution is None else self._encoding.options.at(solution)

    def solutions(
        self,
        limit: int | None = None,
        *,
        distinct: bool = False,
        ignore_costs: bool = False,
        **search: Unpack[Search],
    ) -> Iterator[list[Any]]:
        """Every solution, or `limit` of them, found as they are asked for.

        With `distinct`, it gives one of each class, as `count` counts them. A timeout counts from
        the first request.
        """
        most = 2**64 - 1 if limit is None else whole(limit, "limit=")
        heeding("solutions()", search, *Search.__optional_keys__ - {"progress"})
        settings = check(search, self._encoding.options.positions)
        return self._core(distinct, ignore_costs).solutions(
            settings, self._encoding.options.all, most, distinct
        )

    def count(
        self, *, distinct: bool = False, ignore_costs: bool = False, **search: Unpack[Search]
    ) -> int:
        """The exact number of solutions, or with `distinct`, of their classes under symmetry.

        Only symmetries that keep the costs are used, unless you say `ignore_costs`.
        """
        with self._search(search) as settings:
            return self._core(distinct, ignore_costs).count(settings, distinct)

    def count_by_option(self, **search: Unpack[Search]) -> dict[Any, int]:
        """For each option, the number of solutions that contain it."""
        with self._search(search) as settings:
            return dict(zip(self.options, self._encoding.core.option_counts(settings), strict=True))

    def count_by_cost(self, **search: Unpack[Search]) -> dict[Cost, int]:
        """For each total cost, ascending, the number of solutions that have it."""
        with self._search(search) as settings:
            counts = self._encoding.core.count_by(settings, False)
        return {self._encoding.unit.cost(units): count for units, count in counts}

    def count_by_size(self, **search: Unpack[Search]) -> dict[int, int]:
        """For each number of options, ascending, the number of solutions that have it."""
        with self._search(search) as settings:
            return dict(self._encoding.core.count_by(settings, True))

    def best(
        self,
        k: int = 1,
        *,
        gap: float = 0.0,
        start: Iterable[Hashable] = (),
        near: Iterable[Hashable] = (),
        on_better: Callable[[Best], object] | None = None,
        proof: OptionalPath = None,
        formula: OptionalPath = None,
        **search: Unpack[Search],
    ) -> Best | None:
        """The cheapest solution, or None if there is no solution.

        Args:
            k: Also finds the next cheapest, up to this many in all.
            gap: Stops once the cost is provably this close to the least, such as 0.01 for 1%.
            start: A solution to improve on.
            near: Of equally cheap solutions, prefers those that keep the most of these options.
            on_better: Is called with each cheaper solution as it is found.
            proof: A file for a proof of the least cost. See `solve`, also for `formula`.

        Raises:
            LimitReached: Its `partial` is the unproven `Best` so far, or None.
        """
        if not 0 <= gap <= 1:
            raise ValueError(f"gap= must be a share from 0 to 1, such as 0.01, and not {gap!r}")
        options, cost_of = self._encoding.options, self._encoding.unit.cost
        wanted, first = (whole(k, "k=", 1, MOST_CHEAPEST), gap), options.positions("start", start)
        if first and (fault := self._why_not(first)):
            raise ValueError(f"start= is no solution: {fault}")
        plans = first, options.positions("near", near)
        if not (self._encoding.core.has_costs() or plans[1]):
            warn("the problem has no costs, so every solution is a cheapest one")

        def tell(positions: list[int], cost: int, bound: int) -> None:
            if on_better:
                on_better(Best(options.at(positions), cost_of(cost), cost_of(bound), bound == cost))

        with self._search(search) as settings:
            settings.prove(proof, formula)
            found, bound, limit = self._encoding.core.best(
                settings, wanted, plans, on_better and tell
            )
        solutions = [(options.at(positions), cost_of(cost)) for positions, cost in found]
        best = None
        if solutions and bound is not None:
            best = Best(*solutions[0], cost_of(bound), limit is None, solutions[1:])
        if limit not in (None, "gap"):
            raise LimitReached(str(limit), best)
        return best

    def sample(self, n: int = 1, **search: Unpack[Search]) -> list[list[Any]]:
        """`n` independent, uniformly random solutions, or none if the problem has none."""
        with self._search(search, random=True) as settings:
            samples = self._encoding.core.sample(settings, whole(n, "n="))
        return [self._encoding.options.at(sample) for sample in samples]

    def random_solution(self, **search: Unpack[Search]) -> list[Any] | None:
        """A solution that differs from seed to seed, or None if there is none.

        It takes about as long as `solve`, but unlike those of `sample`, some are likelier.
        """
        with self._search(search, random=True) as settings:
            solution = self._encoding.core.random_solution(settings)
        return None if solution is None else self._encoding.options.at(solution)

    def hint(self, **search: Unpack[Search]) -> Hint | None:
        """The next option that `assume=` forces, and why.

        It is None if there is no solution, or if no further option is in every solution.
        """
        items, options = self._encoding.items, self._encoding.options
        with self._search(search) as settings:
            found = self._encoding.core.hint(settings)
        if found is None:
            return None
        rivals = {
            options[rival]: Removal(
                reason, None if item is None else items[item], None if by is None else options[by]
            )
            for rival, reason, item, by in found[2]
        }
        return Hint(options[found[0]], items[found[1]], rivals)

    def estimate(self, probes: int = 20_000, **search: Unpack[Search]) -> Estimate:
        """Estimates the size of a full search from so many random paths."""
        with self._search(search) as settings:
            spreads, exact, reliable = self._encoding.core.estimate(
                settings, whole(probes, "probes=", 1)
            )
        nodes, solutions, seconds, count_seconds = (Spread(*spread) for spread in spreads)
        return Estimate(nodes, solutions, seconds, exact, reliable, count_seconds)

    def check(self, **search: Unpack[Search]) -> Report:
        """Says whether there is a solution, why not, and what looks wrong in the problem.

        It searches for at most `timeout` seconds, 5 by default, and then reports what it knows.
        """
        if "assume" in search or "forbid" in search:
            raise ValueError("check looks at the whole problem; use conflicting_assumptions")
        heeding("check()", search, "timeout")
        items, options = self._encoding.items, self._encoding.options
        with self._search({"timeout": 5, **search}) as settings:
            findings, explanation = _native.check(self._encoding.core, settings, items, options.all)
        found = json.loads(findings)
        for key in "conflict", "contested", "unused":
            found[key] = [items[number] for number in found[key]]
        found["weights"] = {items[number]: weight for number, weight in found["weights"]}
        found["unusable"] = options.at(found["unusable"])
        found["duplicates"] = [options.at(group) for group in found["duplicates"]]
        return Report(**found, explanation=explanation.rstrip())

    def conflicting_assumptions(self, **search: Unpack[Search]) -> list[Any] | None:
        """A minimal part of `assume=` and `forbid=` that leaves no solution, the assumed first.

        It is None if there is a solution, and empty if there is none even without them.
        """
        core, left = self._encoding.core, countdown(search)
        with self._search(search) as settings:
            assumed = core.conflict(settings)
            if assumed is None:
                return None

            def is_solvable(forbidden: list[int]) -> bool:
                trial = replace(settings, assume=assumed, forbid=forbidden, timeout=left())
                return core.solve(trial) is not None

            forbidden = _needed(sorted(set(settings.forbid)), is_solvable)
        return self._encoding.options.at(dict.fromkeys(assumed + forbidden))

    def minimal_clues(self, clues: Iterable[Hashable], **search: Unpack[Search]) -> list[Any]:
        """A part of these options that only one solution has, and of which none can be spared.

        It tries to drop them in their order, or with `seed=` in a random one.

        Raises:
            ValueError: All of them together do not have exactly one solution.
        """
        positions = self._encoding.options.positions("clues", clues)
        kept = self._minimal_clues(positions, search)
        return self._encoding.options.at(positions[at] for at in kept)

    def _minimal_clues(self, clues: Sequence[int | _native.Clue], search: Search) -> list[int]:
        order = list(range(len(clues)))
        with self._search(search) as settings:
            if search.get("seed") is not None:
                Random(settings.seed).shuffle(order)
            kept = self._encoding.core.minimal_clues(settings, [clues[at] for at in order])
        if kept is None:
            raise ValueError("all the clues together must have exactly one solution")
        return sorted(order[at] for at in kept)

    def diagram(self, *, ordered: bool = False, **search: Unpack[Search]) -> Diagram:
        """All solutions as a ZDD. With `ordered`, the options ascend along every path."""
        options = self._encoding.options
        with self._search(search) as settings:
            zdd = self._encoding.core.diagram(settings, ordered)
        given = {"assume": options.at(settings.assume), "forbid": options.at(settings.forbid)}
        return Diagram(zdd, self, {"ordered": ordered, "memory": search.get("memory"), **given})

    def group(self, *, ignore_costs: bool = False, **search: Unpack[Search]) -> Group:
        """The symmetries of the problem that keep its costs, and what is assumed or forbidden."""
        items, options = self._encoding.items, self._encoding.options
        with self._search(search) as settings:
            order, moves, orbits, complete = self._encoding.core.group(settings, ignore_costs)
        generators = [
            Symmetry(
                {options[source]: options[image] for source, image in moved_options},
                {items[source]: items[image] for source, image in moved_items},
            )
            for moved_options, moved_items in moves
        ]
        return Group(order, generators, [options.at(orbit) for orbit in orbits], complete)

    def simplify(self) -> Simplified:
        """Takes out forced options, impossible options and redundant items, without searching."""
        options = self._encoding.options
        core, kept, forced, cost, complete = self._encoding.core.simplify()
        smaller = replace(self._encoding, core=core, options=Names("option", options.at(kept)))
        return Simplified(
            Problem._of(smaller), options.at(forced), smaller.unit.cost(cost), complete
        )

    def trace(self, **search: Unpack[Search]) -> Iterator[Step]:
        """The steps of a depth-first search through all solutions, made as they are asked for."""
        heeding("trace()", search, *Search.__optional_keys__ - {"progress"})
        items, options = self._encoding.items, self._encoding.options
        steps = self._encoding.core.trace(check(search, options.positions))
        return (
            Step(
                kind,
                None if item is None else items[item],
                None if option is None else options[option],
                options.at(others),
                forced,
            )
            for kind, item, option, others, forced in steps
        )

    def compare(
        self,
        heuristics: Iterable[str] | None = None,
        engines: Iterable[str] | None = None,
        *,
        seeds: int = 1,
        find: bool = False,
        **search: Unpack[Search],
    ) -> Comparison:
        """A `Comparison` of heuristics on this problem."""
        return Comparison({"problem": self}, heuristics, engines, seeds=seeds, find=find, **search)


def _needed(culprits: list[int], is_solvable: Callable[[list[int]], bool]) -> list[int]:
    """A minimal part of the culprits that leaves no solution. It drops ever shorter runs."""
    length = len(culprits)
    while length:
        start = 0
        while start < len(culprits):
            rest = culprits[:start] + culprits[start + length :]
            if is_solvable(rest):
                start += length
            else:
                culprits = rest
        length //= 2
    return culprits
