"""The result of `explore`."""

from __future__ import annotations

from typing import Any

from fastmaze._results.cached import cached_property
from fastmaze._results.field import Field, read_only, restore_window
from fastmaze._storage import reading, require, restore_array, store
from fastmaze._types import Cell, CellLike, Distances, Indices, Path, Shape


class Exploration(Field):
    """The result of `explore`: distances and paths from the sources. Its arrays are read-only.

    With unit steps, distances are int32, with -1 if unreached, so ``distance <= n`` alone does not
    give the cells in range. Otherwise they are float64, with inf.
    """

    def __init__(
        self,
        shape: Shape,
        origin: Cell,
        distance: Distances,
        parent: Indices,
        order: Indices | bytes,
    ) -> None:
        super().__init__(shape, origin, distance, parent, 0)
        self._parent = parent
        self._order = order  # or the sources, from which it can be computed

    @cached_property
    def parent(self) -> Indices:
        """For each cell, the index in ``grid.flat`` of the previous cell on its path.

        A source is its own parent. An unreached cell has -1.
        """
        return self._on_whole_grid(self._tree.renumbered(self._parent))

    @cached_property
    def source(self) -> Indices:
        """For each cell, the index in ``grid.flat`` of the source of its path; -1 if unreached."""
        return self._roots()

    @cached_property
    def order(self) -> Indices:
        """The cells in the order visited, which is by increasing distance. One row for each."""
        return read_only(self._tree.coordinates(self._order_in_window()))

    def path_to(self, cell: CellLike) -> Path | None:
        """The path from the nearest source to `cell`, or None if it was not reached."""
        return self._tree.path(cell, True)

    def _order_in_window(self) -> Indices:
        return self._tree.order(self._order) if isinstance(self._order, bytes) else self._order

    def __getstate__(self) -> dict[str, Any]:
        return store(
            shape=self._shape,
            origin=self._origin,
            distance=self._distance,
            parent=self._parent,
            order=self._order_in_window(),
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        with reading(state, type(self)):
            shape, origin, distance = restore_window(state)
            parent = restore_array(state["parent"], len(shape), "int32")
            order = restore_array(state["order"], 1, "int32")
            require(parent.shape == distance.shape and ((order >= 0) & (order < parent.size)).all())
        Exploration.__init__(self, shape, origin, distance, parent, order)
