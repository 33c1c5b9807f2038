"""Problems from files."""

from __future__ import annotations

import os
from pathlib import Path

from . import _native
from ._costs import Unit
from ._encoding import Encoding
from ._inputs import Names, warn
from ._problem import Problem


def read(
    path: str | os.PathLike[str], format: str | None = None, *, cost_column: str | None = None
) -> Problem:
    """Reads any problem file that the `excover` command reads.

    Options are named by their labels if each has one of its own, and else by their positions.

    Args:
        path: The file.
        format: "dlx", "json", "matrix", "lists", "orlib", "mtx", "ec", "mps", "lp" or "opb", if the
            content is unclear.
        cost_column: The column of a matrix that holds the costs, unless it is called "cost".

    Raises:
        ValueError: It names the line and the cause.
    """
    try:
        contents = _native.read(Path(path).read_bytes(), format, cost_column)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    core, items, positions, labels, places, remarks = contents
    for remark in remarks:
        warn(f"{path}: {remark}")
    options = Names("option", labels if labels and len(set(labels)) == len(labels) else positions)
    return Problem._of(Encoding(core, items, options, Unit(places)))
