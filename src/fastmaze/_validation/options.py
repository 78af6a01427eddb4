"""The options of a single query."""

from __future__ import annotations

import os
import reprlib
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze import MazeError
from fastmaze._validation.arrays import first_true, values_and_mask
from fastmaze._validation.cells import refuse_set
from fastmaze._validation.costs import MAX_COST
from fastmaze._validation.moves import direction_of
from fastmaze._validation.rules import as_offset
from fastmaze._validation.scalars import as_integer, as_number
from fastmaze._wording import counted

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._validation.moves import Triple

METHODS = ("auto", "bfs", "dijkstra", "astar")


def as_turns(turn_cost: object, heading: object, ndim: int) -> tuple[float, Triple]:
    if turn_cost is None:
        raise MazeError("heading applies only with turn_cost; pass turn_cost, or omit heading")
    offset = (0, 0, 0) if heading is None else as_offset("heading", heading, ndim)
    return as_number("turn_cost", turn_cost, 0, MAX_COST), direction_of(offset)


def as_initial(initial: Any, ends: str, cells: object, count: int) -> NDArray[np.float64]:
    """A new array, with one distance for each of the `count` `cells`, which are called `ends`."""
    refuse_set(ends, cells)
    try:
        values, mask = values_and_mask(initial)
    except ValueError:  # ragged
        values, mask = np.empty(0, object), None
    if values.dtype.kind not in "biuf":
        raise TypeError(
            f"initial must be numbers, one for each of {ends}, got {reprlib.repr(initial)}"
        )
    values = np.atleast_1d(values)
    if mask is not None:
        raise TypeError(
            f"initial[{mask.argmax()}] is masked; give it a number, or leave its cell out of {ends}"
        )
    if values.shape != (count,):
        raise MazeError(
            f"initial has shape {values.shape} and {ends} has {counted(count, 'cell')}; pass one "
            "number for each, in the same order (for a mask, as in raster[mask])"
        )
    with np.errstate(over="ignore", invalid="ignore"):
        distances = values.astype(np.float64) + 0.0  # -0.0 becomes 0.0
    if (place := first_true(~(abs(distances) <= MAX_COST))) is not None:
        raise MazeError(
            f"initial[{place}] is {values[place]}; it must be from {-MAX_COST} to {MAX_COST}"
        )
    return distances


def as_thread_count(workers: object) -> int:
    count = as_integer("workers", workers)
    if count == -1:
        return (
            len(os.sched_getaffinity(0))
            if hasattr(os, "sched_getaffinity")
            else os.cpu_count() or 1
        )
    if count < 1:
        raise MazeError(f"workers={count} is out of range; pass 1 or more, or -1 for every core")
    return count


def partial_with_turns() -> MazeError:
    return MazeError("turn_cost does not apply with partial=True; leave one of them out")


def bfs_without_unit_steps() -> MazeError:
    return MazeError(
        'method="bfs" needs unit steps: no cost, move_cost, spacing, turn_cost or link with a '
        'cost, and diagonal_cost=1 with diagonals; pass method="auto"'
    )
