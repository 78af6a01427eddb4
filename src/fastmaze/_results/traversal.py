"""The result of `explore_graph`."""

from __future__ import annotations

from typing import Any, SupportsIndex

from fastmaze._binding.graphs import vertices_to
from fastmaze._results.field import read_only
from fastmaze._storage import Stored, reading, require, restore_array, store
from fastmaze._types import Indices
from fastmaze._validation.graphs import as_vertex
from fastmaze._wording import counted


class Traversal(Stored):
    """The result of `explore_graph`: a search tree. Its arrays are 1-D, int32 and read-only."""

    def __init__(self, distance: Indices, parent: Indices, order: Indices) -> None:
        self._distance, self._parent, self._order = distance, parent, order

    @property
    def distance(self) -> Indices:
        """The number of edges to each vertex; -1 if unreached."""
        return read_only(self._distance)

    @property
    def parent(self) -> Indices:
        """The previous vertex on each path. The source is its own parent; -1 if unreached."""
        return read_only(self._parent)

    @property
    def order(self) -> Indices:
        """The reached vertices in the order visited."""
        return read_only(self._order)

    def path_to(self, vertex: SupportsIndex) -> list[int] | None:
        """The vertices from the source to `vertex`, or None if it was not reached."""
        return vertices_to(self._parent, as_vertex("vertex", vertex, len(self._parent)))

    def __repr__(self) -> str:
        vertices = counted(len(self._parent), "vertex", "vertices")
        return f"<Traversal of {vertices}: {len(self._order)} reached>"

    def __getstate__(self) -> dict[str, Any]:
        return store(distance=self._distance, parent=self._parent, order=self._order)

    def __setstate__(self, state: dict[str, Any]) -> None:
        with reading(state, type(self)):
            distance, parent, order = (
                restore_array(state[name], 1, "int32") for name in ("distance", "parent", "order")
            )
            require(len(order) <= len(parent) == len(distance))
        Traversal.__init__(self, distance, parent, order)
