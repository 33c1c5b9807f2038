"""What the queries return."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

# Pickles of version 0.1 look for these two here.
from ._compare import Comparison, Run  # noqa: F401
from ._costs import Cost

if TYPE_CHECKING:
    from ._problem import Problem


@dataclass(frozen=True)
class Best:
    """The cheapest solution that was found. No solution costs less than `bound`."""

    options: Any
    """The names of its options, or for a `Model`, the value of each variable."""
    cost: Cost
    bound: Cost
    proven: bool
    others: list[tuple[Any, Cost]] = field(default_factory=list)
    """With `k=`, the next cheapest solutions, each with its cost."""

    @property
    def gap(self) -> float:
        """How far the bound is below the cost, as a share of the larger of the two."""
        cost, bound = Fraction(self.cost), Fraction(self.bound)
        return float((cost - bound) / (max(abs(cost), abs(bound)) or 1))


class Spread(NamedTuple):
    """An estimate, between the ends of its likely range."""

    low: float
    mean: float
    high: float


@dataclass(frozen=True)
class Estimate:
    """The size of a full search on one thread, without the memo."""

    nodes: Spread
    solutions: Spread
    seconds: Spread
    exact: bool
    reliable: bool = False
    """Whether the range for the solutions can be trusted."""
    count_seconds: Spread | None = None
    """The time that `count` takes with all its methods. The memo may make it far less."""


@dataclass(frozen=True, repr=False)
class Report:
    """What `Problem.check` found. Printing it gives the explanation in words."""

    solvable: bool | None
    """None if the time ran out first."""
    complete: bool
    """Whether the time sufficed to find every unusable option, or a minimal conflict."""
    conflict: list[Hashable]
    """Primary items that cannot be covered together."""
    contested: list[Hashable]
    """The other items that those compete for."""
    weights: dict[Hashable, int]
    """An argument that there is no solution: a colouring modulo `modulus`, or without one, items
    that need more (positive) than others can give (negative)."""
    modulus: int | None
    unused: list[Hashable]
    """Optional items that no option has."""
    unusable: list[Any]
    """Options that are in no solution."""
    duplicates: list[list[Any]]
    """Groups of options with the same items and colours."""
    explanation: str

    def __repr__(self) -> str:
        return self.explanation


REMOVALS = {
    "forbidden": "is forbidden",
    "clashes": "clashes on {item!r}",
    "blocks": "would leave {item!r} too few options",
    "leads_to": "would force moves that leave {item!r} too few options",
    "search": "is in no solution, as a search shows",
}


@dataclass(frozen=True)
class Removal:
    """Why an option is ruled out. `str` gives it in words."""

    reason: str
    """From the simplest: "forbidden", "clashes", "blocks", "leads_to" or "search"."""
    item: Any = None
    """The item that has no room for it, or that it would leave too few options."""
    option: Any = None
    """The assumed option that it clashes with."""

    def __str__(self) -> str:
        words = REMOVALS[self.reason].format(item=self.item)
        return words if self.option is None else f"{words} with {self.option!r}"


@dataclass(frozen=True)
class Hint:
    """An option that every solution has, and why. `str` gives it in words."""

    option: Any
    item: Any
    """The item that cannot do without it."""
    rivals: dict[Any, Removal]
    """The other options of that item that are ruled out."""

    def __str__(self) -> str:
        reasons = "".join(f"\n  {rival!r} {why}" for rival, why in self.rivals.items())
        return f"{self.item!r} needs {self.option!r}{reasons}"


@dataclass(frozen=True)
class Symmetry:
    """A permutation that turns solutions into solutions. It lists only what it moves."""

    options: dict[Any, Any]
    items: dict[Any, Any]

    def __call__(self, solution: Iterable[Hashable]) -> list[Any]:
        """The images of these options."""
        return [self.options.get(option, option) for option in solution]


@dataclass(frozen=True)
class Group:
    """The symmetries of a problem."""

    order: int
    generators: list[Symmetry]
    orbits: list[list[Any]]
    """The classes of options that the group turns into each other."""
    complete: bool
    """False if the search for symmetries gave up, so that there may be more."""


@dataclass(frozen=True)
class Simplified:
    """A smaller problem with as many solutions. Its options and items keep their names."""

    problem: Problem
    forced: list[Any]
    """The options that were taken out because every solution has them."""
    forced_cost: Cost
    complete: bool
    """False if the bound on work ended it early. The result is right either way."""

    def restore(self, solution: Iterable[Hashable]) -> list[Any]:
        """The solution of the original problem that one of the smaller problem stands for."""
        return [*self.forced, *solution]


@dataclass(frozen=True)
class Step:
    """One step of `Problem.trace`."""

    kind: str
    """ "branch" chooses `item`, and will try its `options`. "take" takes `option`, which rules out
    `options`. "skip" goes on without `options`. At a "dead_end", `item` has too few options left.
    At a "solution", the options that are taken are one. "undo" takes back the latest "take" or
    "skip" that stands, and restores `options`."""
    item: Any = None
    option: Any = None
    options: list[Any] = field(default_factory=list)
    forced: bool = False
    """Whether an item had no other choice than the option that is taken."""
