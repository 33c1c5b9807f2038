"""Matrices and files."""

import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import excover
import numpy
import pandas
import pytest
import scipy.sparse
from excover import Problem

ROWS = [[1, 0, 0, 1], [0, 1, 1, 0], [1, 1, 0, 0], [0, 0, 1, 1]]
KINDS = [
    list,
    numpy.array,
    numpy.asfortranarray,
    lambda rows: numpy.array(rows, dtype=float),
    scipy.sparse.csr_matrix,
    scipy.sparse.coo_array,
    pandas.DataFrame,
    lambda rows: pandas.DataFrame(rows, dtype=float),
    lambda rows: pandas.DataFrame(rows, dtype="Int64"),
    lambda rows: pandas.DataFrame(rows, dtype=object),
    lambda rows: pandas.DataFrame(rows).astype({0: bool}),
]


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_matrix_reads_alike(kind):
    assert sorted(Problem.from_matrix(kind(ROWS)).solutions()) == [[0, 1], [2, 3]]
    with pytest.raises(ValueError, match=r"row 1, column 2: expected 0 or 1"):
        Problem.from_matrix(kind([[1, 0, 0], [0, 1, 2]]))


def test_a_frame_names_its_options_and_items():
    frame = pandas.DataFrame(ROWS, index=list("ABCD"), columns=list("wxyz")).astype(bool)
    problem = Problem.from_matrix(frame, costs=pandas.Series({"A": 5}))
    assert (problem.best().options, problem.items_of("A")) == (["C", "D"], ["w", "z"])


@pytest.mark.parametrize("dtype", [float, "Int64", "boolean", object])
def test_a_missing_cell_of_a_matrix_is_named(dtype):
    with pytest.raises(ValueError, match="row 1, column 0: expected 0 or 1"):
        Problem.from_matrix(pandas.DataFrame([[1, 0], [None, 1]]).astype(dtype))


def offers():
    """Sorted, so that labels and positions differ. Rows 1 and 2 are the cheapest cover."""
    columns = {
        "items": [["a", "b"], ["a"], ["b"]],
        "cost": [9, 1, 2],
        "a": [1, 1, 0],
        "b": [1, 0, 1],
    }
    return pandas.DataFrame(columns).sort_values("cost")


def test_costs_stay_with_the_rows_of_a_sorted_frame():
    frame = offers()
    for costs in frame["cost"], frame["cost"].sort_index(), frame["cost"].to_numpy():
        for problem in (
            Problem(frame["items"], costs=costs),
            Problem.from_matrix(frame[["a", "b"]], costs=costs),
        ):
            assert (problem.best().options, problem.best().cost) == ([1, 2], 3)


def test_a_series_goes_by_order_where_options_have_no_labels():
    frame = offers().set_axis([30, 10, 20])
    best = Problem.from_matrix(frame[["a", "b"]].to_numpy(), costs=frame["cost"]).best()
    assert (best.options, best.cost) == ([0, 1], 3)


def test_labels_that_could_mean_two_things_are_refused():
    frame = offers()
    with pytest.raises(ValueError, match=r"costs= are out of order.*to_list"):
        Problem(frame["items"].tolist(), costs=frame["cost"])
    with pytest.raises(ValueError, match="costs= are out of order"):
        Problem.from_matrix(frame[["a", "b"]].to_numpy(), costs=frame["cost"])
    with pytest.raises(ValueError, match="two rows are called 1"):
        Problem(pandas.concat([frame, frame])["items"])
    with pytest.raises(ValueError, match="two rows of costs= are called 1"):
        Problem(frame["items"], costs=pandas.concat([frame, frame])["cost"])


@pytest.mark.parametrize("kind", [list, numpy.array, pandas.Series, lambda it: dict(enumerate(it))])
def test_a_mask_chooses_where_it_is_true(kind):
    problem, third = Problem.from_matrix(ROWS), kind([False, False, True, False])
    assert (problem.solve(assume=third), problem.solve(forbid=third)) == ([2, 3], [0, 1])
    assert problem.is_solution(kind([False, False, True, True]))
    assert Problem.from_matrix([[1, 1, 0, 1]], secondary=third).count() == 1


def test_a_mask_follows_its_labels_and_must_fit():
    frame = offers()
    problem = Problem(frame["items"])
    assert problem.solve(assume=(frame["cost"] == 9).sort_index()) == [0]
    for wrong, words in ([True, False], "3 options"), ([0, 0, 1], "mask"), ([2, True], "True"):
        with pytest.raises(ValueError, match=words):
            problem.solve(assume=numpy.array(wrong, dtype=object))
    assert Problem({True: [1], False: [1]}).solve(assume=[False]) == [False]


