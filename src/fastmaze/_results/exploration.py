"""The result of `explore`."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze._native import trails
from fastmaze._results.field import Field, read_only, restore_window
from fastmaze._storage import reading, require, restore_array, store
from fastmaze._validation.cells import as_cell

if TYPE_CHECKING:
    from fastmaze._types import Cell, CellLike, Distances, Indices, Path


class Exploration(Field):
    """The search tree from the sources of `explore`. Its arrays are read-only."""

    __module__ = "fastmaze"

    def __init__(
        self,
        shape: tuple[int, int],
        origin: Cell,
        distance: Distances,
        parent: Indices,
        order: Indices,
    ) -> None:
        super().__init__(shape, origin, distance)
        self._parent = parent
        self._order = order

    @cached_property
    def parent(self) -> Indices:
        """The previous cell as ``row * cols + col``; a source is its own; -1 if unreached."""
        if self._parent.shape == self._shape:
            return read_only(self._parent)
        rows, cols = self._rows_and_cols(self._parent)
        return self._on_whole_grid(np.where(self._parent < 0, -1, rows * self._shape[1] + cols))

    @cached_property
    def order(self) -> Indices:
        """The ``(n, 2)`` cells in the order visited, sources first."""
        return read_only(np.column_stack(self._rows_and_cols(self._order)))

    def path_to(self, cell: CellLike) -> Path | None:
        """The path from the nearest source to `cell`, or None if it was not reached."""
        return trails.path_to(self._parent, self._origin, as_cell("cell", cell, self._shape))

    def _rows_and_cols(self, indices: Indices) -> tuple[Indices, Indices]:
        rows, cols = np.divmod(indices, np.int32(self._parent.shape[1]))
        return rows + np.int32(self._origin[0]), cols + np.int32(self._origin[1])

    def __getstate__(self) -> dict[str, Any]:
        return store(
            shape=self._shape,
            origin=self._origin,
            distance=self._distance,
            parent=self._parent,
            order=self._order,
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        with reading(state, type(self)):
            shape, origin, distance = restore_window(state)
            parent = restore_array(state["parent"], 2, "int32")
            order = restore_array(state["order"], 1, "int32")
            require(parent.shape == distance.shape)
        Exploration.__init__(self, shape, origin, distance, parent, order)
