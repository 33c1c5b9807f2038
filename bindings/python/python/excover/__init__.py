"""A fast, general solver for exact-cover problems.

>>> import excover
>>> problem = excover.Problem({"A": [1, 4], "B": [2, 3], "C": [1, 2], "D": [3, 4]})
>>> problem.solve()
['A', 'B']
>>> problem.count()
2

Every query takes the keywords of `Search`, such as `timeout=`, `threads=` and `seed=`.
"""

from ._compare import Comparison, Run
from ._diagram import Diagram
from ._errors import LimitReached
from ._files import read
from ._model import Model, Query
from ._native import VERSION as __version__
from ._picture import Picture
from ._problem import Problem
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
from ._rules import Condition, Rule, Variable
from ._search import Progress, Search
from ._sudoku import (
    Sudoku,
    SudokuStep,
    Variant,
    count_sudokus,
    explain_sudoku,
    make_sudoku,
    sudoku,
    sudoku_candidates,
    sudoku_hint,
)
from ._tiling import Refutation, Tiling, count_tilings, tile, why_no_tiling

__all__ = [
    "Best",
    "Comparison",
    "Condition",
    "Diagram",
    "Estimate",
    "Group",
    "Hint",
    "LimitReached",
    "Model",
    "Picture",
    "Problem",
    "Progress",
    "Query",
    "Refutation",
    "Removal",
    "Report",
    "Rule",
    "Run",
    "Search",
    "Simplified",
    "Spread",
    "Step",
    "Sudoku",
    "SudokuStep",
    "Symmetry",
    "Tiling",
    "Variable",
    "Variant",
    "__version__",
    "count_sudokus",
    "count_tilings",
    "explain_sudoku",
    "make_sudoku",
    "read",
    "sudoku",
    "sudoku_candidates",
    "sudoku_hint",
    "tile",
    "why_no_tiling",
]
