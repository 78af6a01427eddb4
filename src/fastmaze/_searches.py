"""The search functions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fastmaze._errors import MazeError
from fastmaze._native.plain import solve_plain
from fastmaze._validation.cells import as_cell, wall_error
from fastmaze._validation.grids import as_walls

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from fastmaze._types import CellLike, Path


def solve(grid: ArrayLike, start: CellLike, goal: CellLike, *, method: str = "auto") -> Path | None:
    """Find a shortest path: the one that breadth-first search finds.

    Parameters
    ----------
    grid : array_like of shape (rows, cols)
        0 is open; any other value is a wall.
    start, goal : (row, col)
    method : {"auto", "bfs"}
        "auto" picks the fastest kernel. Both give the same path.

    Returns
    -------
    list of (row, col) or None
        The path with both ends included, or None if there is no route.

    Examples
    --------
    >>> solve([[0, 1], [0, 0]], (0, 0), (1, 1))
    [(0, 0), (1, 0), (1, 1)]
    >>> solve([[0, 1, 0]], (0, 0), (0, 2)) is None
    True
    """
    if method == "auto":
        path = solve_plain(grid, start, goal)
        if path is not NotImplemented:
            return path
    elif method != "bfs":
        raise MazeError(f'method={method!r} is unknown; pass "auto" or "bfs"')
    walls = as_walls(grid)
    start, goal = as_cell("start", start, walls.shape), as_cell("goal", goal, walls.shape)
    for name, cell in ("start", start), ("goal", goal):
        if walls[cell]:
            raise wall_error(name, cell)
    return solve_plain(walls, start, goal, method == "bfs")
