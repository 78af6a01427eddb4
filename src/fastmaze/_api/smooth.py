"""Turning a path into waypoints."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fastmaze import _core

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from fastmaze._types import CellsLike, Path


def smooth(grid: ArrayLike, path: CellsLike | None) -> Path | None:
    """Reduce a path to waypoints that are in sight of each other. None stays None.

    From each kept cell it goes on along the path, one step at least, until the straight segment
    to the next cell, centre to centre, would touch a wall, even at a corner. Both ends are kept.
    It knows only `grid`: not costs, `blocked` or `wrap`.

    Examples
    --------
    >>> grid = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]
    >>> smooth(grid, solve(grid, (0, 0), (2, 0)))
    [(0, 0), (0, 2), (2, 2), (2, 0)]
    """
    return _core.smooth(grid, path)
