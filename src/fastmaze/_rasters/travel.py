"""What a move costs apart from the cost raster: its length, or its time on a slope.

Every search runs outward from the sources. Travel toward them is the same search with each move
reversed: the mean of two costs and the length are the same both ways, and only the rise changes.
"""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fastmaze import MazeError
from fastmaze._rasters.boxes import Box

if TYPE_CHECKING:
    from collections.abc import Callable

    from numpy.typing import ArrayLike, NDArray

    from fastmaze._rasters.boxes import Floats, Integers
    from fastmaze._types import Cell

EARTH_RADIUS = 6_371_008.8  # the mean, in metres
_BAND = 1 << 15  # cells timed at once; more would outgrow the cache, and fewer take more calls


def tobler(gradient: Floats) -> Floats:
    """Tobler's hiking function (1993), in metres an hour."""
    return np.asarray(6000 * np.exp(-3.5 * np.abs(gradient + 0.05)))


class Globe(NamedTuple):
    """Which axes are latitude and longitude. Their spacing is in degrees."""

    north: int
    east: int
    first_latitude: float
    latitude_step: float  # negative if north comes first


@dataclass(frozen=True)
class Travel:
    named_moves: int | None
    steps: Integers  # the offset of each move, in the direction of the search
    spacing: tuple[float, ...]
    globe: Globe | None
    speed: Callable[[Floats], ArrayLike]
    flat_cost: float  # stands in for a cost raster
    toward: bool

    @property
    def reach(self) -> Cell:
        """The longest move along each axis."""
        return tuple(np.abs(self.steps).max(0).tolist())

    def rules(self, box: Box, height: NDArray[Any] | None) -> dict[str, Any]:
        """The rules for `explore` on that part of the raster."""
        rules: dict[str, Any] = {"moves": self.named_moves or self.steps}
        if self.named_moves in (8, 16, 18, 26):
            rules["corners"] = "ignore"
        if height is not None:
            rules["move_cost"] = self._times(box, height)
        elif self.globe:
            rules["move_cost"] = self.lengths(box, self.steps)
        else:
            rules["spacing"] = self.spacing
        return rules

    def lengths(self, box: Box, steps: Integers) -> Floats:
        """The length of each step from each cell. It broadcasts to ``(*box.shape, len(steps))``."""
        sides = steps * np.array(self.spacing)
        if not self.globe:
            return np.asarray(np.hypot.reduce(sides, axis=1))
        north, east, first, step = self.globe
        rows = np.arange(box.start[north], box.stop[north])[:, None]
        here, there = (np.radians(first + step * row) for row in (rows, rows + steps[:, north]))
        across = np.cos(here) * np.cos(there) * np.sin(np.radians(sides[:, east]) / 2) ** 2
        haversine = np.sin(np.radians(sides[:, north]) / 2) ** 2 + across
        arcs = 2 * EARTH_RADIUS * np.arcsin(np.sqrt(haversine.clip(0, 1)))
        lengths = np.hypot(arcs, np.delete(sides, (north, east), axis=1).sum(1))
        shape = [size if axis == north else 1 for axis, size in enumerate(box.shape)]
        return np.reshape(lengths, (*shape, len(steps)))

    def _times(self, box: Box, height: NDArray[Any]) -> NDArray[np.float32]:
        """The time of each move. In float64, eight moves alone would take 64 bytes a cell."""
        lengths = np.broadcast_to(self.lengths(box, self.steps), (*box.shape, len(self.steps)))
        times = np.full((len(self.steps), *box.shape), np.inf, np.float32)
        rows = max(1, _BAND // box.shape[1])
        for top in range(box.start[0], box.stop[0], rows):
            band = Box((top, box.start[1]), (top + rows, box.stop[1])) & box
            for move, (down, right) in enumerate(self.steps.tolist()):
                starts = band & box.moved((-down, -right))
                if starts.size:
                    part = box.slices(starts)
                    rises = self._rises(box, height, starts, (down, right))
                    with np.errstate(over="ignore"):
                        times[move][part] = self._time(rises, lengths[part][..., move])
        return np.moveaxis(times, 0, -1)

    def _rises(self, box: Box, height: NDArray[Any], starts: Box, step: Cell) -> list[Floats]:
        """The rise of each equal part of the move, in the direction of travel."""

        def level(offset: Cell) -> Floats:
            return height[box.slices(starts.moved(offset))].astype(np.float64, copy=False)

        levels = [level((0, 0)), level(step)]
        if self.named_moves == 16 and max(map(abs, step)) == 2:
            # Halfway, a knight's move is on the edge between the two cells that it crosses.
            first = tuple(int(side / 2) for side in step)
            second = tuple(side - part for side, part in zip(step, first, strict=True))
            levels.insert(1, (level(first) + level(second)) / 2)
        if self.toward:
            levels.reverse()
        return [after - before for before, after in itertools.pairwise(levels)]

    def _time(self, rises: list[Floats], length: Floats) -> Floats:
        run = length / len(rises)
        speeds = [self._speed_on(rise / run) for rise in rises]
        with np.errstate(divide="ignore", invalid="ignore"):
            pace = sum(1 / speed for speed in speeds)
            # A move of speed 0 stays forbidden at a cost of 0, where the product is NaN.
            return np.fmin(pace * run * self.flat_cost, np.inf)

    def _speed_on(self, gradient: Floats) -> Floats:
        gradient[np.isnan(gradient)] = 0  # the move touches a wall, so any time will do
        answer = np.asarray(self.speed(gradient))
        if answer.dtype.kind not in "biuf" or answer.shape not in ((), gradient.shape):
            raise TypeError(
                f"speed must return one number for each gradient; given an array of shape "
                f"{gradient.shape}, it returned {answer.dtype} of shape {answer.shape}"
            )
        speed = np.broadcast_to(answer, gradient.shape)
        if not answer.min() >= 0:
            place = np.argmin(speed >= 0)
            raise MazeError(
                f"speed gave {speed.flat[place]} for the gradient {gradient.flat[place]:g}; it "
                "must give 0 or more, and 0 forbids the move"
            )
        # -0.0 would give a time of -inf.
        unsigned: NDArray[np.float64] = np.abs(speed, dtype=np.float64)
        return unsigned
