"""Starts, sources and goals."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from fastmaze import CellError, MazeError
from fastmaze._validation.cells import is_one_cell, refuse_set
from fastmaze._wording import counted

if TYPE_CHECKING:
    from fastmaze._types import Cell


def closed_end(
    name: str, cell: Cell, on_wall: bool, cost: float, call_takes_open_ends: bool
) -> CellError:
    or_open_it = ", or pass open_ends=True" if call_takes_open_ends else ""
    if not on_wall:
        return CellError(f"{name}={cell} is in blocked; remove it there{or_open_it}")
    if cost == math.inf:
        return CellError(
            f"{name}={cell} is on a wall, as its cost is inf; pick an open cell{or_open_it}"
        )
    return CellError(
        f"{name}={cell} is on a wall; 0 is open and every other value is a wall, so pick an open "
        f"cell{or_open_it}. If your grid marks floor with 1, use grid == 0 in its place"
    )


def pair_up(
    starts: object, firsts: bytes, goals: object, lasts: bytes, name: str = "goals"
) -> tuple[bytes, bytes]:
    """The int32 cells of `starts` and `goals`, in equal numbers. A single cell is repeated."""
    refuse_set("starts", starts)
    refuse_set(name, goals)
    start_count, goal_count = len(firsts) // 4, len(lasts) // 4
    if start_count == goal_count:
        return firsts, lasts
    if is_one_cell(starts):
        return firsts * goal_count, lasts
    if is_one_cell(goals):
        return firsts, lasts * start_count
    raise MazeError(
        f"starts has {counted(start_count, 'cell')} and {name} has {goal_count}; pass the same "
        "number of each, or a single cell for all pairs, not in a list"
    )
