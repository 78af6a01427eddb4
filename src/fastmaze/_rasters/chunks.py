"""The work on one chunk, which Dask runs wherever it likes.

    . . . . . . .    . the halo: the cells of other chunks that a move into this one may start from
    . r r r r r .    r the rim: this chunk's cells that are in the halo of another
    . r       r .
    . r r r r r .    The window is the chunk and its halo.
    . . . . . . .

A rim keeps its costs and heights as well as its distances, and a halo is put together from rims.
So a task reads just one chunk, where `dask.array.overlap` would read all its neighbours too. The
cells of a neighbour that has not been read yet are walls.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from fastmaze._rasters.boxes import Box
from fastmaze._rasters.ends import cells_in
from fastmaze._rasters.search import Patch, Seeds

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._rasters.boxes import Floats, Integers
    from fastmaze._rasters.search import Layers, Tree
    from fastmaze._rasters.travel import Travel
    from fastmaze._types import Cell

# A record for each cell: its index in the raster, its distance, a label, and its cost and height.
Border: TypeAlias = "NDArray[np.void]"


def border_dtype(layers: Layers) -> np.dtype[np.void]:
    fields = [("index", np.int64), ("distance", np.float64), ("label", np.int64)]
    return np.dtype(fields + [(name, layer.dtype) for name, layer in layers.items()])


class MaskRows(NamedTuple):
    """Sources that stay in a Dask mask. They are numbered along the rows of the whole raster."""

    first_numbers: Integers  # of the first source in each row of the chunk

    def seeds(self, box: Box, mask: NDArray[np.bool_]) -> Seeds:
        cells = cells_in(mask)
        rows = np.ravel_multi_index(tuple(cells.T[:-1]), self.first_numbers.shape)
        numbers = self.first_numbers.flat[rows] + np.arange(len(cells)) - rows.searchsorted(rows)
        return Seeds(cells + box.start, np.zeros(len(cells)), numbers)


class Visit(NamedTuple):
    """What a search of a chunk found."""

    rim: Border
    halo_distances: Floats
    until_distance: float  # inf in the chunks that do not hold it


@dataclass(frozen=True)
class Chunk:
    """All that a task needs besides the chunk's own values, which it gets as `blocks`.

    The blocks are the layers in order, and then the mask if the sources are `MaskRows`. A halo cell
    passes its label on to the cells that it reaches, and source ``n`` passes on ``~n``.
    """

    raster: Box
    box: Box
    window: Box
    halo: Border
    sources: Seeds | MaskRows
    travel: Travel
    limit: float
    workers: int

    def visit(self, until: Cell | None, *blocks: Any) -> Visit:
        tree = self._search(blocks)
        distance = tree.distance()
        indices = self._rim_indices()
        cells = self.raster.cells_at(indices)
        places = self.window.indices_of(cells)
        rim = np.zeros(len(indices), self.halo.dtype)
        rim["index"], rim["distance"] = indices, distance.flat[places]
        reached = rim["distance"] < np.inf
        rim["label"][reached] = tree.labels_at(places[reached])
        for name, block in self._layers(blocks).items():
            rim[name] = block[tuple((cells - self.box.start).T)]
        last = np.inf
        if until is not None and self.box.holds(until):
            last = distance[tuple(np.subtract(until, self.window.start))]
        return Visit(rim, distance.flat[self.window.indices_of(self._halo_cells())], float(last))

    def distance(self, *blocks: Any) -> Floats:
        return self._search(blocks).distance()[self.window.slices(self.box)].copy()

    def source(self, dtype: type, *blocks: Any) -> NDArray[Any]:
        """Needs a halo that is labelled with sources."""
        tree = self._search(blocks)
        tree.labels = ~tree.labels
        return tree.source(dtype)[self.window.slices(self.box)].copy()

    def last_leg(self, cell: Cell, *blocks: Any) -> tuple[Integers | None, int]:
        """The path to `cell` from a source or the halo, and the label of its first cell."""
        tree = self._search(blocks)
        path = tree.path(cell)
        if path is None:
            return None, 0
        return path, int(tree.labels_at(self.window.indices_of(path[:1]))[0])

    def legs(self, ends: list[tuple[int, int]], *blocks: Any) -> list[Integers]:
        """For each label and index, the path from the seed with that label to that cell."""
        patch, seeds = self._load(blocks)
        return [
            patch.route(seeds.cells[seeds.labels == label][0], self.raster.cells_at(np.array(end)))
            for label, end in ends
        ]

    def _search(self, blocks: tuple[Any, ...]) -> Tree:
        patch, seeds = self._load(blocks)
        return patch.search(seeds, self.limit)

    def _load(self, blocks: tuple[Any, ...]) -> tuple[Patch, Seeds]:
        halo_cells, layers = self._halo_cells(), {}
        for name, block in self._layers(blocks).items():
            layers[name] = np.full(self.window.shape, np.nan, self.halo.dtype[name])
            layers[name][self.window.slices(self.box)] = block
            layers[name].flat[self.window.indices_of(halo_cells)] = self.halo[name]
        patch, sources = Patch(self.window, layers, self.travel, self.workers), self.sources
        if isinstance(sources, MaskRows):
            sources = sources.seeds(self.box, blocks[-1])
        patch.check_sources(sources)
        halo = Seeds(halo_cells, self.halo["distance"], self.halo["label"])
        return patch, sources._replace(labels=~sources.labels).join(
            halo.take(halo.initial < np.inf)
        )

    def _layers(self, blocks: tuple[Any, ...]) -> Layers:
        return dict(zip((self.halo.dtype.names or ())[3:], blocks, strict=False))

    def _halo_cells(self) -> Integers:
        return self.raster.cells_at(self.halo["index"])

    def _rim_indices(self) -> Integers:
        """In ascending order."""
        sides = []
        for axis, reach in enumerate(self.travel.reach):
            for sign in 1, -1:
                offset = [0] * len(self.box.shape)
                offset[axis] = sign * max(self.box.shape[axis] - reach, 0)
                sides.append(self.raster.indices_in(self.box & self.box.moved(tuple(offset))))
        indices: Integers = np.sort(np.concatenate(sides), kind="stable")
        return indices.compress(np.diff(indices, prepend=-1) != 0)
