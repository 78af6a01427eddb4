"""The values of `MutableMaze.set`."""

from __future__ import annotations

import reprlib
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze import MazeError
from fastmaze._validation.arrays import rectangular
from fastmaze._validation.blocks import converted
from fastmaze._validation.cells import refuse_set
from fastmaze._validation.costs import MAX_COST
from fastmaze._wording import counted

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Cell, Shape

# For each argument: the kinds of dtype that it takes, their name, the dtype that it is read as, and
# what a masked entry stands for.
_FORMS: dict[str, tuple[str, str, type, float]] = {
    "wall": ("biuf", "True or False", np.bool_, True),
    "cost": ("biuf", "real numbers", np.float64, np.inf),
    "exits": ("b", "True or False", np.bool_, False),
    "move_cost": ("iuf", "real numbers", np.float64, np.inf),
}


def as_values(name: str, value: object, cells: object, count: int, row: Shape) -> NDArray[Any]:
    """A new array with one item for all of the `count` `cells`, or one for each.

    An item has the shape `row`: it is one value, or one for each move.
    """
    kinds, needed, dtype, if_masked = _FORMS[name]
    array, mask = rectangular(name, value, _shapes(count, row))
    if array.dtype.kind not in kinds and array.size:
        raise TypeError(f"{name} must hold {needed}, got {reprlib.repr(value)}")
    is_one = array.shape in ((), row)
    if not is_one:
        refuse_set("cells", cells)
        if array.shape != (count, *row):
            raise MazeError(
                f"{name} has shape {array.shape} and cells has {counted(count, 'cell')}; "
                f"{_shapes(count, row)} (for a mask, as in {name}[mask])"
            )
    values: NDArray[Any] = np.empty((1 if is_one else count, *row), dtype)
    try:
        with np.errstate(over="raise", invalid="ignore"):
            values[...] = array if mask is None else np.where(mask, if_masked, array)
    except FloatingPointError:
        raise MazeError(f"{name} holds a number above {MAX_COST}; use inf") from None
    return values


def _shapes(count: int, row: Shape) -> str:
    if row:
        return f"pass a row of {row[0]} for all, with an entry for each move, or {(count, *row)}"
    return "pass one value for all, or one for each cell in the same order"


def able_to_hold(stored: NDArray[Any], values: NDArray[Any], shape: Shape) -> NDArray[Any]:
    """`stored` if the values can be written into it exactly, cell by cell; or else such a copy."""
    dtype = stored.dtype
    with np.errstate(all="ignore"):
        while dtype != values.dtype and not np.array_equal(values.astype(dtype), values, True):
            dtype = np.dtype(np.float32 if dtype == np.uint8 else np.float64)
    if dtype == stored.dtype and stored.shape == shape and stored.flags.c_contiguous:
        return stored
    return converted(np.broadcast_to(stored, shape), dtype)


def nothing_to_set() -> TypeError:
    return TypeError("set needs at least one of wall, cost, exits and move_cost, such as wall=True")


def missing_rule(name: str) -> MazeError:
    example = {"cost": "np.ones(grid.shape)", "exits": "True", "move_cost": "1"}[name]
    return MazeError(
        f"{name} cannot be set, because this maze was made without it; pass {name}={example} or "
        "your own array to MutableMaze"
    )


def bad_cost(cell: Cell, cost: float) -> MazeError:
    return MazeError(
        f"cost at {cell} would be {cost}; an open cell's cost must be from 0 to {MAX_COST}, or inf "
        "for a wall"
    )


def in_another_call() -> MazeError:
    return MazeError(
        "this maze is in the middle of another call on this thread, perhaps one that a signal "
        "handler interrupted; try again after that call has returned"
    )
