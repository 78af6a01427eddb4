"""Distance by travel in any direction."""

from __future__ import annotations

from collections.abc import Sequence

from numpy.typing import ArrayLike

from fastmaze._binding import geodesic as binding
from fastmaze._results.geodesic import Geodesic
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
    """Measure the distance from the nearest source, when travel in any direction is allowed.

    It works in 2-D and 3-D, and returns a `Geodesic`. Distances are between cell centres. They are
    close to the true ones but not exact, because it solves the eikonal equation by fast marching.
    It reaches the same cells as a search with four moves, or with six in 3-D. A distance is never
    more than that of eight moves (26 in 3-D) with ``charge="mean"``, and never less than the
    straight line to the nearest source at the least cost.

    Parameters
    ----------
    cost : array_like of the grid's shape
        The cost of one unit of length inside each cell. It must be above 0. inf is a wall.
    spacing : float, or one for each axis
        The size of a cell.
    initial : array_like
        A starting distance for each source, instead of 0. It may be negative.
    blocked : cells
        Walls for this call only.
    max_distance : float
        Cells farther than this count as unreached, and the search stops there.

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
