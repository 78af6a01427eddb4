"""Distance by travel in any direction."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fastmaze._binding import geodesic as binding
from fastmaze._results.geodesic import Geodesic

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import ArrayLike

    from fastmaze._types import CellsLike


def geodesic(
    grid: ArrayLike,
    sources: CellsLike,
    *,
    cost: ArrayLike | None = None,
    spacing: float | Sequence[float] | None = None,
    initial: ArrayLike | None = None,
    blocked: CellsLike | None = None,
    max_distance: float | None = None,
) -> Geodesic:
    """Measure the distance from the nearest source by travel in any direction, in 2-D or 3-D.

    It solves the eikonal equation by fast marching, from centre to centre, so a distance is close
    and not exact. It reaches the cells that four moves reach, or six in 3-D.

    Parameters
    ----------
    cost : array_like of the grid's shape
        A price for each unit of length inside the cell, above 0. inf is a wall.
    spacing : float, or one for each axis
        A cell's size.
    initial : array_like
        For each source, a distance to start from. It may be negative.
    blocked : cells
        Walls for this call.
    max_distance : float
        Cells farther than this are unreached, and the search stops there.

    Examples
    --------
    >>> field = geodesic([[0] * 41] * 31, (0, 0))
    >>> round(float(field.distance[30, 40]), 1)
    50.0
    >>> field.directions([(30, 40)]).round(1)
    array([[-0.6, -0.8]])
    >>> geodesic([[0, 0], [1, 0]], (0, 0)).path_from((1.2, 1)).tolist()
    [[1.2, 1.0], [0.0, 1.0], [0.0, 0.0]]
    """
    options = {"cost": cost, "spacing": spacing, "blocked": blocked, "max_distance": max_distance}
    return Geodesic(*binding.geodesic(grid, sources, initial, options))
