"""All solutions of a problem as a decision diagram."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import whole
from ._results import Best
from ._search import seed_or_random

if TYPE_CHECKING:
    from ._problem import Problem


class Diagram:
    """A zero-suppressed decision diagram (ZDD), which `Problem.diagram` makes.

    It answers in time that depends on its own size, however many solutions it holds. A pickle
    holds the problem, and loading it builds the diagram again.
    """

    def __init__(self, zdd: _native.Diagram, problem: Problem, keywords: dict[str, Any]) -> None:
        self._zdd = zdd
        self._problem = problem
        self._keywords = keywords
        self._options = problem._encoding.options

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self._problem, self._keywords)

    def __repr__(self) -> str:
        return f"<Diagram with {self.nodes} nodes>"

    @property
    def nodes(self) -> int:
        """The number of its nodes, without the two terminals."""
        return self._zdd.nodes()

    def count(self) -> int:
        """The number of solutions."""
        return self._zdd.count()

    def count_by_option(self) -> dict[Any, int]:
        """For each option, the number of solutions that contain it."""
        return dict(zip(self._options.all, self._zdd.option_counts(), strict=True))

    def best(self) -> Best | None:
        """The cheapest solution, or None if there is no solution."""
        found = self._zdd.cheapest()
        if found is None:
            return None
        cost = self._problem._encoding.unit.cost(found[1])
        return Best(self._options.at(found[0]), cost, cost, True)

    def sample(self, n: int = 1, *, seed: int | None = None) -> list[list[Any]]:
        """`n` independent, uniformly random solutions, or none if the problem has none."""
        samples = self._zdd.sample(whole(n, "n="), seed_or_random(seed))
        return [self._options.at(sample) for sample in samples]

    def given(self, assume: Iterable[Hashable] = (), forbid: Iterable[Hashable] = ()) -> Diagram:
        """The diagram of the solutions with all assumed options and no forbidden one."""
        assumed = self._options.positions("assume", assume)
        forbidden = self._options.positions("forbid", forbid)
        keywords = dict(self._keywords)
        keywords["assume"] = keywords["assume"] + self._options.at(assumed)
        keywords["forbid"] = keywords["forbid"] + self._options.at(forbidden)
        return Diagram(self._zdd.given(assumed, forbidden), self._problem, keywords)

    def write(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Saves it as "knuth", "graphillion" or "dot". Variable k + 1 is the option at position k.

        The default is "dot" for a path that ends in .dot or .gv, and else "knuth". Graphillion
        needs a diagram that was made with `ordered=True`.
        """
        default = "dot" if Path(path).suffix.lower() in (".dot", ".gv") else "knuth"
        self._zdd.write(Path(path), format or default, [str(it) for it in self._options.all])


def _rebuild(problem: Problem, keywords: dict[str, Any]) -> Diagram:
    return problem.diagram(**keywords)
