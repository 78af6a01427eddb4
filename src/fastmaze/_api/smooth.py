"""Straight segments: waypoints and lines of sight."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._binding import smoothing
from fastmaze._options import lists_options
from fastmaze._types import CellsLike, Path, RuleAndBlockedOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


@lists_options
def smooth(
    grid: ArrayLike, path: CellsLike | None, **options: Unpack[RuleAndBlockedOptions]
) -> Path | None:
    """Reduce a path on a 2-D grid to waypoints that are joined by clear straight segments.

    A segment runs between two cell centres. From each waypoint, `smooth` follows the path for at
    least one step, and stops before the first cell whose segment would touch a wall, even at a
    corner. It keeps both ends of the path, and both ends of a step through a link or across a
    wrapped edge. If `path` is None, it returns None.

    Pass the rules that were used to find the path. `move_cost` is not supported.

    Parameters
    ----------
    blocked : cells
        Walls for this call only.
    cost : array_like of the grid's shape
        Also stop before a segment that costs more than the part of the path that it replaces. For
        both, the cost is the length inside each cell times that cell's cost. inf is a wall.
    exits : array_like of bool
        A segment crosses the side of a cell only if that move is allowed. It passes through a
        corner only if both ways around it are allowed. The moves must include right, down, left
        and up.

    Examples
    --------
    >>> grid = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]
    >>> smooth(grid, solve(grid, (0, 0), (2, 0)))
    [(0, 0), (0, 2), (2, 2), (2, 0)]
    >>> detour = [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
    >>> smooth([[0, 0, 0], [0, 0, 0]], detour, cost=[[1, 9, 1], [1, 1, 1]])
    [(0, 0), (1, 1), (0, 2)]
    """
    return smoothing.smooth(grid, path, options)


@lists_options
def line_of_sight(
    grid: ArrayLike,
    starts: CellsLike,
    ends: CellsLike,
    *,
    open_ends: bool = False,
    **options: Unpack[RuleAndBlockedOptions],
) -> NDArray[np.bool_]:
    """Return a bool for each segment from ``starts[i]`` to ``ends[i]``: whether it is clear.

    A segment runs between two cell centres, and never across a wrapped edge. It is clear if it
    touches no wall, even at a corner, and `exits` allows it. A single cell is used for every pair.
    An end on a wall gives False, unless `open_ends` is true. It takes `blocked` and the rules, as
    `smooth` does.

    Examples
    --------
    >>> grid = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
    >>> line_of_sight(grid, (0, 0), [(0, 2), (1, 1), (2, 2)])
    array([ True, False, False])
    >>> line_of_sight(grid, (0, 1), [(1, 1), (2, 1)], open_ends=True)
    array([ True, False])
    """
    return smoothing.line_of_sight(grid, starts, ends, {"open_ends": open_ends, **options})
