"""Turns the user's names into the numbers that the native module works with, and back."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ._costs import WHOLE, Cost, Unit, in_units
from ._errors import whole
from ._inputs import Names, is_series, listed, misspelt, pairs, refuse_repeats, warn
from ._matrix import is_table, read_matrix
from ._native import Core, Rows

Option = Iterable[Hashable] | Mapping[Any, int]
Options = Mapping[Any, Option] | Iterable[Option]
Bounds = Mapping[Any, int | tuple[int, int | None] | range]
Costs = Mapping[Any, Cost] | Iterable[Cost]
Colors = Mapping[Any, Mapping[Any, Hashable]]


@dataclass
class Encoding:
    """A problem over numbers, with the names of its items, options and colours."""

    core: Core
    items: Sequence[Hashable]
    options: Names
    unit: Unit = WHOLE
    colors: dict[str, Hashable] = field(default_factory=dict)

    def arguments(self) -> tuple[Any, ...]:
        """What `of_options` would make it from, with the costs in whole units."""
        primary: list[Hashable] = []
        secondary: list[Hashable] = []
        bounds = {}
        for number, bound in self.core.items():
            item = self.items[number]
            (secondary if bound is None else primary).append(item)
            if bound not in (None, (1, 1)):
                bounds[item] = bound
        options, costs, colors, helpers = {}, [], {}, []
        for position, name in enumerate(self.options.all):
            row, cost, is_helper = self.core.row(position)
            options[name] = {self.items[number]: weight for number, _, weight in row}
            costs.append(cost)
            helpers.append(is_helper)
            if own := {self.items[n]: self.colors.get(c, c) for n, c, _ in row if c is not None}:
                colors[name] = own
        rows = list(options.values()) if isinstance(self.options.all, range) else options
        helper_names = self.options.at(at for at, is_helper in enumerate(helpers) if is_helper)
        return rows, primary, secondary, bounds, costs, colors, helper_names


def of_options(
    options: Options,
    primary: Iterable[Hashable] | None,
    secondary: Iterable[Hashable],
    bounds: Bounds | None,
    costs: Costs | None,
    colors: Colors | None,
    helpers: Iterable[Hashable] = (),
) -> Encoding:
    names, members = _named(options)
    secondary = listed("secondary", secondary)
    numbers: dict[Hashable, int] = {}
    for keyword, items in ("primary", () if primary is None else primary), ("secondary", secondary):
        for item in listed(keyword, items):
            if not isinstance(item, Hashable):
                raise ValueError(f"{keyword}= has the item {item!r}, which is not hashable")
            if item in numbers:
                raise ValueError(f"the item {item!r} is declared twice")
            numbers[item] = len(numbers)
    declared = len(numbers)
    rows = Rows.of_options(members, names, numbers)
    ranges = {item: _range(item, bound) for item, bound in pairs("bounds", bounds)}
    idle = [item for item, (least, _) in ranges.items() if item not in numbers and least == 0]
    _refuse_misspelt("bounds", idle, (item for item in numbers if item not in ranges))
    for item in idle:
        del ranges[item]
    items, optional = list(numbers), [numbers[item] for item in secondary]
    if primary is not None:
        return _build(rows, names, items, declared, optional, ranges, costs, colors, helpers)
    _refuse_padding(members, numbers, declared)
    encoding = _build(rows, names, items, len(items), optional, ranges, costs, colors, helpers)
    if unused := [items[number] for number in encoding.core.unused_items()]:
        _refuse_misspelt("secondary", unused, items[declared:])
        more = f" and {len(unused) - 1} more" if unused[1:] else ""
        warn(f"secondary= names {unused[0]!r}{more}, which no option has")
    return encoding


def of_matrix(
    matrix: Any,
    secondary: Iterable[Hashable],
    bounds: Bounds | None,
    costs: Costs | None,
    colors: Colors | None,
    helpers: Iterable[Hashable],
) -> Encoding:
    rows, names, items = read_matrix(matrix)
    columns = Names("item", items)
    optional = columns.positions("secondary", secondary)
    if is_series(bounds):
        given = zip(items, columns.aligned("bounds", bounds, None), strict=True)
        bounds = {item: bound for item, bound in given if bound is not None}
    ranges = {item: _range(item, bound) for item, bound in pairs("bounds", bounds)}
    return _build(rows, names, items, len(items), optional, ranges, costs, colors, helpers)


def _named(options: Any) -> tuple[Sequence[Hashable], list[Any]]:
    """The options' names, and the items of each."""
    if is_table(options):
        raise ValueError(
            "use Problem.from_matrix for a table of 0 and 1, or pass a frame's column of lists"
        )
    if is_series(options):
        refuse_repeats(options.index, "rows")
        return list(options.index), options.tolist()
    if isinstance(options, Mapping):
        return list(options), list(options.values())
    members = listed("options", options)
    if getattr(options, "ndim", 1) == 2 and options.dtype.kind in "OU":
        members = [[it for it in row if not _is_blank(it)] for row in members]
    return range(len(members)), members


