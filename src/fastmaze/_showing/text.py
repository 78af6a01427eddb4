"""A maze as text."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from fastmaze._types import CellsLike
from fastmaze._validation.cells import as_indices, refuse_set
from fastmaze._validation.grids import as_walls


def render(grid: ArrayLike, path: CellsLike | None = None) -> str:
    """Draw a maze as text: "#" for walls, "." for floor, and the path as "S", "o" and "G".

    `parse` can read the text back. It recovers the walls, and both ends if they are distinct and
    open.

    Examples
    --------
    >>> grid = [[0, 1, 0], [0, 0, 0]]
    >>> print(render(grid, solve(grid, (0, 0), (0, 2))))
    S#G
    ooo
    """
    is_wall = as_walls(grid) != 0
    rows, cols = is_wall.shape
    letters = np.full((rows, cols + 1), ord("."), np.uint8)
    letters[:, -1] = ord("\n")
    if path is not None:
        refuse_set("path", path)
        cells = as_indices("path", path, (rows, cols))
        for part, letter in (cells, "o"), (cells[-1:], "G"), (cells[:1], "S"):
            letters[np.divmod(part, cols)] = ord(letter)
    np.copyto(letters[:, :-1], ord("#"), where=is_wall)
    return letters.tobytes()[:-1].decode("ascii")
