"""The keywords that every query takes."""

from __future__ import annotations

import json
import numbers
import os
import sys
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import SystemRandom
from typing import Any, TypedDict

from ._costs import WHOLE, Cost, Unit
from ._errors import whole
from ._inputs import is_bool, warn

OptionalPath = str | os.PathLike[str] | None


@dataclass(frozen=True)
class Progress:
    """How far a long query has come. `cost` and `bound` are those of `Problem.best`."""

    fraction: float
    solutions: int
    nodes: int
    seconds: float
    cost: Cost | None
    bound: Cost | None

    def __str__(self) -> str:
        start = f"{self.fraction:.1%} after {self.seconds:.0f} s, {self.nodes:,} nodes"
        if self.bound is not None:
            return f"{start}, cost {self.cost}, bound {self.bound}"
        bits = self.solutions.bit_length()
        return f"{start}, {f'{self.solutions:,}' if bits < 64 else f'over 2^{bits - 1}'} solutions"


class Search(TypedDict, total=False):
    """The keywords that every query takes."""

    timeout: float | None
    """Raises `LimitReached` after this many seconds."""
    max_nodes: int | None
    """Raises `LimitReached` after this many nodes, which is the same place in every run."""
    threads: int
    """How many threads search. The default is 1, and 0 is every core."""
    seed: int | None
    """Makes everything random repeatable."""
    assume: Iterable[Hashable]
    """Considers only solutions with these options, given by name or as a mask of True and False."""
    forbid: Iterable[Hashable]
    """Considers only solutions without these options."""
    heuristic: str | None
    """Runs a depth-first search with this heuristic alone, such as "mrv" or "failure-rate"."""
    engine: str
    """One of "auto", "links", "bits" and "cells"."""
    strategy: str
    """Runs one search method alone, such as "learning" or "local-search"."""
    memo: bool | None
    """Whether a count remembers subproblems. By default it does where that pays."""
    symmetry: bool | None
    """Whether a search skips symmetric branches. By default it does where that pays."""
    memory: int | None
    """The most bytes for tables, nogoods and the solutions that a query holds."""
    checkpoint: str | os.PathLike[str] | None
    """A file in which `count` or `best` saves its state, and from which it resumes."""
    checkpoint_every: float | None
    """The seconds between two saves. The default is 60."""
    progress: bool | Callable[[Progress], object]
    """True shows a line of progress on stderr. A function is called ten times a second."""


@dataclass
class Settings:
    """Checked keywords, in the form that the native module reads."""

    timeout: float | None
    seed: int
    others: dict[str, Any]
    """The rest of the library's own settings."""
    assume: list[int]
    forbid: list[int]
    checkpoint: str | None
    checkpoint_every: float
    progress: Callable[..., object] | None = None
    proof: str | None = None
    formula: str | None = None

    def prove(self, proof: OptionalPath, formula: OptionalPath) -> None:
        self.proof, self.formula = (
            None if path is None else os.fspath(path) for path in (proof, formula)
        )
        paths = [it for it in (self.proof, self.formula, self.checkpoint) if it is not None]
        if len(set(map(os.path.realpath, paths))) < len(paths):
            raise ValueError("proof=, formula= and checkpoint= must be different files")

    @property
    def json(self) -> str:
        timeout = self.timeout and min(self.timeout, sys.float_info.max)
        return json.dumps({**self.others, "timeout": timeout, "seed": self.seed})


def _no_options(keyword: str, names: Iterable[Hashable]) -> list[int]:
    raise ValueError(f"{keyword}= is for a Problem, whose options have names")


def seed_or_random(seed: int | None) -> int:
    return SystemRandom().getrandbits(64) if seed is None else whole(seed, "seed=", most=2**64 - 1)


def check(
    search: Search,
    positions: Callable[[str, Iterable[Hashable]], list[int]] = _no_options,
    *,
    random: bool = False,
) -> Settings:
    """Without a seed, a `random` query gives another result each time."""
    for keyword in search.keys() - Search.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {keyword!r}")

    def number(keyword: str) -> int | None:
        value = search.get(keyword)
        return None if value is None else whole(value, f"{keyword}=", most=sys.maxsize)

    def seconds(keyword: str) -> float | None:
        value = search.get(keyword)
        if value is None:
            return None
        if not (isinstance(value, numbers.Real) and float(value) >= 0):
            raise ValueError(
                f"{keyword}= must be a number of seconds, 0 or more, and not {value!r}"
            )
        return float(value)

    def name(keyword: str) -> str | None:
        value = search.get(keyword)
        if value is not None and not isinstance(value, str):
            raise ValueError(f"{keyword}= must be a name, and not {value!r}")
        return value

    def switch(keyword: str) -> str | None:
        value = search.get(keyword)
        return ("on" if value else "off") if is_bool(value) else name(keyword)

    seed, threads = search.get("seed"), number("threads")
    checkpoint, every = search.get("checkpoint"), seconds("checkpoint_every")
    if checkpoint is None and every is not None:
        raise ValueError("checkpoint_every= needs checkpoint=")
    others = {
        "threads": 1 if threads is None else threads,
        **{keyword: number(keyword) for keyword in ("max_nodes", "memory")},
        **{keyword: name(keyword) for keyword in ("heuristic", "engine", "strategy")},
        **{keyword: switch(keyword) for keyword in ("memo", "symmetry")},
    }
    return Settings(
        timeout=seconds("timeout"),
        seed=0 if seed is None and not random else seed_or_random(seed),
        others=others,
        assume=positions("assume", search["assume"]) if "assume" in search else [],
        forbid=positions("forbid", search["forbid"]) if "forbid" in search else [],
        checkpoint=None if checkpoint is None else os.fspath(checkpoint),
        checkpoint_every=60 if every is None else every,
    )


def countdown(search: Search) -> Callable[[], float | None]:
    """Tells what is left of the timeout, for a query that takes several searches."""
    timeout, started = search.get("timeout"), time.monotonic()
    if not isinstance(timeout, numbers.Real) or not timeout > 0:
        return lambda: timeout
    return lambda: max(timeout - (time.monotonic() - started), 0)


def heeding(query: str, search: Search, *keywords: str) -> None:
    """Warns of the keywords of `Search` that are given, but are not among those of this query."""
    for keyword, value in search.items():
        if keyword in Search.__optional_keys__ and keyword not in keywords and value is not None:
            warn(f"{keyword}= has no effect on {query}")


@contextmanager
def showing(settings: Settings, search: Search, unit: Unit = WHOLE) -> Iterator[Settings]:
    """Shows progress as `progress=` asks. A carriage return works in notebooks too."""
    wanted, width = search.get("progress", False), 0

    def write(line: object) -> None:
        nonlocal width
        width = max(width, len(str(line)))
        print(f"\r{line!s:{width}}", end="", file=sys.stderr, flush=True)

    def show(
        fraction: float, solutions: int, nodes: int, seconds: float, *ends: int | None
    ) -> None:
        cost, bound = (None if end is None else unit.cost(end) for end in ends)
        now = Progress(fraction, solutions, nodes, seconds, cost, bound)
        (wanted if callable(wanted) else write)(now)

    if wanted:
        settings.progress = show
    try:
        yield settings
    finally:
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)
