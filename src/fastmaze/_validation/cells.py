"""Cells, one or many: pairs of integers inside the grid."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping, Set
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze._errors import CellError, MazeError
from fastmaze._native.cells import indices_if_plain
from fastmaze._validation.scalars import to_index

if TYPE_CHECKING:
    from fastmaze._types import Cell, Indices


def as_pair(name: str, pair: Any, form: str = "(row, col)") -> Cell:
    try:
        # These unpack, but not in an order or with a meaning that the caller chose.
        if type(pair) is not tuple and isinstance(pair, (Set, Mapping, bytes)):
            raise TypeError
        row, col = pair
        return to_index(row), to_index(col)
    except (TypeError, ValueError):
        raise TypeError(
            f"{name} must be a pair of integers {form}, got {reprlib.repr(pair)}"
        ) from None


def as_cell(name: str, cell: object, shape: tuple[int, ...]) -> Cell:
    row, col = as_pair(name, cell)
    rows, cols = shape
    if not (0 <= row < rows and 0 <= col < cols):
        raise CellError(
            f"{name}={(row, col)} is outside the {rows}x{cols} grid; pass (row, col), not (x, y), "
            f"with 0 <= row < {rows} and 0 <= col < {cols}"
        )
    return row, col


def is_one_cell(cells: Any) -> bool:
    if isinstance(cells, np.ndarray):
        return cells.shape == (2,) and not isinstance(cells[0], Iterable)
    if not isinstance(cells, (tuple, list, range)) or len(cells) != 2:
        return False
    return not isinstance(cells[0], Iterable)


def as_indices(name: str, cells: Any, shape: tuple[int, int]) -> Indices:
    """Any form of "cells" as a new array of ``row * cols + col``, in the order given."""
    if is_one_cell(cells):
        row, col = as_cell(name, cells, shape)
        return np.array([row * shape[1] + col], np.int32)
    cells = _as_collection(name, cells)
    if type(cells) is tuple and (indices := indices_if_plain(cells, *shape)) is not None:
        return indices
    try:
        array = np.asarray(cells)
    except ValueError:  # ragged, which the check of each item will explain
        array = np.empty(0, object)
    if array.dtype == bool and array.size:
        if array.shape != shape:
            raise MazeError(f"{name} is a mask of shape {array.shape}; it needs the grid's {shape}")
        return np.flatnonzero(array).astype(np.int32)
    if array.dtype.kind in "iu" and array.shape[1:] == (2,) and array.size:
        pairs = array.astype(np.uint64)  # a negative index becomes a huge one
        outside = (pairs[:, 0] >= shape[0]) | (pairs[:, 1] >= shape[1])
        if not outside.any():
            return pairs[:, 0].astype(np.int32) * shape[1] + pairs[:, 1].astype(np.int32)
    elif array.shape == shape and shape[1] != 2:
        raise TypeError(f"{name} has dtype {array.dtype}; a mask must be bool, as in {name} != 0")
    checked = [as_cell(f"{name}[{place}]", cell, shape) for place, cell in enumerate(cells)]
    return np.array([row * shape[1] + col for row, col in checked], np.int32)


def _as_collection(name: str, cells: Any) -> Any:
    if isinstance(cells, tuple) and len(cells) == 2 and all(hasattr(c, "ndim") for c in cells):
        raise TypeError(
            f"{name} is a tuple of two arrays, which could be two cells or the rows and columns "
            "from np.nonzero; pass np.argwhere(mask), the mask itself, or a list of cells"
        )
    if getattr(cells, "ndim", 0) > 0:
        return np.asarray(cells)
    if isinstance(cells, (str, bytes)) or not np.iterable(cells):
        raise TypeError(
            f"{name} must be a (row, col) cell, an iterable of cells or a bool mask, "
            f"got {reprlib.repr(cells)}"
        )
    return tuple(cells)
