"""Reads collections as users pass them: lists, sets, dictionaries, arrays and pandas objects."""

from __future__ import annotations

import difflib
import re
import sys
import warnings
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

LIKENESS = 0.75
"""Two names that are at least this alike are taken for a misspelling."""


def warn(message: str) -> None:
    """Warns at the caller's line, however deep in the package this is."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def is_series(value: object) -> bool:
    return hasattr(value, "index") and hasattr(value, "items") and hasattr(value, "tolist")


def is_bool(value: object) -> bool:
    """Whether it is Python's or NumPy's True or False."""
    return type(value).__name__ in ("bool", "bool_")


def is_missing(value: Any) -> bool:
    """Whether it is NaN, NaT or pandas' NA, none of which equals itself."""
    return not is_bool(value == value) or bool(value != value)


def listed(keyword: str, values: Iterable[Any]) -> list[Any]:
    """A set is sorted, since its own order may differ from run to run."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise ValueError(f"{keyword}= must be a list or set, and not {values!r}")
    if isinstance(values, set | frozenset):
        try:
            return sorted(values)
        except TypeError:
            return sorted(values, key=repr)
    # NumPy's own `tolist` would turn dates into numbers.
    if hasattr(values, "tolist") and getattr(getattr(values, "dtype", None), "kind", "") != "M":
        return list(values.tolist())
    return list(values)


def refuse_repeats(labels: Iterable[Hashable], what: str) -> None:
    seen = set()
    for label in labels:
        if label in seen:
            raise ValueError(f"two {what} are called {label!r}")
        seen.add(label)


def pairs(keyword: str, mapping: Any) -> Iterable[tuple[Any, Any]]:
    """The keys and values of a dictionary, or the labels and values of a pandas Series."""
    if mapping is None:
        return ()
    if is_series(mapping):
        refuse_repeats(mapping.index, f"rows of {keyword}=")
        return zip(mapping.index, mapping.tolist(), strict=True)
    if not hasattr(mapping, "items"):
        raise ValueError(f"{keyword}= must be a dictionary, and not {mapping!r}")
    return list(mapping.items())


def misspelt(names: Iterable[Hashable], known: Iterable[Hashable]) -> tuple[Any, Any] | None:
    """One of the names, and a known one that it may be meant for. Their numbers must agree."""
    alike: dict[tuple[str, ...], list[Hashable]] = {}
    for name in names:
        alike.setdefault(_numbers_in(name), []).append(name)
    for other in known if alike else ():
        # A few of each kind suffice, and keep the work linear.
        for name in alike.get(_numbers_in(other), [])[:10]:
            matcher = difflib.SequenceMatcher(None, _letters_in(name), _letters_in(other))
            if matcher.quick_ratio() >= LIKENESS and matcher.ratio() >= LIKENESS:
                return name, other
    return None


def _numbers_in(name: Hashable) -> tuple[str, ...]:
    return tuple(re.findall(r"-?\d+", str(name)))


def _letters_in(name: Hashable) -> str:
    return re.sub(r"[\W\d]", "", str(name)).casefold()


class Names(Sequence[Any]):
    """The names of a problem's options or items. A `range` says that they go by position."""

    def __init__(self, kind: str, names: Sequence[Hashable]) -> None:
        self.kind = kind
        self.all = names

    def __len__(self) -> int:
        return len(self.all)

    def __getitem__(self, position: Any) -> Any:
        return self.all[position]

    @cached_property
    def _positions(self) -> dict[Hashable, int]:
        return {name: position for position, name in enumerate(self.all)}

    def position(self, keyword: str, name: Hashable) -> int:
        if isinstance(self.all, range) and type(name) is int and name in self.all:
            return name
        try:
            position = self._positions[name]
            if not is_bool(name) or is_bool(self.all[position]):
                return position
        except (KeyError, TypeError):
            pass
        raise ValueError(f"{keyword}= names {name!r}, which is no {self.kind}")

    def positions(self, keyword: str, chosen: Iterable[Hashable]) -> list[int]:
        """Takes names, or a mask with True or False for each."""
        values = list(chosen.values()) if isinstance(chosen, dict) else listed(keyword, chosen)
        if values and all(map(is_bool, values)) and not self._has_bools:
            mask = self.aligned(keyword, chosen if hasattr(chosen, "items") else values, False)
            return [position for position, is_chosen in enumerate(mask) if is_chosen]
        if isinstance(chosen, dict):
            values = list(chosen)
            if not all(chosen.values()):
                raise ValueError(f"{keyword}= must be a list, or a mask of True and False")
        if len(values) == len(self) > 2 and all(type(v) is int and v in (0, 1) for v in values):
            raise ValueError(f"{keyword}= has only 0 and 1; write a mask with True and False")
        return [self.position(keyword, name) for name in values]

    @cached_property
    def _has_bools(self) -> bool:
        return not isinstance(self.all, range) and any(map(is_bool, self.all))

    def at(self, positions: Iterable[int]) -> list[Any]:
        return [self.all[position] for position in positions]

    def aligned(self, keyword: str, values: Any, default: Any) -> list[Any]:
        """A value for each name, from a dictionary or a Series by name, or from a list in order."""
        if is_series(values) and isinstance(self.all, range) and len(values) == len(self):
            labels = list(values.index)
            if labels != list(self.all) and set(labels) == set(self.all):
                raise ValueError(
                    f"the {self.kind}s have no labels, and those of {keyword}= are out of order: "
                    "pass its .to_list() to go by order, or its .to_dict() to go by label"
                )
            values = values.tolist()
        if hasattr(values, "items"):
            row = [default] * len(self)
            for name, value in pairs(keyword, values):
                row[self.position(keyword, name)] = value
            return row
        if isinstance(values, set | frozenset):
            raise ValueError(f"{keyword}= must be a list or dictionary, since a set has no order")
        row = listed(keyword, values)
        if len(row) != len(self):
            raise ValueError(f"there are {len(self)} {self.kind}s, but {keyword}= has {len(row)}")
        return row
