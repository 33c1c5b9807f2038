"""Tilings, in one call."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from . import _native
from ._errors import LimitReached, whole
from ._inputs import is_bool, listed, warn
from ._picture import Picture
from ._search import Search, check, showing

if TYPE_CHECKING:
    from typing_extensions import Unpack

Cell = tuple[int, int, int]
Shape = str | Iterable[Any]
Pieces = Shape | Mapping[Any, Shape]


class Rules(Search, total=False):
    """The keywords of the tiling functions, besides those of `Search`."""

    grid: str
    """One of "square", "hex" and "triangle". A named set of pieces chooses its own."""
    copies: int | tuple[int, int] | str
    """How often each piece is used: a number, the fewest and the most, or "any"."""
    open: Iterable[str | int]
    """The labels of the cells that stay uncovered."""
    rotate: bool
    """False keeps the pieces as they are drawn."""
    flip: bool
    """False keeps them from being turned over."""
    gaps: bool
    """True lets cells stay empty."""


@dataclass(frozen=True, repr=False)
class Tiling(Picture):
    """Pieces on a board. It prints as letters, which `tile` reads back, and a notebook draws it."""

    pieces: list[tuple[str, list[Cell]]]
    """Each piece's name, and its cells as (layer, row, column)."""
    gaps: list[Cell]


@dataclass(frozen=True, repr=False)
class Refutation(Picture):
    """Why there is no tiling. For a colouring argument, a notebook draws the weights."""


def _plain(shape: Any) -> Any:
    """The same in Python's own types, whose `repr` the library reads."""
    if hasattr(shape, "__array__") and shape.ndim:
        array = shape.__array__()
        # Coordinates start from 0, so a column of ones tells a picture from a list of cells.
        is_picture = array.ndim == 2 and ((array == 0) | (array == 1)).all() and array.all(0).any()
        return _plain((array == 1 if is_picture else array).tolist())
    if isinstance(shape, str):
        return str(shape)
    if isinstance(shape, Mapping):
        return {str(name): _plain(one) for name, one in shape.items()}
    if isinstance(shape, Iterable):
        parts = [_plain(part) for part in listed("a shape", shape)]
        return tuple(parts) if isinstance(shape, tuple) else parts
    return bool(shape) if is_bool(shape) else whole(shape, "a number in a shape", -(2**20), 2**20)


def _text(shape: Shape | Pieces | Tiling) -> str:
    if isinstance(shape, Tiling):
        return shape.text
    if not isinstance(shape, Iterable):
        raise ValueError(
            f"a shape is a name, a drawing, a list of cells or an array, not {shape!r}"
        )
    return shape if isinstance(shape, str) else repr(_plain(shape))


def _ask(goal: str, board: Shape | Tiling, pieces: Pieces, rules: Rules) -> Any:
    copies = rules.pop("copies", 1)
    statement = {
        "board": _text(board),
        "pieces": _text(pieces),
        "grid": rules.pop("grid", None),
        "copies": "..".join(map(str, copies)) if isinstance(copies, tuple) else str(copies),
        "open": [str(label) for label in listed("open", rules.pop("open", ()))],
        "no_rotate": not rules.pop("rotate", True),
        "no_flip": not rules.pop("flip", True),
        "gaps": bool(rules.pop("gaps", False)),
        "fewest_gaps": goal == "packing",
    }
    with showing(check(rules, random=goal in ("random", "challenge")), rules) as settings:
        answer, remarks = _native.ask_tilings(settings, json.dumps(statement), goal)
    for remark in remarks:
        warn(remark)
    return answer


def tile(
    board: Shape | Tiling,
    pieces: Pieces,
    *,
    random: bool = False,
    challenge: bool = False,
    fewest_gaps: bool = False,
    **rules: Unpack[Rules],
) -> Tiling | None:
    """A tiling, or None if there is none.

    Args:
        board: A size such as "6x10", a figure such as "hexagon-3", a drawing, a list or set of
            (row, column) or (layer, row, column), or an array of zeros and ones.
        pieces: A set such as "pentominoes", pentomino letters such as "LNUY", drawings, or shapes
            like a board's, in a list or by name.
        random: Draws a random tiling.
        challenge: Makes a started board with exactly one completion.
        fewest_gaps: Finds the fullest packing, and proves it.
    """
    asked = {"random": random, "challenge": challenge, "packing": fewest_gaps}
    goal, *others = [goal for goal, wanted in asked.items() if wanted] or ["first"]
    if others:
        raise ValueError("choose one of random=, challenge= and fewest_gaps=")
    found = cast("_native.Tiling | None", _ask(goal, board, pieces, rules))
    if found is None:
        return None
    placed = [(name, _cells(cells)) for name, cells in found.pieces]
    tiling = Tiling(found.text, found.svg, placed, _cells(found.gaps))
    if found.limit:
        raise LimitReached(found.limit, tiling)
    return tiling


def _cells(cells: list[list[int]]) -> list[Cell]:
    return [(layer, row, column) for layer, row, column in cells]


def count_tilings(
    board: Shape | Tiling, pieces: Pieces, *, distinct: bool = False, **rules: Unpack[Rules]
) -> int:
    """The number of tilings. With `distinct`, rotations and reflections of one count once."""
    return cast("int", _ask("distinct" if distinct else "count", board, pieces, rules))


def why_no_tiling(
    board: Shape | Tiling, pieces: Pieces, **rules: Unpack[Rules]
) -> Refutation | None:
    """A short reason why there is no tiling, if one turns up. None proves nothing."""
    reason = _ask("why", board, pieces, rules)
    return None if reason is None else Refutation(*reason)
