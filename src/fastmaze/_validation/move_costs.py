"""The `move_cost` array."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze._errors import MazeError
from fastmaze._validation.arrays import values_and_mask
from fastmaze._validation.blocks import converted
from fastmaze._validation.costs import MAX_COST

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._binding.terrain import Terrain
    from fastmaze._types import Cell, Shape
    from fastmaze._validation.moves import Movement


def as_move_costs(
    move_cost: object, shape: Shape, movement: Movement, copy: bool
) -> tuple[NDArray[Any], tuple[int, ...]]:
    """Return an array of floats, whose broadcast axes have length 1, and its four strides."""
    for name in "diagonal_cost", "spacing":
        if getattr(movement.arguments, name) is not None:
            raise MazeError(f"move_cost gives each move its length; leave out {name}")
    needed = f"it must broadcast to {shape}, the grid's shape and then the number of moves"
    try:
        array, mask = values_and_mask(move_cost)
    except ValueError:
        raise MazeError(f"move_cost is not rectangular; {needed}") from None
    if array.dtype.kind not in "iuf":
        fix = "; to allow or forbid moves, pass it as exits" * (array.dtype.kind == "b")
        raise TypeError(f"move_cost must hold real numbers, got dtype {array.dtype}{fix}")
    try:
        whole = np.broadcast_to(array if mask is None else np.where(mask, np.inf, array), shape)
    except ValueError:
        raise MazeError(f"move_cost has shape {array.shape}; {needed}") from None
    stored = whole[tuple(slice(None if stride else 1) for stride in whole.strides)]
    dtype = np.float32 if np.can_cast(stored.dtype, np.float32) else np.float64
    if copy or stored.dtype != dtype or not stored.flags.aligned:
        try:
            with np.errstate(over="raise", invalid="ignore"):
                stored = converted(stored, dtype)
        except FloatingPointError:
            raise MazeError(f"move_cost holds a number above {MAX_COST}; use inf") from None
    strides = (
        stride * (size > 1) for stride, size in zip(stored.strides, stored.shape, strict=True)
    )
    return stored, (0, *strides)[-4:]


def bad_move(terrain: Terrain, cell: Cell, move: int, end: str | None = None) -> MazeError:
    lengths: Any = terrain.move_cost
    index = (*cell, move)
    value = lengths[tuple(np.mod(index, lengths.shape))]
    reason = "this move can be made" if end is None else f"open_ends allows this move for {end}"
    return MazeError(
        f"move_cost at {index} is {value}, and {reason}; it must be from 0 to {MAX_COST}, or inf "
        "to forbid the move"
    )
