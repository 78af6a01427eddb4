"""Listing the moves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmaze import MazeError
from fastmaze._types import CellLike, Indices
from fastmaze._validation.moves import NAMED_MOVES
from fastmaze._validation.rules import as_moves
from fastmaze._validation.scalars import as_integer


def offsets(
    moves: int | Sequence[CellLike] | NDArray[np.integer[Any]] | None = None, ndim: int = 2
) -> Indices:
    """List the offset of each move, in the order of the last axis of `exits` and `move_cost`.

    Parameters
    ----------
    moves : int or a sequence of offsets, optional
        As for `solve`. The default is 4 in 2-D, and 6 in 3-D.
    ndim : {2, 3}
        The number of axes of the grid.

    Examples
    --------
    >>> offsets().tolist()
    [[0, 1], [1, 0], [0, -1], [-1, 0]]
    >>> offsets(26, ndim=3).shape
    (26, 3)
    """
    ndim = as_integer("ndim", ndim)
    if ndim not in (2, 3):
        raise MazeError(f"ndim={ndim} is not supported; pass 2 or 3")
    checked = as_moves(2 * ndim if moves is None else moves, ndim)
    rows = [row[-ndim:] for row in (NAMED_MOVES[checked] if isinstance(checked, int) else checked)]
    for index, row in enumerate(rows):
        if max(map(abs, row)) >= 2**31:
            raise MazeError(f"moves[{index}]={row} is longer than any grid; leave it out")
    return np.array(rows, np.int32)
