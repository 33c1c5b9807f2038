"""Exceptions, and the checks of numbers that raise them."""

from __future__ import annotations

import numbers
from typing import Any


class LimitReached(TimeoutError):
    """A query stopped at its `timeout=`, `max_nodes=` or `memory=`.

    `reason` is the name of that keyword. `partial` is what the query had by then: the solutions
    counted or listed so far as a number, an unproven `Best`, the fullest `Tiling` so far, or None.
    """

    def __init__(self, reason: str, partial: Any = None) -> None:
        super().__init__(f"stopped at the limit set by {reason}=")
        self.reason = reason
        self.partial = partial

    def __reduce__(self) -> tuple[type[LimitReached], tuple[str, Any]]:
        return type(self), (self.reason, self.partial)


def as_int(value: Any, least: int = 0, most: int = 2**63 - 1) -> int | None:
    """The value as an int, if it is a whole number in the range. 7.0 counts as one."""
    is_number: bool = isinstance(value, int | numbers.Real)
    return int(value) if is_number and least <= value <= most and value == int(value) else None


def whole(value: Any, what: str, least: int = 0, most: int = 2**63 - 1) -> int:
    number = as_int(value, least, most)
    if number is None:
        raise ValueError(f"{what} must be a whole number from {least} to {most}, and not {value!r}")
    return number
