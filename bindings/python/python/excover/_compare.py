"""Compares heuristics over problems and seeds."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import whole
from ._inputs import listed
from ._picture import Picture
from ._search import Search, check, heeding, showing

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._model import Model
    from ._problem import Problem


@dataclass(frozen=True)
class Run:
    """One heuristic on one engine, on one problem with one seed."""

    heuristic: str
    engine: str
    status: str
    """One of "finished", "unfinished" and "unfit"."""
    solutions: int
    nodes: int
    seconds: float
    instance: str = "problem"
    seed: int = 0
    shuffled: bool = False
    dead_ends: int | None = None

    @property
    def finished(self) -> bool:
        return self.status == "finished"


class Comparison:
    """The runs of some heuristics. It prints as a table, and a notebook draws its plots."""

    runs: list[Run]
    table: str
    svg: str
    _report: dict[str, Any] | None = None

    def __init__(
        self,
        problems: Mapping[Any, Problem | Model] | str | Iterable[str],
        heuristics: Iterable[str] | None = None,
        engines: Iterable[str] | None = None,
        *,
        seeds: int = 1,
        find: bool = False,
        baseline: str | None = None,
        results: str | os.PathLike[str] | None = None,
        **search: Unpack[Search],
    ) -> None:
        """Counts each problem's solutions with each heuristic, on one thread.

        A run stops after `timeout` seconds, 2 by default, or after `max_nodes`.

        Args:
            problems: Problems by name, or built-in ones such as "all", "queens" or "queens-12".
            heuristics: By default, all.
            engines: By default, all for one problem with one seed, and otherwise "auto".
            seeds: The runs for each problem. All but the first shuffle its items and options.
            find: Looks for one solution in place of counting all.
            baseline: The heuristic that the ratios refer to. By default, the first.
            results: A file that keeps the runs, from which an interrupted comparison goes on.
        """
        heeding(
            "a comparison", search, "timeout", "max_nodes", "seed", "assume", "forbid", "progress"
        )
        search = {"timeout": 2, **search}
        if isinstance(problems, Mapping):
            encodings = [(str(name), _encoding(name, it)) for name, it in problems.items()]
            cores = [(name, encoding.core) for name, encoding in encodings]
        else:
            names = [problems] if isinstance(problems, str) else listed("problems", problems)
            if not all(isinstance(name, str) for name in names):
                raise ValueError("give the problems in a dictionary, by name")
            encodings, cores = [], [it for name in names for it in _native.family(name)]
        heuristics = None if heuristics is None else listed("heuristics", heuristics)
        engines = None if engines is None else listed("engines", engines)
        if heuristics == [] or engines == []:
            raise ValueError("there are no heuristics or engines to compare")
        if not cores:
            raise ValueError("there are no problems to compare")
        is_single = len(encodings) == 1
        settings = check(search, encodings[0][1].options.positions) if is_single else check(search)
        design = {
            "heuristics": heuristics,
            "engines": engines,
            "seeds": whole(seeds, "seeds=", 1, 10**6),
            "find": bool(find),
            "baseline": baseline,
            "results": None if results is None else os.fspath(results),
        }
        with showing(settings, search):
            text, self.table = _native.compare(settings, cores, design)
        self._report = report = json.loads(text)
        self.runs = [_run(run) for run in report["runs"]]
        self.svg = self.plot().svg or ""

    def _part(self, name: str) -> Any:
        if self._report is None:
            raise ValueError("this comparison is from excover 0.1, which kept only its runs")
        return self._report[name]

    @property
    def records(self) -> list[dict[str, Any]]:
        """A dictionary for each run, as `pandas.DataFrame` takes them."""
        return [asdict(run) | {"finished": run.finished} for run in self.runs]

    @property
    def summary(self) -> list[dict[str, Any]]:
        """A record for each heuristic: its runs, and for both nodes and seconds its shifted
        geometric mean, its wins, and its ratio to the baseline with a 95% interval."""
        return [
            {key: row[key] for key in ("name", "heuristic", "engine", "runs", "finished")}
            | _flat("nodes", row["nodes"])
            | _flat("seconds", row["seconds"])
            for row in self._part("summary")["rows"]
        ]

    @property
    def counts_agree(self) -> bool:
        """Whether all finished runs of each problem counted the same."""
        return bool(self._part("counts_agree"))

    def plot(
        self, *plots: str, measure: str = "time", versus: str | None = None, title: str = ""
    ) -> Picture:
        """Draws "cactus", "profile" or "scatter" plots of "time" or "nodes", side by side.

        The scatter plot sets the heuristic `versus` against the baseline.
        """
        runs, rows = json.dumps(self._part("runs")), (self._part("summary")["baseline"], versus)
        return Picture("<Plots, as SVG in .svg>", _native.plot(runs, plots, measure, rows, title))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Comparison) and self.runs == other.runs

    def __repr__(self) -> str:
        return self.table

    def _repr_svg_(self) -> str:
        return self.svg


def _run(found: dict[str, Any]) -> Run:
    values = {it.name: found[it.name] for it in fields(Run)}
    values["solutions"] = int(values["solutions"])
    return Run(**values)


def _encoding(name: object, problem: Any) -> Any:
    compiled = problem.problem() if callable(getattr(problem, "problem", None)) else problem
    if not hasattr(compiled, "_encoding"):
        raise ValueError(f"{name!r} must be a Problem or a Model, and not {problem!r}")
    return compiled._encoding


def _flat(measure: str, score: dict[str, Any]) -> dict[str, Any]:
    ratio = score["ratio"] or {}
    low, high = ratio.get("interval") or (None, None)
    columns = {"mean": score["mean"], "wins": score["wins"], "ratio": ratio.get("value")}
    columns |= {"low": low, "high": high, "verdict": ratio.get("verdict")}
    return {f"{measure}_{key}": value for key, value in columns.items()}
