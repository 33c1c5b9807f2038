"""Sudoku and tilings."""

import itertools
import pickle

import excover
import numpy
import pytest
from puzzles import PUZZLE


def test_a_sudoku_is_solved():
    solved = excover.sudoku(PUZZLE)
    rows = solved.rows
    boxes = [[rows[b // 3 * 3 + n // 3][b % 3 * 3 + n % 3] for n in range(9)] for b in range(9)]
    assert all(sorted(it) == list(range(1, 10)) for it in [*rows, *zip(*rows, strict=True), *boxes])
    assert all(given in (".", digit) for given, digit in zip(PUZZLE, solved.line, strict=True))
    assert "<svg" in solved._repr_svg_()
    assert excover.sudoku("11" + "." * 79) is None


def test_sudokus_are_counted_and_made():
    assert excover.count_sudokus([[0] * 4] * 4) == 288
    for puzzle in (
        excover.make_sudoku(seed=1, difficulty="easy"),
        excover.make_sudoku(4, killer=True),
    ):
        assert excover.count_sudokus(puzzle) == 1
    assert excover.make_sudoku(seed=1, difficulty="hard").difficulty == "hard"


def test_a_sudoku_is_pickled_with_its_rules():
    puzzle = excover.make_sudoku(6, killer=True, diagonal=True, seed=1)
    for grid in puzzle, excover.sudoku(puzzle):
        copy = pickle.loads(pickle.dumps(grid))
        assert (copy.rows, copy.rules, copy.cages) == (grid.rows, grid.rules, grid.cages)
        assert copy._repr_svg_() == grid._repr_svg_()
    assert "diagonal" in puzzle.rules


def squares(side):
    """Every Latin square."""
    found = [[]]
    for _ in range(side):
        found = [
            [*rows, row]
            for rows in found
            for row in itertools.permutations(range(1, side + 1))
            if all(a != b for other in rows for a, b in zip(row, other, strict=True))
        ]
    return found


def pairs(rows, *moves):
    cells = {(r, c): digit for r, row in enumerate(rows) for c, digit in enumerate(row)}
    ends = ((cell, (cell[0] + r, cell[1] + c)) for cell in cells for r, c in moves)
    return [(cells[one], cells[other]) for one, other in ends if other in cells]


LAYOUT = ["AAAB", "CABB", "CCDB", "CDDD"]


@pytest.mark.parametrize(
    ("variant", "holds"),
    [
        ({}, lambda g: True),
        ({"anti_king": True}, lambda g: all(a != b for a, b in pairs(g, (1, 1), (1, -1)))),
        (
            {"anti_knight": True},
            lambda g: all(a != b for a, b in pairs(g, (1, 2), (1, -2), (2, 1), (2, -1))),
        ),
        (
            {"non_consecutive": True},
            lambda g: all(abs(a - b) != 1 for a, b in pairs(g, (0, 1), (1, 0))),
        ),
        ({"thermometers": [[(2, 1), (1, 2), (1, 3)]]}, lambda g: g[1][0] < g[0][1] < g[0][2]),
        ({"cages": [(3, [(1, 1), (1, 2)])]}, lambda g: g[0][0] + g[0][1] == 3),
        (
            {"jigsaw": LAYOUT, "boxes": None},
            lambda g: len(set(zip("".join(LAYOUT), itertools.chain(*g), strict=True))) == 16,
        ),
    ],
)
def test_variants_agree_with_brute_force(variant, holds):
    puzzle = excover.Sudoku([[0] * 4] * 4, **{"boxes": (1, 4), **variant})
    expected = [grid for grid in squares(4) if holds(grid)]
    assert excover.count_sudokus(puzzle) == len(expected)
    digits = [[sorted({it[r][c] for it in expected}) for c in range(4)] for r in range(4)]
    assert excover.sudoku_candidates(puzzle) == (digits if expected else None)


def test_other_sizes_and_patterns():
    latin = excover.make_sudoku(5, seed=1)
    assert (len(latin.rows), excover.count_sudokus(latin)) == (5, 1)
    samurai = excover.sudoku(excover.Sudoku([[0] * 21] * 21, samurai=True))
    assert sum(map(bool, itertools.chain(*samurai.rows))) == 369
    pattern = "xx..\n..xx\nx..x\n.xx."
    rows = excover.make_sudoku(4, pattern=pattern, seed=1).rows
    assert "\n".join("".join(".x"[bool(digit)] for digit in row) for row in rows) == pattern


def test_an_explanation_leads_to_the_solution():
    puzzle = excover.make_sudoku(difficulty="hard", seed=1)
    rows, solution = puzzle.rows, excover.sudoku(puzzle).rows
    steps = excover.explain_sudoku(puzzle)
    for step in steps:
        assert all(solution[r - 1][c - 1] != digit for r, c, digit in step.removed)
        for r, c, digit in step.placed:
            rows[r - 1][c - 1] = digit
    assert rows == solution
    hint = pickle.loads(pickle.dumps(excover.sudoku_hint(puzzle)))
    assert (str(hint), hint.svg) == (str(steps[0]), steps[0]._repr_svg_())
    assert excover.sudoku_hint(solution) is None
    with pytest.raises(ValueError, match="solution"):
        excover.sudoku_hint("." * 81)


@pytest.mark.parametrize(
    "corner",
    [
        [(0, 0), (1, 0), (1, 1)],
        {(5, -1), (6, -1), (6, 0)},
        numpy.array([[1, 0], [1, 1]]),
        numpy.argwhere([[0, 1], [1, 1]]),
        [[True, False], [True, True]],
        "#.\n##",
    ],
)
def test_shapes_may_be_cells_or_arrays(corner):
    for board in numpy.ones((4, 6)), set(itertools.product(range(4), range(6))):
        assert excover.count_tilings(board, {"V": corner}, copies="any") == 18
        assert excover.count_tilings(board, corner, copies="any") == 18


def test_tilings():
    tiling = excover.tile("3x20", "pentominoes")
    assert len({cell for _, cells in tiling.pieces for cell in cells}) == 60
    assert "<svg" in tiling._repr_svg_()
    assert excover.count_tilings("3x3x3", "soma", distinct=True) == 240
    assert excover.count_tilings("8x8", "dominoes", copies="any") == 12_988_816
    assert len(excover.tile("6x6", "###\n.#.", copies="any", fewest_gaps=True).gaps) == 4
    challenge = excover.tile("3x20", "pentominoes", challenge=True, seed=1)
    assert excover.count_tilings(challenge, "pentominoes") == 1


def test_an_impossible_tiling_is_explained():
    assert excover.tile("6x10", "tetrominoes", copies=3) is None
    assert "<svg" in excover.why_no_tiling("6x10", "tetrominoes", copies=3)._repr_svg_()
    assert "35" in str(excover.why_no_tiling("5x7", "pentominoes"))
