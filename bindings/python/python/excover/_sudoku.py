"""Sudoku, in one call. A cell is (row, column), both counted from 1."""

from __future__ import annotations

import json
import math
import re
import sys
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar

from . import _native
from ._errors import whole
from ._inputs import is_missing, listed, warn
from ._search import Search, check, heeding, showing

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")
Cell = tuple[int, int]
FLAGS = "diagonal", "windows", "anti_knight", "anti_king", "non_consecutive", "samurai"


class Variant(TypedDict, total=False):
    """The rules of a Sudoku, besides the usual ones."""

    boxes: tuple[int, int] | str | None
    """The rows and columns of a box, such as (2, 3) or "2x3". One row makes a Latin square."""
    jigsaw: str | Iterable[Iterable[Hashable]] | None
    """Irregular regions in place of the boxes: a label for each cell, as text or in rows."""
    diagonal: bool
    """Each long diagonal holds every digit."""
    windows: bool
    """It is a Hyper Sudoku."""
    anti_knight: bool
    """Cells that are a knight's move apart hold different digits."""
    anti_king: bool
    """Cells that touch, even at a corner, hold different digits."""
    non_consecutive: bool
    """The digits of cells that share an edge do not differ by one."""
    samurai: bool
    """Five grids overlap, in a square of 21 rows."""
    thermometers: Iterable[Iterable[Cell]]
    """The cells along which the digits rise, each from its bulb."""
    cages: Iterable[tuple[int, Iterable[Cell]]]
    """For Killer Sudoku, each cage's sum and its cells."""


class _Making(Variant, Search, total=False):
    pass


class Sudoku:
    """A grid, with its rules. It prints with its boxes, and draws itself in a notebook."""

    def __init__(
        self, puzzle: str | Iterable[Iterable[int | None]], **variant: Unpack[Variant]
    ) -> None:
        """Reads text in any form that the command reads, or rows with 0 or None for a blank.

        The keywords are those of `Variant`.
        """
        for keyword in variant.keys() - Variant.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {keyword!r}")
        text = puzzle if isinstance(puzzle, str) else _as_text(puzzle)
        source = text, not isinstance(puzzle, str), (None, *_rules(variant))
        self.__setstate__({"version": 1, "source": source, "solution": None})
        for remark in self._grid.warnings:
            warn(remark)

    def __getstate__(self) -> dict[str, Any]:
        return self._state

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] > 1:
            raise ValueError("the Sudoku was pickled by a later version of excover")
        self._state, grid = state, _native.Sudoku(*state["source"])
        self._grid: _native.Sudoku = grid.filled(state["solution"]) if state["solution"] else grid

    def _solved(self, cells: bytes) -> Sudoku:
        solved = Sudoku.__new__(Sudoku)
        solved._state, solved._grid = {**self._state, "solution": cells}, self._grid.filled(cells)
        return solved

    @property
    def rows(self) -> list[list[int]]:
        """The digits, from 1, with 0 for a blank."""
        return _square(self._grid.cells())

    @property
    def line(self) -> str:
        """The grid on one line."""
        return self._grid.draw("line").strip()

    @property
    def rules(self) -> list[str]:
        """Its rules besides the usual ones, as the words that may follow a puzzle's text."""
        return self._grid.rules()

    @property
    def cages(self) -> list[tuple[int, list[Cell]]]:
        """The cages of a Killer Sudoku."""
        return self._grid.cages()

    @property
    def difficulty(self) -> str:
        """How hard the puzzle is for a person: "easy", "medium", "hard" or "expert"."""
        return self._grid.difficulty()

    def __repr__(self) -> str:
        return self._grid.draw("pretty").rstrip()

    def _repr_svg_(self) -> str:
        return self._grid.draw("svg")


class SudokuStep:
    """One deduction. It prints as a sentence, and a notebook draws it with its candidates."""

    def __init__(self, step: _native.SudokuStep) -> None:
        found = json.loads(step.json())
        self._step = step
        self.technique: str = found["technique"]
        self.difficulty: str = found["difficulty"]
        self.text: str = found["text"]
        self.cells: list[Cell] = [(r, c) for r, c in found["cells"]]
        """The cells that the deduction rests on."""
        self.placed: list[tuple[int, int, int]] = [(r, c, d) for r, c, d in found["placed"]]
        """The row, column and digit of what it places."""
        self.removed: list[tuple[int, int, int]] = [(r, c, d) for r, c, d in found["removed"]]
        """Those of the candidates that it removes."""

    @cached_property
    def svg(self) -> str:
        return self._step.svg()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "svg": self.svg, "_step": None}

    def __repr__(self) -> str:
        return f"{self.technique}: {self.text}"

    def _repr_svg_(self) -> str:
        return self.svg


Puzzle = Sudoku | str | Iterable[Iterable[int | None]]


def _square(cells: Sequence[T]) -> list[list[T]]:
    width = math.isqrt(len(cells))
    return [list(cells[start : start + width]) for start in range(0, len(cells), width)]


