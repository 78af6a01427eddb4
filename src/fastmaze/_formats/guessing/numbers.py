"""Tables of numbers that are not mazes: costs, bit masks and coordinates."""

import numpy as np
from numpy.typing import ArrayLike

from fastmaze import FormatError
from fastmaze._formats.legend import AS_A_GRID, AS_COSTS
from fastmaze._formats.puzzle import Reading

_MOST_LISTED = 8
_WIDEST_LIST = 4  # columns, as in x1,y1,x2,y2


def refuse_solid_wall(reading: Reading) -> None:
    """With two non-zero values, 1/20 of the cells must be floor. With more, 1/6 must be."""
    grid, start, goal = reading.puzzle
    marks = bool(start) + (len(goal) if isinstance(goal, list) else bool(goal))
    floor = (grid.size - np.count_nonzero(grid) - marks) / grid.size
    if floor >= 1 / 6:
        return
    kinds = np.count_nonzero(np.unique(reading.numbers))
    rows, cols = grid.shape
    cause = "the numbers would leave almost no floor, since only 0 is open"
    if kinds > 2 and 2 <= cols <= _WIDEST_LIST and rows >= 2 * cols:
        raise FormatError(
            f"{cause}; with {rows} rows of {cols}, the file seems to list coordinates. If it does, "
            f"{AS_A_GRID}. {AS_COSTS}"
        )
    if kinds > 2 or (kinds == 2 and floor < 1 / 20):
        raise FormatError(
            f"{cause}; the file looks like costs, bit masks or coordinates. {AS_COSTS}. If each "
            f"number is a wall or floor, {ask_about(reading.numbers)}"
        )


def ask_about(numbers: ArrayLike) -> str:
    values = np.unique(numbers).real.astype(float)
    listed = ", ".join(f"{value:.10g}" for value in values[:_MOST_LISTED])
    if len(values) > _MOST_LISTED:
        listed += f", ... {values[-1]:.10g}"
    return (
        f"check what the file's values ({listed}) mean: name the walls with --walls=N,N or "
        "the floor with --floor=N,N, or make only those above T walls with --threshold T"
    )
