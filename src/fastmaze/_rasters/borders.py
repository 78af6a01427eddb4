"""Shortest paths over chunks, by label correcting: only the rims of the chunks are kept.

A chunk's distances follow from its own values and sources, and from the distances of its halo. So
each round visits some chunks, keeps their improved rims, and queues the neighbours that those
could improve. When none is queued, no move lowers any distance, so all are exact.

A rim cell's label is the seed that reached it when it last improved: the index of a cell in
another rim, or ``~n`` for source ``n``. Only a strict improvement changes a label, so following
the labels ends at a source even where costs are 0.
"""

from __future__ import annotations

import bisect
import itertools
import math
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from fastmaze import MazeError
from fastmaze._rasters.boxes import Box
from fastmaze._rasters.chunks import Chunk
from fastmaze._rasters.ends import numbered
from fastmaze._rasters.search import is_within
from fastmaze._validation.grids import fits_one_search
from fastmaze._wording import size_text

if TYPE_CHECKING:
    from collections.abc import Iterator

    from fastmaze._rasters.boxes import Integers
    from fastmaze._rasters.chunks import Border, MaskRows, Visit
    from fastmaze._rasters.search import Seeds
    from fastmaze._rasters.travel import Travel
    from fastmaze._types import Cell

Key: TypeAlias = tuple[int, ...]  # a chunk's position among the chunks


class Tiling:
    """Where the chunks lie."""

    def __init__(self, chunks: tuple[tuple[int, ...], ...], reach: Cell) -> None:
        self.chunks, self._reach = chunks, reach
        self._cuts = [[0, *itertools.accumulate(sizes)] for sizes in chunks]
        self.raster = Box.whole(tuple(cuts[-1] for cuts in self._cuts))
        largest = tuple(map(max, chunks))
        window = tuple(map(min, Box.whole(largest).grown(reach).shape, self.raster.shape))
        if not fits_one_search(window):
            raise MazeError(
                f"the raster has chunks of {size_text(largest)}, which are too large for one "
                f"search; make them smaller with rechunk({2048 if len(chunks) == 2 else 128}), or "
                "with chunk for a DataArray"
            )

    def __iter__(self) -> Iterator[Key]:
        return itertools.product(*(range(len(sizes)) for sizes in self.chunks))

    def key_of(self, cell: Cell) -> Key:
        return tuple(bisect.bisect(cuts, at) - 1 for cuts, at in zip(self._cuts, cell, strict=True))

    def box(self, key: Key) -> Box:
        spans = [cuts[place : place + 2] for cuts, place in zip(self._cuts, key, strict=True)]
        return Box(*zip(*spans, strict=True))

    def window(self, key: Key) -> Box:
        return self.box(key).grown(self._reach) & self.raster

    def neighbours(self, key: Key) -> list[Key]:
        """The chunks that have cells in this one's halo."""
        window = self.window(key)
        first, last = self.key_of(window.start), self.key_of(tuple(at - 1 for at in window.stop))
        places = [
            [place for place in range(low, high + 1) if sizes[place]]
            for low, high, sizes in zip(first, last, self.chunks, strict=True)
        ]
        return [other for other in itertools.product(*places) if other != key]

    def split(self, seeds: Seeds) -> dict[Key, Seeds]:
        """The seeds of each chunk that has any."""
        keys = [
            np.searchsorted(cuts, column, "right") - 1
            for cuts, column in zip(self._cuts, seeds.cells.T, strict=True)
        ]
        numbers = np.ravel_multi_index(keys, tuple(map(len, self.chunks)))
        order = np.argsort(numbers, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(numbers[order], prepend=-1)))[1:]
        return {self.key_of(seeds.cells[group[0]]): seeds.take(group) for group in groups}


