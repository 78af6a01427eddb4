"""Running the search over chunks as Dask tasks, and its results as lazy arrays."""

# mypy: allow-untyped-calls

from __future__ import annotations

import functools
import uuid
from collections import defaultdict
from typing import TYPE_CHECKING, Any

import dask.array as da
import numpy as np
from dask.base import compute, get_scheduler
from dask.delayed import delayed
from dask.highlevelgraph import HighLevelGraph
from dask.optimization import cull

from fastmaze._rasters.borders import Borders, Tiling
from fastmaze._rasters.boxes import Box
from fastmaze._rasters.chunks import MaskRows
from fastmaze._rasters.ends import cells_in, count_in_rows, snapped

if TYPE_CHECKING:
    from collections.abc import Callable

    from fastmaze._rasters.borders import Key
    from fastmaze._rasters.boxes import Integers
    from fastmaze._rasters.chunks import Chunk
    from fastmaze._rasters.search import Layers, Seeds
    from fastmaze._rasters.travel import Travel
    from fastmaze._types import Cell


class Blocks:
    """Runs functions on the blocks of some arrays, on the current scheduler.

    `dask.compute` would go through the graph of the whole raster in every round. This prepares the
    graph once, so a round takes time only for its own chunks.
    """

    def __init__(self, arrays: list[Any]) -> None:
        self.arrays = arrays

    @functools.cached_property
    def _graph(self) -> dict[Any, Any]:
        graph = HighLevelGraph.merge(*(array.__dask_graph__() for array in self.arrays))
        keys = [array.__dask_keys__() for array in self.arrays]
        return dict(da.optimize(graph, keys))

    def task(self, function: Callable[..., Any], key: Key) -> tuple[Any, ...]:
        return function, *((array.name, *key) for array in self.arrays)

    def run(self, functions: dict[Key, Callable[..., Any]]) -> dict[Key, Any]:
        name = _new_name("visit")
        tasks = {(name, *key): self.task(function, key) for key, function in functions.items()}
        inputs = [block for task in tasks.values() for block in task[1:]]
        # This fuses each read with its task, so that a block never moves between workers.
        graph = da.optimize(cull(self._graph, inputs)[0] | tasks, list(tasks))
        scheduler = get_scheduler(collections=self.arrays)
        return dict(zip(functions, scheduler(graph, list(tasks)), strict=True))


def _new_name(what: str) -> str:
    return f"cost-distance-{what}-{uuid.uuid4().hex}"


def list_mask(mask: Any, tiling: Tiling) -> Integers:
    """The cells of a mask, in reading order."""
    found = Blocks([mask]).run(dict.fromkeys(tiling, cells_in))
    cells = np.concatenate([cells + tiling.box(key).start for key, cells in found.items()])
    return np.asarray(cells[tiling.raster.indices_of(cells).argsort()])


def number_mask(mask: Any, tiling: Tiling) -> tuple[dict[Key, Seeds | MaskRows], int]:
    """Number and count the sources without listing them, as they may be too many."""
    found = Blocks([mask]).run(dict.fromkeys(tiling, count_in_rows))
    counts = np.zeros((*mask.shape[:-1], mask.numblocks[-1]), np.int64)
    places: dict[Key, Any] = {
        key: (*tiling.raster.slices(tiling.box(key))[:-1], key[-1]) for key in found
    }
    for key, place in places.items():
        counts[place] = found[key]
    firsts = counts.cumsum().reshape(counts.shape) - counts
    with_sources = [key for key in found if found[key].any()]
    return {key: MaskRows(firsts[places[key]].copy()) for key in with_sources}, int(counts.sum())


def snap_in_chunks(
    ends: Seeds, snap: int, travel: Travel, tiling: Tiling, layers: Layers
) -> Integers:
    """`snapped`, reading only the cells near the ends."""
    cells, tasks = ends.cells.copy(), []
    places = tiling.split(ends._replace(labels=np.arange(len(cells), dtype=np.int64))).values()
    for group in places:
        box = Box.around(group.cells).grown([snap] * cells.shape[1]) & tiling.raster
        near = {name: layer[tiling.raster.slices(box)] for name, layer in layers.items()}
        snap_group = functools.partial(snapped, ends.take(group.labels), snap, travel, box)
        tasks.append(delayed(snap_group, name=_new_name("snap"))(near))
    for group, moved in zip(places, compute(*tasks), strict=True):
        cells[group.labels] = moved
    return cells


class ChunkedTree:
    """What `search.Tree` is for a raster in memory. Each answer searches its chunks once more."""

    def __init__(self, arrays: list[Any], borders: Borders, source_count: int) -> None:
        self._blocks, self._borders = Blocks(arrays), borders
        self._source_dtype = np.int32 if source_count <= 2**31 else np.int64

    def settle(self, until: Cell | None, report: Callable[[int, int], object]) -> None:
        """Visit chunks until none can improve. Reports how many it visited, and how many wait."""
        borders = self._borders
        while keys := borders.next_round():
            visits = self._blocks.run(
                {key: functools.partial(borders.chunk(key).visit, until) for key in keys}
            )
            for key, visit in visits.items():
                borders.record(key, visit)
            report(len(keys), len(borders.queue))

    def distance(self) -> Any:
        return self._lazy("distance", np.float64, np.inf, lambda chunk: chunk.distance)

    def source(self) -> Any:
        indices, labels = self._borders.source_labels()

        def function(chunk: Chunk) -> Callable[..., Any]:
            halo, reached = chunk.halo, chunk.halo["distance"] < np.inf
            halo["label"][reached] = labels[indices.searchsorted(halo["index"][reached])]
            return functools.partial(chunk.source, self._source_dtype)

        return self._lazy("source", self._source_dtype, -1, function)

    def _lazy(
        self, what: str, dtype: type, unreached: float, function: Callable[[Chunk], Any]
    ) -> Any:
        name, tiling = _new_name(what), self._borders.tiling
        layer: dict[Any, Any] = {}
        for key in tiling:
            label = (name, *key)
            if self._borders.is_reached(key):
                layer[label] = self._blocks.task(function(self._borders.chunk(key)), key)
            else:
                fill = functools.partial(np.full, tiling.box(key).shape, unreached, dtype)
                layer[label] = (fill,)
        graph = HighLevelGraph.from_collections(name, layer, self._blocks.arrays)
        return da.Array(graph, name, tiling.chunks, meta=np.empty((0,) * len(tiling.chunks), dtype))

    def path(self, cell: Cell) -> Integers | None:
        borders = self._borders
        key = borders.tiling.key_of(cell)
        if not borders.is_reached(key):
            return None
        last_leg = functools.partial(borders.chunk(key).last_leg, cell)
        path, label = self._blocks.run({key: last_leg})[key]
        if path is None:
            return None
        legs, ends = list(borders.trace(label)), defaultdict(list)
        for key, first, last in legs:
            ends[key].append((first, last))
        found = self._blocks.run(
            {key: functools.partial(borders.chunk(key).legs, ends[key]) for key in ends}
        )
        earlier = [found[key].pop()[:-1] for key, _, _ in reversed(legs)]
        return _without_loops(np.concatenate([*earlier, path]), borders.tiling.raster)


def _without_loops(path: Integers, raster: Box) -> Integers:
    """Where costs are 0, two legs may cross."""
    indices = raster.indices_of(path).tolist()
    last_visit = {index: place for place, index in enumerate(indices)}
    kept, place = [], 0
    while place < len(indices):
        kept.append(place)
        place = last_visit[indices[place]] + 1
    return path[kept]