def _pair(value: Any, what: str, least: int = 0) -> tuple[int, int]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise ValueError(f"{what} must be two numbers, and not {value!r}")
    return whole(value[0], what, least, 2**16), whole(value[1], what, least, 2**16)


def _joined(cells: Iterable[Cell]) -> str:
    checked = (_pair(cell, "a cell's row and column", 1) for cell in cells)
    return "+".join(f"r{row}c{column}" for row, column in checked)


def _rules(variant: Variant) -> tuple[tuple[int, int] | None, list[str]]:
    """The shape of a box, and the other rules as words."""
    words = [flag.replace("_", "-") for flag in FLAGS if variant.get(flag)]
    boxes, layout = variant.get("boxes"), variant.get("jigsaw")
    if isinstance(boxes, str) and (sides := re.fullmatch(r"(\d+)x(\d+)", boxes)):
        boxes = int(sides[1]), int(sides[2])
    if layout is not None:
        if not isinstance(layout, str):
            labels: dict[Hashable, int] = {}
            cells = (cell for row in listed("jigsaw", layout) for cell in row)
            layout = ",".join(str(labels.setdefault(cell, len(labels))) for cell in cells)
        words.append(f"jigsaw={','.join(layout.split())}")
    words += [f"thermo={_joined(cells)}" for cells in variant.get("thermometers", ())]
    for total, cage in variant.get("cages", ()):
        words.append(f"{whole(total, 'the sum of a cage', most=2**32 - 1)}={_joined(cage)}")
    return None if boxes is None else _pair(boxes, "boxes="), words


def _as_text(puzzle: Iterable[Iterable[int | None]]) -> str:
    try:
        rows = [list(row) for row in (puzzle.to_numpy() if hasattr(puzzle, "to_numpy") else puzzle)]
    except TypeError:
        raise ValueError("a Sudoku is text, or a list of rows of numbers") from None
    lines = []
    for at, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise ValueError(f"row {at} has {len(row)} cells, but there are {len(rows)} rows")
        cells = (0 if cell is None or is_missing(cell) else cell or 0 for cell in row)
        digits = (whole(cell, f"a cell of row {at}", most=len(rows)) for cell in cells)
        lines.append(" ".join(str(digit or ".") for digit in digits))
    return "\n".join(lines)


def _read(puzzle: Puzzle) -> Sudoku:
    return puzzle if isinstance(puzzle, Sudoku) else Sudoku(puzzle)


def sudoku(puzzle: Puzzle, **search: Unpack[Search]) -> Sudoku | None:
    """A solution, or None. For other rules than the usual ones, pass a `Sudoku`."""
    puzzle = _read(puzzle)
    with showing(check(search), search) as settings:
        cells = puzzle._grid.solve(settings)
    return None if cells is None else puzzle._solved(cells)


def count_sudokus(puzzle: Puzzle, **search: Unpack[Search]) -> int:
    """The number of the puzzle's solutions."""
    with showing(check(search), search) as settings:
        return _read(puzzle)._grid.count(settings)


def _steps(puzzle: Puzzle, most: int, search: Search) -> list[SudokuStep]:
    with showing(check(search), search) as settings:
        return [SudokuStep(step) for step in _read(puzzle)._grid.explain(settings, most)]


def explain_sudoku(puzzle: Puzzle, **search: Unpack[Search]) -> list[SudokuStep]:
    """The steps by which a person solves it. It raises ValueError unless it has one solution."""
    return _steps(puzzle, sys.maxsize, search)


def sudoku_hint(puzzle: Puzzle, **search: Unpack[Search]) -> SudokuStep | None:
    """The first step of `explain_sudoku`, or None if the grid is complete."""
    return next(iter(_steps(puzzle, 1, search)), None)


def sudoku_candidates(puzzle: Puzzle, **search: Unpack[Search]) -> list[list[list[int]]] | None:
    """Row by row, the digits that each cell takes in any solution; or None if there is none."""
    with showing(check(search), search) as settings:
        cells = _read(puzzle)._grid.candidates(settings)
    return None if cells is None else _square([list(digits) for digits in cells])


def make_sudoku(
    size: int | None = None,
    *,
    difficulty: str | None = None,
    givens: tuple[int, int] | None = None,
    pattern: str | None = None,
    killer: bool = False,
    **keywords: Unpack[_Making],
) -> Sudoku:
    """A new puzzle with exactly one solution. It also takes the keywords of `Variant`.

    Args:
        size: The number of digits. The default is 9, unless `boxes=` or `jigsaw=` says otherwise.
        difficulty: "easy", "medium", "hard" or "expert".
        givens: The fewest and the most givens.
        pattern: A drawing of the grid, with "." for each blank and "x" for each given.
        killer: Makes cages too.
    """
    search: Any = {key: it for key, it in keywords.items() if key not in Variant.__optional_keys__}
    heeding("make_sudoku()", search, "timeout", "seed")
    variant = None if size is None else whole(size, "size=", most=2**16), *_rules(keywords)
    wanted = bool(killer), difficulty, givens and _pair(givens, "givens="), pattern
    return Sudoku(_native.make_sudoku(check(search, random=True), variant, *wanted))
