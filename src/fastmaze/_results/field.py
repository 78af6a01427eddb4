"""What `Exploration` and `Flow` share: distances over a window of the grid."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze._storage import require, restore_array
from fastmaze._validation.cells import as_cell, as_pair
from fastmaze._validation.grids import check_size

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Cell, Distances


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """A view for the caller. Results answer from their arrays, so an edit would change answers."""
    array.setflags(write=False)
    return array.view()


class Field:
    """A search within `max_distance` covers a window only. Whole arrays are made on first use."""

    def __init__(self, shape: tuple[int, int], origin: Cell, distance: Distances) -> None:
        self._shape = shape
        self._origin = origin
        self._distance = distance

    @cached_property
    def distance(self) -> Distances:
        """Each cell's distance: int32 (-1 if unreached) with unit steps, else float64 (inf)."""
        return self._on_whole_grid(self._distance)

    @cached_property
    def reached(self) -> NDArray[np.bool_]:
        """Whether each cell has a route. Test this, since -1 passes ``distance <= n``."""
        return self._on_whole_grid(self._reached_in_window())

    def __repr__(self) -> str:
        rows, cols = self._shape
        count = np.count_nonzero(self._reached_in_window())
        return f"<{type(self).__name__} of a {rows}x{cols} grid: {count} cells reached>"

    def _reached_in_window(self) -> NDArray[np.bool_]:
        return self._distance >= 0 if self._distance.dtype.kind == "i" else self._distance < np.inf

    def _on_whole_grid(self, window: NDArray[Any]) -> NDArray[Any]:
        if window.shape == self._shape:
            return read_only(window)
        unreached = {"b": False, "i": -1, "f": np.inf}[window.dtype.kind]
        whole = np.full(self._shape, unreached, window.dtype)
        (top, left), (rows, cols) = self._origin, window.shape
        whole[top : top + rows, left : left + cols] = window
        return read_only(whole)


def restore_window(state: dict[str, Any]) -> tuple[tuple[int, int], Cell, Distances]:
    rows, cols = shape = as_pair("shape", state["shape"])
    check_size(rows, cols)
    top, left = origin = as_cell("origin", state["origin"], shape)
    distance = restore_array(state["distance"], 2, "int32", "float64")
    require(0 < distance.shape[0] <= rows - top and 0 < distance.shape[1] <= cols - left)
    return shape, origin, distance
