"""Turning a path into waypoints."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fastmaze._binding import smoothing

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from fastmaze._types import CellsLike, Path


def smooth(
    grid: ArrayLike,
    path: CellsLike | None,
    *,
    blocked: CellsLike | None = None,
    cost: ArrayLike | None = None,
) -> Path | None:
    """Reduce a path to waypoints that are in sight of each other. None stays None.

    From each kept cell it goes on along the path, one step at least, until the straight segment
    to the next cell, centre to centre, would touch a wall, even at a corner. Both ends are kept.
    The grid is 2-D, and segments do not wrap round its edges.

    Parameters
    ----------
    blocked : cells
        Walls for this call.
    cost : array_like of the grid's shape
        Also stop before a segment that costs more than the stretch of path that it replaces.
        Both are measured as the length inside each cell times that cell's cost. inf is a wall.

    Examples
    --------
    >>> grid = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]
    >>> smooth(grid, solve(grid, (0, 0), (2, 0)))
    [(0, 0), (0, 2), (2, 2), (2, 0)]
    >>> detour = [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
    >>> smooth([[0, 0, 0], [0, 0, 0]], detour, cost=[[1, 9, 1], [1, 1, 1]])
    [(0, 0), (1, 1), (0, 2)]
    """
    return smoothing.smooth(grid, path, blocked, cost)