class Borders:
    """The state of the search. Call `next_round` and `record` in turn, until no chunk is left."""

    def __init__(
        self,
        tiling: Tiling,
        dtype: np.dtype[np.void],
        travel: Travel,
        sources: dict[Key, Seeds | MaskRows],
        limit: float,
        workers: int,
    ) -> None:
        self.tiling, self.sources, self.limit = tiling, sources, limit
        self._dtype, self._travel, self._workers = dtype, travel, workers
        self.rims: dict[Key, Border] = {}
        # Each queued chunk has the least distance that it was offered. Those with sources are
        # never skipped, because their visit also checks that the sources are open.
        self.queue = dict.fromkeys(sources, -math.inf)

    def chunk(self, key: Key) -> Chunk:
        """With a halo whose cells are labelled with their own indices."""
        tiling, window = self.tiling, self.tiling.window(key)
        parts = [
            self._rim_in(window, other) for other in tiling.neighbours(key) if other in self.rims
        ]
        halo = np.concatenate([np.empty(0, self._dtype), *parts])
        halo["label"] = halo["index"]
        sources = self.sources.get(key) or numbered(np.empty((0, len(key)), np.int64))
        box = tiling.box(key)
        return Chunk(
            tiling.raster, box, window, halo, sources, self._travel, self.limit, self._workers
        )

    def _rim_in(self, window: Box, key: Key) -> Border:
        """The cells of that chunk in a neighbour's window."""
        indices = self.tiling.raster.indices_in(window & self.tiling.box(key))
        return self.rims[key].take(self.rims[key]["index"].searchsorted(indices))

    def next_round(self) -> list[Key]:
        """Take the chunks to visit next out of the queue.

        A chunk waits while a neighbour has a lower offer, since that one would probably improve it.
        No two in a round are neighbours, so no halo changes during its own visit. The choice does
        not depend on the workers, and so neither does the result.
        """
        queue = {key: offer for key, offer in self.queue.items() if is_within(offer, self.limit)}
        chosen: dict[Key, None] = {}
        for key, offer in queue.items():
            rivals = [other for other in self.tiling.neighbours(key) if other in queue]
            if not any(other in chosen or queue[other] < offer for other in rivals):
                chosen[key] = None
        if len(chosen) % 2:  # one more takes 3% more visits, and keeps a second worker busy
            near = set(chosen).union(*map(self.tiling.neighbours, chosen))
            if others := [key for key in queue if key not in near]:
                chosen[min(others, key=queue.__getitem__)] = None
        self.queue = {key: offer for key, offer in queue.items() if key not in chosen}
        return list(chosen)

    def record(self, key: Key, visit: Visit) -> None:
        self.limit = min(self.limit, visit.until_distance)
        if not self._keep(key, visit.rim):
            return
        window, unchecked = self.tiling.window(key), visit.halo_distances
        for other in self.tiling.neighbours(key):
            if other in self.rims:
                known = self._rim_in(window, other)["distance"]
                found, unchecked = np.split(unchecked, [len(known)])
                offers = found[found < known]
            else:  # its costs are not known yet, so any reached cell beside it may lead into it
                offers = self._rim_in(self.tiling.window(other), key)["distance"]
            offer = float(offers.min(initial=np.inf))
            if offer < self.queue.get(other, math.inf):
                self.queue[other] = offer

    def _keep(self, key: Key, rim: Border) -> bool:
        """Returns whether the rim is new or better."""
        if key not in self.rims:
            self.rims[key] = rim.copy()  # an array from a worker may be read-only
            return True
        is_better = rim["distance"] < self.rims[key]["distance"]
        self.rims[key][is_better] = rim[is_better]
        return bool(is_better.any())

    def is_reached(self, key: Key) -> bool:
        if key in self.sources:
            return True
        distances = self.rims.get(key, np.empty(0, self._dtype))["distance"]
        return bool(is_within(distances, self.limit).any())

    def trace(self, label: int) -> Iterator[tuple[Key, int, int]]:
        """The legs from that seed back to its source: a chunk, a first label and a last index."""
        while label >= 0:
            key = self.tiling.key_of(self.tiling.raster.cell_at(label))
            rim, index = self.rims[key], label
            label = int(rim["label"][rim["index"].searchsorted(index)])
            yield key, label, index

    def source_labels(self) -> tuple[Integers, Integers]:
        """The indices of all reached rim cells, ascending, and the labels of their sources."""
        rims = [np.empty(0, self._dtype), *self.rims.values()]
        indices, labels = (
            np.concatenate([rim[field][rim["distance"] < np.inf] for rim in rims])
            for field in ("index", "label")
        )
        order = indices.argsort()
        indices, labels = indices[order], labels[order]
        while len(waiting := np.flatnonzero(labels >= 0)):  # pointer jumping
            labels[waiting] = labels[indices.searchsorted(labels[waiting])]
        return indices, labels
