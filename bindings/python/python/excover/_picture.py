"""What prints as text, and draws itself in a notebook."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Picture:
    """Text, and the same as an SVG image if there is one."""

    text: str
    svg: str | None

    def __repr__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str | None:
        return self.svg
