"""Straight segments: waypoints and lines of sight."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fastmaze._binding import smoothing

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

    from fastmaze._types import CellsLike, ComponentsOptions, Path


def smooth(
    grid: ArrayLike, path: CellsLike | None, **options: Unpack[ComponentsOptions]
) -> Path | None:
    """Reduce a path to waypoints that are in sight of each other. None stays None.

    From each kept cell it goes on along the path, one step at least, until the straight segment
    to the next cell, centre to centre, would touch a wall, even at a corner. Both ends are kept,
    and so are those of a step by a link or round a wrapped edge. The grid is 2-D.

    Pass the rules that the path was found with. `move_cost` is an error.

    Parameters
    ----------
    blocked : cells
        Walls for this call.
    cost : array_like of the grid's shape
        Also stop before a segment that costs more than the stretch of path that it replaces.
        Both are measured as the length inside each cell times that cell's cost. inf is a wall.
    exits : array_like of bool
        A segment crosses only the sides that are open in its direction, and a corner only if both
        ways round it are. The moves must include right, down, left and up.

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


def line_of_sight(
    grid: ArrayLike,
    starts: CellsLike,
    ends: CellsLike,
    *,
    open_ends: bool = False,
    **options: Unpack[ComponentsOptions],
) -> NDArray[np.bool_]:
    """Say whether each segment from ``starts[i]`` to ``ends[i]`` is clear, as `smooth` sees it.

    A single cell is repeated. A segment runs from centre to centre, never round a wrapped edge.
    It is clear if it touches no wall, even at a corner, and `exits` allows it. An end on a wall
    gives False, unless `open_ends`. It takes `blocked` and the rules, as `smooth` does.

    Examples
    --------
    >>> grid = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
    >>> line_of_sight(grid, (0, 0), [(0, 2), (1, 1), (2, 2)])
    array([ True, False, False])
    >>> line_of_sight(grid, (0, 1), [(1, 1), (2, 1)], open_ends=True)
    array([ True, False])
    """
    return smoothing.line_of_sight(grid, starts, ends, {"open_ends": open_ends, **options})
