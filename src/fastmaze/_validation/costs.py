"""The `cost` array, and `charge`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze import MazeError
from fastmaze._validation.arrays import first_cell
from fastmaze._validation.blocks import converted
from fastmaze._validation.grids import as_table, wrong_shape
from fastmaze._validation.scalars import as_choice

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Walls

MAX_COST = 1e290  # as in _kernels/domain/costs.pxd: no route can then add up to infinity


def as_costs(cost: object, shape: tuple[int, ...]) -> NDArray[Any]:
    """A new contiguous array, of the smallest type that is exact and that the kernels read."""
    if isinstance(cost, (int, float)):
        raise MazeError(
            f"cost must be 2-D or 3-D like the grid, got {cost}; pass np.full({shape}, {cost})"
        )
    array, mask = as_table("cost", cost, allow_3d=True)
    if array.shape != shape:
        raise wrong_shape("cost has", array.shape, shape)
    kind = array.dtype.kind
    if kind == "c":
        raise TypeError(f"cost must hold real numbers, got dtype {array.dtype}")
    dtype: type = np.float32 if np.can_cast(array.dtype, np.float32) else np.float64
    if mask is None and kind in "biu" and array.min() >= 0 and array.max() <= 255:
        dtype = np.uint8
    try:
        with np.errstate(over="raise", invalid="ignore"):
            array = converted(array, dtype)
    except (OverflowError, FloatingPointError):
        raise MazeError(f"cost holds a number above {MAX_COST}; use inf for a wall") from None
    if mask is not None:
        array[mask] = np.inf
    return array


def with_infinite_costs(walls: Walls, cost: NDArray[Any]) -> Walls:
    with np.errstate(invalid="ignore"):
        closed = converted(cost, np.bool_, np.isposinf)
    np.logical_or(closed, walls, out=closed)
    return closed.view(np.uint8)


def charges_mean(charge: object, cost: object) -> bool:
    is_mean = as_choice("charge", charge, ("entry", "mean")) == 1
    if cost is None:
        raise MazeError(f"charge={charge!r} applies only with cost; pass cost, or omit charge")
    return is_mean


def bad_costs(cost: NDArray[Any], walls: Walls) -> NDArray[np.bool_]:
    with np.errstate(invalid="ignore"):
        usable = (cost >= 0) & (cost <= np.array([MAX_COST])) | (cost == np.inf)
    bad: NDArray[np.bool_] = ~(usable | (walls != 0))
    return bad


def check_only_ends_are_bad(cost: NDArray[Any], bad: NDArray[np.bool_], ends: bytes) -> None:
    """`open_ends` gives an end with no usable cost that of its neighbour."""
    bad.flat[np.frombuffer(ends, np.int32)] = False
    if bad.any():
        raise first_bad_cost(cost, bad)


def first_bad_cost(cost: NDArray[Any], bad: NDArray[np.bool_]) -> MazeError:
    cell = first_cell(bad)
    value, fix = cost.item(cell), ""
    if math.isnan(value):
        fix = "; if it means no data, pass grid=np.isnan(raster), where raster is this cost array"
    elif value < 0:
        fix = "; if it means no data, pass grid=cost < 0"
    return MazeError(
        f"cost at {cell} is {value}; an open cell's cost must be from 0 to {MAX_COST}, or inf for "
        f"a wall{fix}"
    )


def too_large(rule: str) -> MazeError:
    return MazeError(
        f"{rule} times cost is above {MAX_COST} for some move, so routes could add up to "
        "infinity; use larger units"
    )
