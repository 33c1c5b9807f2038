"""Reads 0/1 matrices. NumPy is imported only for objects that come from it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

from ._inputs import refuse_repeats
from ._native import Rows

Labels = Sequence[Hashable]


def is_table(value: object) -> bool:
    """Whether it is a sparse matrix or a data frame."""
    return hasattr(value, "tocsr") or (hasattr(value, "columns") and hasattr(value, "to_numpy"))


def read_matrix(matrix: Any) -> tuple[Rows, Labels, Labels]:
    """The ones of each row, and the names of the rows and of the columns."""
    if hasattr(matrix, "tocsr"):
        return _sparse(matrix)
    if is_table(matrix):
        rows, columns = list(matrix.index), list(matrix.columns)
        refuse_repeats(rows, "rows")
        refuse_repeats(columns, "columns")
        array = matrix.to_numpy()
        if array.dtype == object:
            # pandas' own missing value refuses to be compared.
            array = array.copy()
            array[matrix.isna().to_numpy()] = None
        return _dense(array, rows, columns), rows, columns
    if hasattr(matrix, "__array__"):
        import numpy

        array = numpy.asarray(matrix)
        if array.ndim != 2:
            raise ValueError(f"a matrix has 2 dimensions, and not {array.ndim}")
        names = range(array.shape[0]), range(array.shape[1])
        return _dense(array, *names), *names
    return _nested(matrix)


def _no_bit(value: object, row: Hashable, column: Hashable) -> ValueError:
    return ValueError(f"row {row!r}, column {column!r}: expected 0 or 1, and not {value!r}")


def _packed(ends: Any, columns: Any) -> Rows:
    return Rows.of_arrays(ends.astype("<u4").tobytes(), columns.astype("<u4").tobytes())


def _dense(array: Any, rows: Labels, columns: Labels) -> Rows:
    import numpy

    if array.dtype.kind not in "biuf":
        array = array.astype(object)
    ones = array if array.dtype == bool else array == 1
    if (
        ones is not array
        and numpy.count_nonzero(array == 0) + numpy.count_nonzero(ones) < ones.size
    ):
        row, column = numpy.argwhere(~ones & (array != 0))[0].tolist()
        raise _no_bit(array.item(row, column), rows[row], columns[column])
    row_of, column_of = numpy.divmod(numpy.flatnonzero(ones), max(len(columns), 1))
    return _packed(numpy.bincount(row_of, minlength=len(rows)).cumsum(), column_of)


def _sparse(matrix: Any) -> tuple[Rows, Labels, Labels]:
    if len(matrix.shape) != 2:
        raise ValueError(f"a matrix has 2 dimensions, and not {len(matrix.shape)}")
    matrix = matrix.tocsr(copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    for place in (matrix.data != 1).nonzero()[0][:1]:
        row = int(matrix.indptr.searchsorted(place, side="right")) - 1
        raise _no_bit(matrix.data.item(place), row, int(matrix.indices[place]))
    rows, columns = matrix.shape
    return _packed(matrix.indptr[1:], matrix.indices), range(rows), range(columns)


def _nested(matrix: Any) -> tuple[Rows, Labels, Labels]:
    try:
        rows = [list(row) for row in matrix]
    except TypeError:
        raise ValueError("a matrix is a list of rows, an array or a data frame") from None
    names, columns = range(len(rows)), range(len(rows[0]) if rows else 0)
    for at, row in enumerate(rows):
        if len(row) != len(columns):
            raise ValueError(f"row {at} has {len(row)} columns, but row 0 has {len(columns)}")
        if row.count(0) + row.count(1) < len(row):
            column = next(column for column in columns if row[column] not in (0, 1))
            raise _no_bit(row[column], at, column)
    ones = ([column for column in columns if row[column]] for row in rows)
    return Rows.of_options(ones, names, {column: column for column in columns}), names, columns
