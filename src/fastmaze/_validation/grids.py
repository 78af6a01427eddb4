"""Grids: any 2-D or 3-D array-like becomes contiguous ``uint8`` in which 0 is open."""

from __future__ import annotations

import math
import numbers
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze import MazeError
from fastmaze._validation.arrays import rectangular
from fastmaze._validation.blocks import converted
from fastmaze._wording import counted, size_text

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Walls

    Table = tuple[NDArray[Any], NDArray[np.bool_] | None]

MAX_PADDED_CELLS = 2**31 - 1
ONE_CHANNEL = "pick one channel of a picture, as in a[:, :, 0]"


def fits_one_search(shape: tuple[int, ...]) -> bool:
    return math.prod(size + 2 for size in shape) <= MAX_PADDED_CELLS


def check_shape(shape: tuple[int, ...], name: str = "grid") -> None:
    if not fits_one_search(shape):
        product = " * ".join(f"({axis} + 2)" for axis in ("layers", "rows", "cols")[-len(shape) :])
        raise MazeError(
            f"{name} is {size_text(shape)}, past the size limit: {product} must be at "
            f"most {MAX_PADDED_CELLS:,}; crop it or use larger cells"
        )


def wrong_shape(subject: str, found: tuple[int, ...], shape: tuple[int, ...]) -> MazeError:
    return MazeError(f"{subject} shape {found}; it must have the grid's shape, {shape}")


def only_2d(name: str, shape: tuple[int, ...]) -> MazeError:
    return MazeError(
        f"{name} must be 2-D (rows, cols) here, got shape {shape}; {ONE_CHANNEL}, or one layer"
    )


def as_walls(grid: object, allow_3d: bool = False) -> Walls:
    """Check `grid`, and convert it unless it is contiguous bytes already."""
    array, mask = as_table("grid", grid, allow_3d)
    if array.dtype.char in "B?" and array.flags.c_contiguous:
        walls = array.view(np.uint8)
    else:
        # Not a cast to uint8, which would turn 256 and 0.5 into open floor.
        walls = converted(array, np.bool_, _is_not_zero).view(np.uint8)
    return walls if mask is None else np.logical_or(walls, mask, order="C").view(np.uint8)


def _is_not_zero(block: NDArray[Any]) -> NDArray[np.bool_]:
    with np.errstate(invalid="ignore"):  # a signalling NaN is a wall like any other
        is_wall: NDArray[np.bool_] = block != 0
    return is_wall


def as_table(name: str, table: object, allow_3d: bool = False) -> Table:
    """Check for a non-empty array of numbers within the size limit. Return it and its mask."""
    array, mask = (table, None) if type(table) is np.ndarray else _read_table(name, table)
    kind = array.dtype.kind
    if kind in "SUT":
        raise _text_error(name)
    if kind not in "biufcO" or (kind == "O" and array.ndim == 0):
        found = type(table).__name__ if array.ndim == 0 else f"dtype {array.dtype}"
        raise TypeError(f"{name} must be an array or nested lists of numbers, got {found}")
    if array.size == 0:
        raise MazeError(f"{name} is empty (shape {array.shape}); it needs at least one cell")
    if array.ndim == 3 and not allow_3d:
        raise only_2d(name, array.shape)
    if array.ndim not in (2, 3):
        forms = "2-D (rows, cols) or 3-D (layers, rows, cols)" if allow_3d else "2-D (rows, cols)"
        raise MazeError(f"{name} must be {forms}, got shape {array.shape}; reshape it")
    check_shape(array.shape, name)
    if kind == "O":
        _check_objects(name, array)
    return array, mask


def _read_table(name: str, table: Any) -> Table:
    if isinstance(table, (str, bytes)):
        raise _text_error(name)
    if hasattr(table, "toarray"):
        raise TypeError(f"{name} is a sparse {type(table).__name__}; pass {name}.toarray()")
    if isinstance(table, tuple) and hasattr(table, "grid"):
        raise TypeError(f"{name} is a {type(table).__name__}; pass its .grid")
    if isinstance(table, (list, tuple)):
        _check_rows(name, table)
    elif len(getattr(table, "shape", ())) in (2, 3):
        check_shape(tuple(table.shape), name)
    return rectangular(name, table, "give every row the same length, with one number per cell")


def _check_rows(name: str, rows: list[Any] | tuple[Any, ...]) -> None:
    if any(isinstance(row, (str, bytes)) for row in rows):
        raise _text_error(name)
    try:
        lengths = [len(row) for row in rows]
    except TypeError:
        return  # not a list of rows, which the checks on the array will explain
    for index, length in enumerate(lengths):
        if length != lengths[0]:
            raise MazeError(
                f"{name} is not rectangular: row {index} has {counted(length, 'cell')} and row 0 "
                f"has {lengths[0]}; give every row the same length"
            )
    first = rows[0][0] if any(lengths) and isinstance(rows[0], (list, tuple, np.ndarray)) else 0
    depth = (len(first),) if isinstance(first, (list, tuple)) else np.shape(first)[:1]
    check_shape((len(rows), max(lengths, default=0), *depth), name)


def _check_objects(name: str, array: NDArray[Any]) -> None:
    for kind in set(map(type, array.flat)):
        if issubclass(kind, (str, bytes)):
            raise _text_error(name)
        if not issubclass(kind, (numbers.Number, np.bool_)):
            raise TypeError(f"{name} holds a {kind.__name__}; every cell must be a number")


def _text_error(name: str) -> TypeError:
    fix = "read a text maze with fastmaze.parse(text)" if name == "grid" else "convert them first"
    return TypeError(f"{name} holds strings, not numbers; {fix}")
