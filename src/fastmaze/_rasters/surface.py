"""The result of `cost_distance`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from fastmaze._rasters.boxes import Box
from fastmaze._rasters.ends import read_cell
from fastmaze._rasters.inputs import Layout
from fastmaze._rasters.search import Tree
from fastmaze._results.cached import cached_property
from fastmaze._storage import Stored, reading, restore_array, store
from fastmaze._types import Cell, CellLike
from fastmaze._wording import size_text


class Routes(Protocol):
    """A finished search, in memory or in chunks."""

    def distance(self) -> Any: ...
    def source(self) -> Any: ...
    def path(self, cell: Cell) -> NDArray[np.int64] | None: ...


class CostSurface(Stored):
    """The result of `cost_distance`.

    Its arrays have the kind, shape, chunks and coordinates of `cost`, or of `height` if `cost` is
    one number. In memory they are read-only. With Dask they are lazy, and read the input again
    when they are computed.
    """

    def __init__(
        self, layout: Layout, tree: Routes, toward: bool, snapped: dict[Cell, Cell]
    ) -> None:
        self._layout, self._tree, self._toward = layout, tree, toward
        self._snapped = snapped  # where `until` was moved to

    @cached_property
    def distance(self) -> Any:
        """Each cell's distance: float64, with inf if unreached."""
        return self._layout.restore("distance", self._tree.distance())

    @cached_property
    def source(self) -> Any:
        """For each cell, which of the sources is nearest, counting from 0; -1 if unreached."""
        return self._layout.restore("source", self._tree.source())

    def path(self, cell: CellLike | Mapping[Any, Any]) -> NDArray[np.int64] | None:
        """The cheapest route between a cell or point and its source, or None if there is none.

        It has one row for each cell, in the order of travel. If `snap` has moved `until`, the route
        for `until` is that of the cell that it was moved to.
        """
        place = read_cell("cell", cell, self._layout)
        path = self._tree.path(self._snapped.get(place, place))
        return path[::-1].copy() if self._toward and path is not None else path

    def __repr__(self) -> str:
        where = "in memory" if isinstance(self._tree, Tree) else "in chunks"
        return f"<CostSurface of a {size_text(self._layout.shape)} raster, {where}>"

    def __getstate__(self) -> dict[str, Any]:
        tree, coordinates = self._tree, self._layout.coordinates
        fields: dict[str, Any] = {"chunked": tree}  # like any Dask graph, it is for one release
        if isinstance(tree, Tree):
            fields = {
                name: getattr(tree, name) for name in ("exploration", "roots", "labels", "limit")
            }
        return store(
            shape=self._layout.full_shape,
            coordinates=coordinates,
            is_labelled=self._layout.is_labelled,
            toward=self._toward,
            snapped=self._snapped,
            **fields,
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        with reading(state, type(self)):
            layout = Layout(state["shape"], state["coordinates"], state["is_labelled"])
            tree = state.get("chunked") or Tree(
                Box.whole(layout.shape),
                state["exploration"],
                restore_array(state["roots"], 1, "int64"),
                restore_array(state["labels"], 1, "int64"),
                state["limit"],
            )
            CostSurface.__init__(self, layout, tree, state["toward"], state["snapped"])
