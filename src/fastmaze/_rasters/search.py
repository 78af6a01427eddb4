"""One search over the part of a raster that is in memory: all of it, or one chunk."""

from __future__ import annotations

import functools
import math
import sys
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from fastmaze import CellError, MazeError
from fastmaze._api.fields import explore
from fastmaze._api.searches import solve_array
from fastmaze._validation.arrays import first_true
from fastmaze._validation.blocks import converted
from fastmaze._validation.costs import MAX_COST

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._rasters.boxes import Box, Floats, Integers
    from fastmaze._rasters.travel import Travel
    from fastmaze._results.exploration import Exploration
    from fastmaze._types import Cell

Layers: TypeAlias = "dict[str, Any]"  # "cost", "height" or both: floats, with NaN for no data


class Seeds(NamedTuple):
    """Cells where a search starts. It tells each cell the label of the seed that reached it."""

    cells: Integers
    initial: Floats
    labels: Integers

    def take(self, which: Any) -> Seeds:
        return Seeds(self.cells[which], self.initial[which], self.labels[which])

    def join(self, other: Seeds) -> Seeds:
        pairs: Any = zip(self, other, strict=True)
        return Seeds._make(map(np.concatenate, pairs))


def is_within(distance: Any, limit: float) -> Any:
    """Like `explore`, it allows for rounding: two searches may add the same moves differently."""
    return distance <= min(limit + 1e-10 * abs(limit), sys.float_info.max)


def walls_in(layers: Layers) -> NDArray[np.bool_]:
    is_open = functools.reduce(np.logical_and, (layer < np.inf for layer in layers.values()))
    return np.ascontiguousarray(~is_open)


def on_a_wall(name: str, cell: Integers, snap: int) -> CellError:
    problem = f"{name}={tuple(cell.tolist())} is on a wall (no data, or an infinite cost)"
    if snap:
        return CellError(f"{problem}, and no open cell is within snap={snap}; raise snap")
    return CellError(f"{problem}; pass snap=n to move it to an open cell up to n cells away")


class Patch:
    """The walls and rules of one box of the raster."""

    def __init__(self, box: Box, layers: Layers, travel: Travel, workers: int) -> None:
        self.box, self._workers = box, workers
        self._walls = walls_in(layers)
        self._rules = travel.rules(box, layers.get("height"))
        if "cost" in layers:
            self._check_costs(layers["cost"])
            self._rules |= {"cost": layers["cost"], "charge": "mean"}

    def _check_costs(self, cost: NDArray[Any]) -> None:
        is_bad = cost < 0
        if cost.dtype == np.float64:
            is_bad |= cost > MAX_COST
        is_bad &= ~self._walls
        if (index := first_true(is_bad)) is not None:
            raise MazeError(
                f"cost at {self.box.cell_at(index)} is {cost.flat[index]}; "
                f"it must be from 0 to {MAX_COST}; if it means no data, replace it with NaN"
            )

    def check_sources(self, sources: Seeds) -> None:
        if (place := first_true(self._walls.flat[self.box.indices_of(sources.cells)])) is not None:
            raise on_a_wall(f"sources[{sources.labels[place]}]", sources.cells[place], 0)

    def search(self, seeds: Seeds, limit: float, until: Cell | None = None) -> Tree:
        """Reach the cells that are no farther than `limit`, and no farther than `until`."""
        indices = self.box.indices_of(seeds.cells)
        order = np.lexsort((seeds.initial, indices))
        kept = order[np.diff(indices[order], prepend=-1) != 0]  # the best seed of each cell
        seeds, indices = seeds.take(kept), indices[kept]
        if until is not None:
            place = tuple(np.subtract(until, self.box.start))
            limit = min(limit, float(self._explore(seeds, limit, place).distance[place]))
        return Tree(self.box, self._explore(seeds, limit, None), indices, seeds.labels, limit)

    def _explore(self, seeds: Seeds, limit: float, until: Cell | None) -> Exploration:
        return explore(
            self._walls,
            seeds.cells - self.box.start,
            until=until,
            initial=seeds.initial if seeds.initial.any() else None,
            workers=self._workers,
            max_distance=None if limit == math.inf else max(limit, 0),
            **self._rules,
        )

    def route(self, start: Integers, goal: Integers) -> Integers:
        """A cheapest route between two cells that are known to have one."""
        origin = np.array(self.box.start, np.int64)
        route = solve_array(self._walls, start - origin, goal - origin, **self._rules)
        assert route is not None
        return route + origin


class Tree:
    """The result of a search. `roots` are the indices of the seeds in `box`, in ascending order."""

    def __init__(
        self, box: Box, exploration: Exploration, roots: Integers, labels: Integers, limit: float
    ) -> None:
        self.box, self.exploration, self.limit = box, exploration, limit
        self.roots, self.labels = roots, labels

    def distance(self) -> Floats:
        distance = self.exploration.distance
        if self.limit < 0:  # `explore` takes no such limit
            return np.where(is_within(distance, self.limit), distance, np.inf)
        return distance

    def labels_at(self, indices: Integers) -> Integers:
        """Of reached cells."""
        return self.labels[np.searchsorted(self.roots, self.exploration.source.flat[indices])]

    def source(self, dtype: type = np.int32) -> NDArray[Any]:
        """Each cell's label, or -1."""
        roots, labels = np.append(-1, self.roots), np.append(-1, self.labels)
        found = converted(self.exploration.source, dtype, lambda at: labels[roots.searchsorted(at)])
        if self.limit < 0:
            found[self.distance() == np.inf] = -1
        return found

    def path(self, cell: Cell) -> Integers | None:
        """From the seed to `cell`."""
        place = tuple(np.subtract(cell, self.box.start))
        if self.distance()[place] == np.inf:
            return None
        return np.array(self.exploration.path_to(place), np.int64) + self.box.start
