"""The `cost` array."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze._errors import MazeError
from fastmaze._native.costs import survey_costs
from fastmaze._validation.blocks import converted
from fastmaze._validation.grids import as_table, masked_cells

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Indices
    from fastmaze._validation.forms import Terrain

MAX_COST = 1e290  # no route can then add up to infinity


def add_costs(terrain: Terrain, cost: object, snapshot: bool) -> None:
    array = as_table("cost", cost)
    if array.shape != terrain.shape:
        raise MazeError(f"cost has shape {array.shape}; it needs the grid's, {terrain.shape}")
    array = _as_bytes_or_doubles(array, snapshot)
    if (mask := masked_cells(cost)) is not None:
        array = np.ascontiguousarray(np.where(mask, np.inf, array))
    terrain.least_cost, has_infinity, first_bad = survey_costs(terrain.walls, array, MAX_COST)
    if first_bad >= 0:
        raise _bad_cost(array, first_bad)
    if has_infinity:
        terrain.walls = np.logical_or(terrain.walls, array == np.inf).view(np.uint8)
    terrain.cost = array


def check_opened_costs(cost: NDArray[Any], cells: Indices | list[int]) -> None:
    """A wall's cost may be anything, until `open_ends` opens it."""
    values = cost.take(cells).astype(np.float64)
    for place in np.flatnonzero(~((values >= 0) & (values <= MAX_COST) | (values == np.inf))):
        raise _bad_cost(cost, int(cells[place]))


def _as_bytes_or_doubles(array: NDArray[Any], copy: bool) -> NDArray[Any]:
    kind = array.dtype.kind
    if kind == "c":
        raise TypeError(f"cost must hold real numbers, got dtype {array.dtype}")
    is_small = array.dtype.char in "B?" or (kind in "iu" and 0 <= array.min() <= array.max() <= 255)
    dtype = np.uint8 if is_small else np.float64
    if array.dtype == dtype and array.flags.c_contiguous and array.flags.aligned and not copy:
        return array
    try:
        with np.errstate(over="raise", invalid="ignore"):
            return converted(array, dtype)
    except (OverflowError, FloatingPointError):
        raise MazeError(f"cost holds a number above {MAX_COST}; use inf for a wall") from None


def _bad_cost(cost: NDArray[Any], cell: int) -> MazeError:
    return MazeError(
        f"cost at {divmod(cell, cost.shape[1])} is {cost.item(cell)}; an open cell's cost must be "
        f"from 0 to {MAX_COST}, or inf for a wall"
    )
