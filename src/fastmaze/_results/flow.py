"""The result of `flow`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from fastmaze._native.trails import Descent
from fastmaze._results.field import Field, restore_window
from fastmaze._storage import reading, require, restore_array, store
from fastmaze._validation.cells import as_cell, as_indices

if TYPE_CHECKING:
    from fastmaze._types import Cell, CellLike, CellsLike, Distances, Indices, Path


class Flow(Field):
    """The way to the nearest goal of `flow` from every cell. Its arrays are read-only."""

    __module__ = "fastmaze"

    def __init__(
        self,
        shape: tuple[int, int],
        origin: Cell,
        distance: Distances,
        following: Indices | None,
        wall_limit: int,
    ) -> None:
        super().__init__(shape, origin, distance)
        self._following = following  # each cell's next step; None under the default rules
        self._wall_limit = wall_limit  # the longest route that may begin on a wall
        self._descent = Descent(origin, distance, following, wall_limit)

    def next_step(self, cell: CellLike) -> Cell | None:
        """The next cell on the way: `cell` itself at a goal, and None if there is no route."""
        return self._descent.next_step(as_cell("cell", cell, self._shape))

    def next_steps(self, cells: CellsLike) -> Indices:
        """`next_step` for many cells, as an ``(n, 2)`` array. A cell with no route stays put.

        Steps are independent, so two agents may pick one cell.
        """
        return self._descent.next_steps(as_indices("cells", cells, self._shape), self._shape[1])

    def path_from(self, cell: CellLike) -> Path | None:
        """The path from `cell` to its nearest goal, or None if there is no route."""
        return self._descent.path_from(as_cell("cell", cell, self._shape))

    def __getstate__(self) -> dict[str, Any]:
        return store(
            shape=self._shape,
            origin=self._origin,
            distance=self._distance,
            following=self._following,
            wall_limit=self._wall_limit,
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        with reading(state, type(self)):
            shape, origin, distance = restore_window(state)
            following = state["following"]
            if following is None:
                require(distance.dtype.kind == "i" and state["wall_limit"] >= 0)
            else:
                following = restore_array(following, 2, "int32")
                require(following.shape == distance.shape)
            Flow.__init__(self, shape, origin, distance, following, state["wall_limit"])
