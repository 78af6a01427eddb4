"""Making mazes."""

from __future__ import annotations

import os
from typing import SupportsIndex

from fastmaze import MazeError
from fastmaze._binding.generate import carve
from fastmaze._types import Walls
from fastmaze._validation.grids import check_shape
from fastmaze._validation.scalars import as_integer, as_number, as_seed


def generate(
    rows: SupportsIndex,
    cols: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    loops: float = 0.0,
) -> Walls:
    """Make a random maze, as a ``uint8`` array with 1 for a wall.

    All open cells are connected. The border is wall, and every inner cell with an odd row and an
    odd column is open.

    Parameters
    ----------
    rows, cols : int
        3 or more. With an even size, the last wall is two cells thick.
    seed : int, optional
        The same seed gives the same maze on every machine and release. It is taken modulo 2**64.
    loops : float
        The fraction of dead ends to open, from 0 to 1. With 0, there is exactly one route between
        any two cells.

    Examples
    --------
    >>> print(render(generate(5, 9, seed=1)))
    #########
    #.#.....#
    #.#.###.#
    #...#...#
    #########
    """
    rows, cols = as_integer("rows", rows), as_integer("cols", cols)
    if min(rows, cols) < 3:
        raise MazeError(
            f"a maze of {rows}x{cols} has no room inside; rows and cols must be 3 or more"
        )
    check_shape((rows, cols), "the maze")
    number = int.from_bytes(os.urandom(8), "big") if seed is None else as_seed(seed)
    return carve(rows, cols, number, as_number("loops", loops, 0, 1))
