"""Exact costs. The native module has them as whole multiples of a power of ten."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from . import _native

Cost = int | float | Decimal


@dataclass(frozen=True)
class Unit:
    """The unit of a problem's costs is 10 ** -places."""

    places: int = 0
    is_float: bool = False
    """Whether the user gave floats, and so gets floats back."""

    def cost(self, units: int) -> Cost:
        if not self.places:
            return units
        exact = Decimal(f"{units}e-{self.places}")
        return float(exact) if self.is_float else exact


WHOLE = Unit()


def in_units(costs: Sequence[Any], describe: Callable[[int], str]) -> tuple[list[int], Unit]:
    """A float counts as the decimal that it prints as. `describe` names the cost at a position."""
    if all(type(cost) is int and abs(cost) < 2**63 for cost in costs):
        return list(costs), WHOLE
    decimals = [_decimal(cost) for cost in costs]
    for at, decimal in enumerate(decimals):
        if decimal is None or not decimal.is_finite() or abs(decimal) >= 2**63:
            raise ValueError(
                f"{describe(at)} must be a whole or decimal number below 2**63, "
                f"and not {costs[at]!r}"
            )
    texts = [f"{decimal:f}" for decimal in decimals]
    try:
        units, places = _native.in_units(texts)
    except ValueError:
        at = max(range(len(texts)), key=lambda at: len(texts[at].partition(".")[2].rstrip("0")))
        raise ValueError(
            f"{describe(at)} is {costs[at]!r}, which has too many decimals for the costs to add "
            "up exactly; round the costs"
        ) from None
    return units, Unit(places, not any(isinstance(cost, Decimal | Fraction) for cost in costs))


def _decimal(cost: Any) -> Decimal | None:
    if isinstance(cost, numbers.Rational):
        quotient = Decimal(int(cost.numerator)) / int(cost.denominator)
        return quotient if Fraction(quotient) == cost else None
    return Decimal(str(cost)) if isinstance(cost, numbers.Real | Decimal) else None
