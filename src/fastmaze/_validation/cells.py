"""Cells: pairs of integers inside the grid."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Mapping, Set
from typing import TYPE_CHECKING, Any

from fastmaze._errors import CellError

if TYPE_CHECKING:
    from fastmaze._types import Cell


def as_pair(name: str, pair: Any, form: str = "(row, col)") -> Cell:
    try:
        # These unpack, but not in an order or with a meaning that the caller chose.
        if type(pair) is not tuple and isinstance(pair, (Set, Mapping, bytes)):
            raise TypeError
        row, col = pair
        return operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        raise TypeError(
            f"{name} must be a pair of integers {form}, got {reprlib.repr(pair)}"
        ) from None


def as_cell(name: str, cell: object, shape: tuple[int, ...]) -> Cell:
    row, col = as_pair(name, cell)
    if not (0 <= row < shape[0] and 0 <= col < shape[1]):
        raise outside_error(name, (row, col), shape)
    return row, col


def outside_error(name: str, cell: Cell, shape: tuple[int, ...]) -> CellError:
    rows, cols = shape
    return CellError(
        f"{name}={cell} is outside the {rows}x{cols} grid; pass (row, col), not (x, y), "
        f"with 0 <= row < {rows} and 0 <= col < {cols}"
    )


def wall_error(name: str, cell: Cell) -> CellError:
    return CellError(
        f"{name}={cell} is on a wall; 0 is open and every other value is a wall, so pick an open "
        "cell, or pass grid == 0 if your grid marks floor with 1"
    )
