"""Cells, one or many: integers inside the grid, one for each axis."""

from __future__ import annotations

import itertools
import reprlib
from collections.abc import Iterable, Mapping, MappingView, Set
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze import CellError, MazeError
from fastmaze._validation.arrays import as_array, values_and_mask
from fastmaze._validation.grids import ONE_CHANNEL, wrong_shape
from fastmaze._validation.scalars import to_index
from fastmaze._wording import size_text

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Cell, Indices

AXES = ("layer", "row", "col")


def as_integers(name: str, values: Any, axes: tuple[str, ...]) -> tuple[int, ...]:
    """Check that `values` holds one integer for each of `axes`."""
    integers = _integers_in(values)
    if len(integers) != len(axes):
        form = "a pair of" if len(axes) == 2 else "three"
        raise TypeError(
            f"{name} must be {form} integers ({', '.join(axes)}), got {reprlib.repr(values)}"
        )
    return integers


def _integers_in(values: Any) -> tuple[int, ...]:
    """The first four integers at most; an empty tuple if `values` holds anything else."""
    if type(values) is not tuple:
        # These unpack, but not in an order or with a meaning that the caller chose.
        if isinstance(values, (Set, Mapping, bytes)):
            return ()
        if hasattr(values, "__array__"):
            values = as_array(values)
    try:
        return tuple(map(to_index, itertools.islice(values, 4)))
    except (TypeError, ValueError):
        return ()


def as_cell(name: str, cell: object, shape: tuple[int, ...]) -> Cell:
    axes = AXES[-len(shape) :]
    if (
        len(shape) == 3
        and isinstance(cell, (tuple, list, np.ndarray))
        and len(_integers_in(cell)) == 2
    ):
        raise MazeError(
            f"{name} has two numbers, but the grid has shape {shape}; {ONE_CHANNEL}, or pass "
            "cells as (layer, row, col)"
        )
    if name == "goal" and isinstance(cell, list) and cell and all(map(is_one_cell, cell)):
        raise TypeError(
            f"goal must be one cell, got the list {reprlib.repr(cell)}; pass one of them, or call "
            "nearest for the path to the nearest one"
        )
    place = as_integers(name, cell, axes)
    if not all(0 <= index < size for index, size in zip(place, shape, strict=True)):
        bounds = " and ".join(
            f"0 <= {axis} < {size}" for axis, size in zip(axes, shape, strict=True)
        )
        raise CellError(
            f"{name}={place} is outside the {size_text(shape)} grid; pass ({', '.join(axes)}), "
            f"not ({', '.join('xyz'[: len(shape)])}), with {bounds}"
        )
    return place


def as_index(name: str, cell: object, shape: tuple[int, ...]) -> int:
    index = 0
    for value, size in zip(as_cell(name, cell, shape), shape, strict=True):
        index = index * size + value
    return index


def is_one_cell(cells: Any) -> bool:
    if hasattr(cells, "__array__"):
        if not hasattr(cells, "__dask_graph__"):  # which would be computed again
            cells = np.asarray(cells)
        if cells.ndim != 1 or cells.shape not in ((2,), (3,)):
            return False
        return cells.dtype.kind in "iu" or not isinstance(np.asarray(cells)[0], Iterable)
    if not isinstance(cells, (tuple, list, range)) or len(cells) not in (2, 3):
        return False
    return not np.iterable(cells[0]) and getattr(cells[0], "ndim", 0) == 0


def item_name(name: str, cells: object, place: int) -> str:
    """What an error calls one of `cells`."""
    return name if is_one_cell(cells) else f"{name}[{place}]"


def is_unordered(items: object) -> bool:
    """The keys of a mapping are a set too, but they do have an order."""
    return isinstance(items, Set) and not isinstance(items, MappingView)


def refuse_set(name: str, cells: object) -> None:
    """For cells whose order matters."""
    if is_unordered(cells):
        raise TypeError(
            f"{name} is a set, which has no order, and here the order of the cells matters; "
            f"pass a list, such as sorted({name})"
        )


def as_indices(name: str, cells: Any, shape: tuple[int, ...], if_masked: bool = False) -> Indices:
    """Any form of "cells" as a new array of flat indices, in the order given.

    If `cells` is a bool masked array, its masked entries are read as `if_masked`.
    """
    if hasattr(cells, "__array__"):
        cells = as_array(cells)
    if is_one_cell(cells):
        return np.array([as_index(name, cells, shape)], np.int32)
    cells = _as_collection(name, cells, len(shape))
    array = _in_one_array(cells, if_masked)
    if array.dtype == bool and array.size:
        if array.shape != shape:
            raise wrong_shape(f"{name} is a mask of", array.shape, shape)
        return np.flatnonzero(array).astype(np.int32)
    if array.dtype.kind in "iu" and array.shape[1:] == (len(shape),):
        if ((array >= 0) & (array < np.array(shape))).all():
            return np.array(np.ravel_multi_index(tuple(array.T.astype(np.intp)), shape), np.int32)
    elif array.shape == shape and shape[1:] != (2,):
        raise TypeError(f"{name} has dtype {array.dtype}; a mask must be bool, as in {name} != 0")
    indices = [as_index(f"{name}[{place}]", cell, shape) for place, cell in enumerate(cells)]
    return np.array(indices, np.int32)


def refuse_tuple_of_arrays(name: str, cells: object, ndim: int = 3) -> None:
    if (
        isinstance(cells, tuple)
        and len(cells) in (2, ndim)
        and all(hasattr(c, "ndim") for c in cells)
    ):
        raise TypeError(
            f"{name} is a tuple of {len(cells)} arrays, which could be cells or the rows and "
            "columns from np.nonzero; pass np.argwhere(mask), the mask itself, or a list of cells"
        )


def _as_collection(name: str, cells: Any, ndim: int) -> Any:
    refuse_tuple_of_arrays(name, cells, ndim)
    if isinstance(cells, (str, bytes)) or not np.iterable(cells):
        raise TypeError(
            f"{name} must be a ({', '.join(AXES[-ndim:])}) cell, an iterable of cells or a bool "
            f"mask, got {reprlib.repr(cells)}"
        )
    if isinstance(cells, (np.ndarray, memoryview)):
        return cells
    return tuple(as_array(cell) if hasattr(cell, "__array__") else cell for cell in cells)


def _in_one_array(cells: Any, if_masked: bool) -> NDArray[Any]:
    """Returns an empty array if the items must be checked one by one, to find the bad one."""
    try:
        array, mask = values_and_mask(cells)
    except ValueError:  # ragged
        return np.empty(0, object)
    if mask is None:
        return array
    return np.where(mask, if_masked, array) if array.dtype == bool else np.empty(0, object)