@pytest.mark.parametrize("rows", [[[1, 2], [1], [2]], [["a", "b"], ["a"], ["b"]]])
def test_the_padding_of_short_rows_is_no_item(rows):
    as_none = [[*row, None][:2] for row in rows]
    frame = pandas.DataFrame(as_none)
    as_nan = [[*row, float("nan")][:2] for row in rows]
    for padded in frame.to_numpy(), frame.convert_dtypes().to_numpy(), as_nan:
        assert sorted(Problem(padded).solutions()) == [[0], [1, 2]]
    with pytest.raises(ValueError, match="padded with None"):
        Problem(as_none)
    assert Problem(as_none, primary=[*rows[0], None]).count() == 0


def test_a_secondary_item_that_no_option_has_is_noticed():
    options = {"A": ["x", "van"], "B": ["y", "room 1"], "C": ["x", "y"]}
    for typo in "vann", "Van", "room1":
        with pytest.raises(ValueError, match=f"secondary= names '{typo}'.*did you mean"):
            Problem(options, secondary=[typo])
    with pytest.warns(UserWarning, match="secondary= names 'room 2'") as caught:
        assert Problem(options, secondary=["van", "room 1", "room 2"]).count() == 2
    assert caught[0].filename == __file__


def test_a_bound_on_an_item_that_no_option_has_may_hold():
    options = {"A": ["Mon", "Adam"], "B": ["Mon", "Ben"]}
    limits = {"Adam": (0, 1), "Ben": (0, 1)}
    assert Problem(options, bounds={**limits, "Adan": (0, 2), "Cy": 0}).count() == 2
    with pytest.raises(ValueError, match="'Cy'"):
        Problem(options, bounds={**limits, "Cy": (1, 2)})
    with pytest.raises(ValueError, match="did you mean 'Adam'"):
        Problem(options, bounds={"Ben": (0, 1), "Adan": (0, 1)})


@pytest.mark.parametrize("kind", [float, numpy.float32, Decimal, Fraction])
def test_decimal_costs_add_up_exactly(kind):
    costs = [kind(text) for text in ("0.1", "0.2", "0.31")]
    best = Problem([["a"], ["b"], ["a", "b"]], costs=costs).best(2)
    exact = Decimal if kind in (Decimal, Fraction) else float
    assert (best.cost, best.bound, best.gap) == (exact("0.3"), exact("0.3"), 0)
    assert best.others == [([2], exact("0.31"))]


def test_decimal_costs_and_weights_are_written_and_read(tmp_path):
    options = [{"h": 8}, {"h": 3}, {"h": 5}]
    with pytest.warns(UserWarning, match="Knuth"):
        Problem(options, bounds={"h": 8}, costs=[2.5, 1.25, 1.5]).write(tmp_path / "it.dlx")
    best = excover.read(tmp_path / "it.dlx").best(2)
    assert (best.options, best.cost, best.others) == ([0], Decimal("2.5"), [([1, 2], 2.75)])


def test_writing_warns_of_what_it_leaves_out(tmp_path):
    with pytest.warns(UserWarning, match="CNF has no costs"):
        Problem([[1]], costs=[2]).write(tmp_path / "it.cnf")
    Problem([[1]]).write(tmp_path / "it.cnf")
    with pytest.raises(ValueError, match="two items"):
        Problem([[1, "1"]]).write(tmp_path / "it.dlx")


def test_an_empty_column_leaves_no_solution():
    assert Problem.from_matrix(numpy.array([[1, 0]])).solve() is None


@pytest.mark.parametrize("suffix", ["dlx", "json"])
def test_a_written_problem_is_read_back(tmp_path, suffix):
    options = [["a", "s"], ["b", "s"], ["b", "s"]]
    colors = {0: {"s": "red"}, 1: {"s": "red"}, 2: {"s": "blue"}}
    Problem(options, secondary=["s"], colors=colors).write(tmp_path / f"it.{suffix}")
    assert list(excover.read(tmp_path / f"it.{suffix}").solutions()) == [[0, 1]]


def test_a_spreadsheet_keeps_its_labels_and_costs(tmp_path):
    path = tmp_path / "shifts.csv"
    path.write_text("shift,cost,Mon,Tue\nAda,9,1,1\nBen,3,1,0\nCy,4,0,1\n", encoding="utf-16")
    with pytest.warns(UserWarning, match="row labels"):
        best = excover.read(path).best()
    assert (best.options, best.cost) == (["Ben", "Cy"], 7)


def test_a_program_is_read_back(tmp_path):
    Problem([["a"], ["b"], ["a", "b"]], costs=[1, 2, 4]).write(tmp_path / "it.lp")
    assert excover.read(tmp_path / "it.lp").count_by_cost() == {3: 1, 4: 1}


def test_a_bad_file_names_its_line(tmp_path):
    (tmp_path / "bad.dlx").write_text("a b\na\nc\n")
    with pytest.raises(ValueError, match=r"bad\.dlx: line 3"):
        excover.read(tmp_path / "bad.dlx")


def test_numpy_is_not_imported_without_need():
    code = "import sys, excover; excover.Problem.from_matrix([[1]]).count(); print(sys.modules)"
    assert "numpy" not in subprocess.check_output([sys.executable, "-c", code], text=True)
