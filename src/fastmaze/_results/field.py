"""What `Exploration`, `Flow` and `Geodesic` share: distances over a window of the grid."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmaze._binding.trees import SearchTree
from fastmaze._results.cached import cached_property
from fastmaze._storage import Stored, require, restore_array
from fastmaze._types import Cell, CellsLike, Distances, Indices, Shape
from fastmaze._validation.cells import AXES, as_cell, as_integers
from fastmaze._validation.grids import check_shape
from fastmaze._wording import counted, size_text


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """A view for the caller. Results answer from their arrays, so an edit would change answers."""
    array.setflags(write=False)
    return array.view()


class Field(Stored):
    """A search with `max_distance` covers only a window. Full arrays are made on first use."""

    def __init__(
        self,
        shape: Shape,
        origin: Cell,
        distance: Distances,
        predecessors: Indices | None,
        wall_limit: int,
    ) -> None:
        self._shape = shape
        self._origin = origin
        self._distance = distance
        self._tree = SearchTree(shape, origin, distance, predecessors, wall_limit)

    @cached_property
    def distance(self) -> Distances:
        """Each cell's distance. `reached` says which cells have one."""
        return self._on_whole_grid(self._distance)

    @cached_property
    def reached(self) -> NDArray[np.bool_]:
        """Whether each cell was reached."""
        return self._on_whole_grid(self._reached_in_window())

    def distance_at(self, cells: CellsLike) -> Distances:
        """The entries of `distance` for these cells, as a 1-D array, without building it."""
        return self._tree.distance_at(cells)

    def __repr__(self) -> str:
        cells = counted(int(np.count_nonzero(self._reached_in_window())), "cell")
        return f"<{type(self).__name__} of a {size_text(self._shape)} grid: {cells} reached>"

    def _repr_png_(self) -> bytes | None:
        from fastmaze._showing.notebook import field_png

        return field_png(self._shape, self._origin, self._distance)

    def _reached_in_window(self) -> NDArray[np.bool_]:
        return self._distance >= 0 if self._distance.dtype.kind == "i" else self._distance < np.inf

    def _roots(self) -> Indices:
        roots = self._tree.roots()
        roots[~self._reached_in_window()] = -1  # a flow has steps from walls too
        return self._on_whole_grid(self._tree.renumbered(roots))

    def _on_whole_grid(self, window: NDArray[Any]) -> NDArray[Any]:
        if window.shape == self._shape:
            return read_only(window)
        unreached = {"b": False, "i": -1, "f": np.inf}[window.dtype.kind]
        whole = np.full(self._shape, unreached, window.dtype)
        whole[tuple(map(slice, self._origin, np.add(self._origin, window.shape)))] = window
        return read_only(whole)


def restore_shape(state: dict[str, Any]) -> Shape:
    require(len(state["shape"]) in (2, 3))
    shape = as_integers("shape", state["shape"], AXES[-len(state["shape"]) :])
    require(min(shape) > 0)
    check_shape(shape)
    return shape


def restore_walls(state: dict[str, Any]) -> NDArray[np.uint8]:
    shape, bits = restore_shape(state), restore_array(state["walls"], 1, "uint8")
    require(len(bits) == (math.prod(shape) + 7) // 8)
    return np.unpackbits(bits, count=math.prod(shape)).reshape(shape)


def restore_window(state: dict[str, Any]) -> tuple[Shape, Cell, Distances]:
    shape = restore_shape(state)
    origin = as_cell("origin", state["origin"], shape)
    distance = restore_array(state["distance"], len(shape), "int32", "float64")
    require(distance.size and (np.add(origin, distance.shape) <= shape).all())
    return shape, origin, distance
