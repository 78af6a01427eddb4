"""`exits` and `move_cost`: the arrays that have an entry for each move from each cell."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze import MazeError
from fastmaze._validation.arrays import rectangular
from fastmaze._validation.blocks import converted
from fastmaze._validation.costs import MAX_COST

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Cell, Shape
    from fastmaze._validation.moves import Movement


def as_exits(exits: object, shape: Shape, copy: bool) -> NDArray[np.bool_]:
    """`shape` is the grid's and then the number of moves. Broadcast axes get length 1."""
    array, mask = rectangular("exits", exits, _needed(shape))
    if array.dtype != bool:
        raise TypeError(f"exits has dtype {array.dtype}; it must be bool, as in exits != 0")
    stored = _without_repeats("exits", array if mask is None else array & ~mask, shape)
    return converted(stored, np.bool_) if copy else stored


def as_move_costs(move_cost: object, shape: Shape, movement: Movement, copy: bool) -> NDArray[Any]:
    """As `as_exits`, but of floats."""
    for name in "diagonal_cost", "spacing":
        if getattr(movement.arguments, name) is not None:
            raise MazeError(f"move_cost gives each move its length; leave out {name}")
    array, mask = rectangular("move_cost", move_cost, _needed(shape))
    if array.dtype.kind not in "iuf":
        fix = "; to allow or forbid moves, pass it as exits" if array.dtype == bool else ""
        raise TypeError(f"move_cost must hold real numbers, got dtype {array.dtype}{fix}")
    if mask is not None:
        array = np.where(mask, np.inf, array)
    stored = _without_repeats("move_cost", array, shape)
    dtype = np.float32 if np.can_cast(stored.dtype, np.float32) else np.float64
    if not copy and stored.dtype == dtype and stored.flags.aligned:
        return stored
    try:
        with np.errstate(over="raise", invalid="ignore"):
            return converted(stored, dtype)
    except FloatingPointError:
        raise MazeError(f"move_cost holds a number above {MAX_COST}; use inf") from None


def strides_of(array: NDArray[Any]) -> tuple[int, ...]:
    """Four of them, with 0 for a broadcast axis."""
    pairs = zip(array.strides, array.shape, strict=True)
    return (0, *(stride * (size > 1) for stride, size in pairs))[-4:]


def _without_repeats(name: str, array: NDArray[Any], shape: Shape) -> NDArray[Any]:
    # If such an array broadcasts, it is by chance, and its axes would be misread.
    if array.ndim >= 2 and array.shape == shape[:-1][-array.ndim :]:
        raise MazeError(
            f"{name} has shape {array.shape}, which has the grid's axes and none for the moves; "
            f"{_needed(shape)}. Pass {name}[..., None] for one entry for each cell, or add axes of "
            "length 1 in front if the last axis is for the moves"
        )
    try:
        whole = np.broadcast_to(array, shape)
    except ValueError:
        raise MazeError(f"{name} has shape {array.shape}; {_needed(shape)}") from None
    return whole[tuple(slice(None if stride else 1) for stride in whole.strides)]


def _needed(shape: Shape) -> str:
    return f"it must broadcast to {shape}, the grid's shape and then the number of moves"


def bad_move(lengths: NDArray[Any], cell: Cell, move: int, is_at_end: bool) -> MazeError:
    index = (*cell, move)
    value = lengths[tuple(np.mod(index, lengths.shape))]
    reason = "open_ends allows this move" if is_at_end else "this move can be made"
    return MazeError(
        f"move_cost at {index} is {value}, and {reason}; it must be from 0 to {MAX_COST}, or inf "
        "to forbid the move"
    )


def one_way(rules: list[str], source: Cell, target: Cell) -> MazeError:
    return MazeError(
        f"{' or '.join(rules)} has a one-way move from {source} to {target}, so its regions are "
        "not defined; allow the move back or forbid both, or use explore"
    )