def _is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell)


def _refuse_padding(members: list[Any], numbers: dict[Hashable, int], declared: int) -> None:
    """None and "" may be items, but at the end of rows of one length they may be padding too."""
    for blank in None, "":
        if numbers.get(blank, -1) < declared:
            continue
        if not all(
            isinstance(row, list | tuple) and len(row) == len(members[0]) for row in members
        ):
            continue
        blanks = [[_is_blank(cell) for cell in row] for row in members]
        if all(row == sorted(row) and not row[0] for row in blanks):
            raise ValueError(
                f"the rows seem to be padded with {blank!r}: leave it out, "
                "or list the items in primary= if it is one"
            )


def _refuse_misspelt(keyword: str, unused: list[Hashable], known: Iterable[Hashable]) -> None:
    if found := misspelt(unused, known):
        raise ValueError(
            f"{keyword}= names {found[0]!r}, which no option has; did you mean {found[1]!r}? "
            "If not, leave it out"
        )


def _build(
    rows: Rows,
    names: Sequence[Hashable],
    items: Sequence[Hashable],
    declared: int,
    secondary: list[int],
    ranges: dict[Hashable, tuple[int, int | None]],
    costs: Costs | None,
    colors: Colors | None,
    helpers: Iterable[Hashable],
) -> Encoding:
    """The first `declared` of the items are all that there may be."""
    options, columns, optional = Names("option", names), Names("item", items), set(secondary)
    bounds = [(columns.position("bounds", item), *bound) for item, bound in ranges.items()]
    for number, _, _ in bounds:
        if number in optional:
            raise ValueError(f"bounds= names {items[number]!r}, but only primary items have bounds")
    palette: dict[Hashable, str] = {}
    colored = []
    for position, own in enumerate(() if colors is None else options.aligned("colors", colors, {})):
        for item, color in pairs(f"colors[{names[position]!r}]", own):
            if not isinstance(color, Hashable):
                raise ValueError(
                    f"the colour {color!r} of option {names[position]!r} is not hashable"
                )
            code = palette.setdefault(color, str(len(palette)))
            colored.append((position, columns.position("colors", item), code))
    prices = [] if costs is None else options.aligned("costs", costs, 0)
    units, unit = in_units(prices, lambda at: f"the cost of option {names[at]!r}")
    core = rows.build(
        items,
        names,
        (declared, sorted(optional), sorted(bounds)),
        (sorted(colored), units, sorted(options.positions("helpers", helpers))),
    )
    return Encoding(core, items, options, unit, {code: color for color, code in palette.items()})


def _range(item: Hashable, bound: Any) -> tuple[int, int | None]:
    if isinstance(bound, range) and bound.step == 1:
        least, most = bound.start, bound.stop - 1
    elif isinstance(bound, tuple | list) and len(bound) == 2:
        least, most = bound
    else:
        least = most = bound
    least = whole(least, f"the lower bound of {item!r}", most=sys.maxsize)
    if most is None or most == float("inf"):
        return least, None
    return least, whole(most, f"the upper bound of {item!r}", least, 2 * sys.maxsize + 1)
