"""Rectangular parts of a raster, and the two ways to name a cell in one.

Cells are an ``(n, ndim)`` array of coordinates in the whole raster. Indices are flat, in reading
order, and int64, since a raster may have more cells than int32 can count.
"""

from __future__ import annotations

import math
import operator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from collections.abc import Iterable

    from numpy.typing import NDArray

    from fastmaze._types import Cell, Shape

Integers: TypeAlias = "NDArray[np.int64]"
Floats: TypeAlias = "NDArray[np.float64]"


class Box(NamedTuple):
    start: Cell
    stop: Cell  # just past the last cell

    @classmethod
    def whole(cls, shape: Shape) -> Box:
        return cls((0,) * len(shape), tuple(shape))

    @classmethod
    def around(cls, cells: Integers) -> Box:
        return cls(tuple(cells.min(0).tolist()), tuple((cells.max(0) + 1).tolist()))

    @property
    def shape(self) -> Shape:
        return tuple(map(operator.sub, self.stop, self.start))

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def __and__(self, other: Box) -> Box:
        start = tuple(map(max, self.start, other.start))
        return Box(start, tuple(map(max, start, map(min, self.stop, other.stop))))

    def grown(self, margins: Iterable[int]) -> Box:
        margins = tuple(margins)
        return Box(
            tuple(map(operator.sub, self.start, margins)),
            tuple(map(operator.add, self.stop, margins)),
        )

    def moved(self, offset: Cell) -> Box:
        return Box(*(tuple(map(operator.add, corner, offset)) for corner in self))

    def slices(self, part: Box) -> tuple[slice, ...]:
        """Where `part` lies in an array that covers this box."""
        return tuple(
            slice(start - origin, stop - origin)
            for origin, start, stop in zip(self.start, *part, strict=True)
        )

    def holds(self, cell: Cell) -> bool:
        return all(start <= at < stop for start, stop, at in zip(*self, cell, strict=True))

    def indices_of(self, cells: Integers) -> Integers:
        return np.asarray(np.ravel_multi_index(tuple((cells - self.start).T), self.shape), np.int64)

    def indices_in(self, part: Box) -> Integers:
        """The index of every cell of `part`, in ascending order."""
        indices: Integers = np.zeros(1, np.int64)
        for size, span in zip(self.shape, self.slices(part), strict=True):
            indices = np.add.outer(indices * size, np.arange(span.start, span.stop)).ravel()
        return indices

    def cell_at(self, index: int) -> Cell:
        return tuple(self.cells_at(np.array(index)).tolist())

    def cells_at(self, indices: Integers) -> Integers:
        cells: Integers = np.stack(np.unravel_index(indices, self.shape), axis=-1) + self.start
        return cells
