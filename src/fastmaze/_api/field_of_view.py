"""What can be seen from a cell."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._binding import smoothing
from fastmaze._types import CellLike, CellsLike


def field_of_view(
    grid: ArrayLike,
    cell: CellLike,
    *,
    radius: float | None = None,
    blocked: CellsLike | None = None,
) -> NDArray[np.bool_]:
    """Return a mask of the cells that can be seen from an open cell of a 2-D grid, walls included.

    It uses symmetric shadowcasting (Ford, 2020). If one open cell sees another, then that cell
    sees the first one too.

    Parameters
    ----------
    radius : float
        Only cells within this straight-line distance are seen. It is measured in cells.
    blocked : cells
        Walls for this call only. They may include `cell` itself.

    Examples
    --------
    >>> field_of_view([[0, 0, 1, 0]], (0, 0))
    array([[ True,  True,  True, False]])
    >>> field_of_view([[0, 0, 0], [0, 0, 0]], (0, 0), radius=2)
    array([[ True,  True,  True],
           [ True,  True, False]])
    """
    return smoothing.field_of_view(grid, cell, radius, blocked)
