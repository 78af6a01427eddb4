"""The result of `geodesic`."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze import MazeError
from fastmaze._binding.geodesic import line_down, sources_of
from fastmaze._results.cached import cached_property
from fastmaze._results.field import Field, restore_window
from fastmaze._storage import reading, require, restore_array, store
from fastmaze._types import Cell, CellsLike, Distances, Indices, Shape
from fastmaze._validation.geodesic import MAX_SIDE_RATIO, as_point, as_points

FULL_HEADING = 32767  # as in medium.pxd: on two axes or more, it stands for a diagonal move
DAMAGED = "this pickled Geodesic is damaged; create it again"


class Geodesic(Field):
    """The result of `geodesic`: distances from the nearest source. Its arrays are read-only.

    Distances are float64, with inf if unreached.

    Its methods take points, whose coordinates may have fractions. Whole numbers are cell centres,
    so ``(2.0, 3.4)`` is inside cell ``(2, 3)``.
    """

    def __init__(
        self,
        shape: Shape,
        origin: Cell,
        distance: Distances,
        heading: NDArray[np.int16],
        sides: tuple[float, ...],
        has_many_sources: bool,
    ) -> None:
        super().__init__(shape, origin, distance, None, 0)
        self._heading = heading  # for each cell and axis, the scaled cosine of steepest descent
        self._sides = sides  # of a cell, divided by the shortest side
        self._has_many_sources = has_many_sources

    @cached_property
    def source(self) -> Indices:
        """For each cell, the index in ``grid.flat`` of the source at which `path_from` ends.

        It is -1 if the cell is unreached.
        """
        return self._on_whole_grid(self._tree.renumbered(self._sources_in_window))

    @cached_property
    def _sources_in_window(self) -> Indices:
        sources = sources_of(self._distance, self._heading, self._sides)
        if sources is None:
            raise MazeError(DAMAGED)
        return sources

    def path_from(self, point: ArrayLike) -> NDArray[np.float64] | None:
        """The line from `point` to the centre of the nearest source, or None if there is no route.

        It is a float64 array, with a row for `point` and about one for each further cell that the
        line crosses. It never enters a wall.
        """
        start = as_point("point", point, self._shape)
        cells, has_route = self._locate(start[None])
        if not has_route[0]:
            return None
        offset = start - self._origin - cells[0]
        sources = self._sources_in_window if self._has_many_sources else None
        rest = line_down(
            self._distance, self._heading, self._sides, sources, cells[0].tolist(), offset.tolist()
        )
        if rest is None:
            raise MazeError(DAMAGED)
        rest += self._origin
        return rest if (rest[0] == start).all() else np.vstack([start, rest])

    def directions(self, points: ArrayLike | CellsLike) -> NDArray[np.float64]:
        """For each point, the unit vector in which the distance falls fastest.

        It is zero at a source, and where there is no route. All points in one cell get the same
        vector. It is measured in cells, so multiply it by `spacing` to get the real direction.
        """
        cells, has_route = self._locate(as_points("points", points, self._shape))
        headings = self._heading[tuple(cells.T)] * has_route[:, None]
        is_move = (abs(headings) == FULL_HEADING).sum(axis=1, keepdims=True) > 1
        vectors = np.where(is_move, headings, headings / self._sides)
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        units: NDArray[np.float64] = vectors / np.where(lengths > 0, lengths, 1)
        return units

    def _locate(self, points: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """Each point's cell, moved into the window if necessary; and whether it has a route."""
        cells = np.minimum((points + 0.5).astype(np.intp), np.subtract(self._shape, 1))
        cells -= self._origin
        inside = np.minimum(np.maximum(cells, 0), np.subtract(self._distance.shape, 1))
        return inside, (inside == cells).all(axis=1) & (self._distance[tuple(inside.T)] < np.inf)

    def __getstate__(self) -> dict[str, Any]:
        return store(
            shape=self._shape,
            origin=self._origin,
            distance=self._distance,
            heading=self._heading,
            sides=self._sides,
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        with reading(state, type(self)):
            shape, origin, distance = restore_window(state)
            heading = restore_array(state["heading"], len(shape) + 1, "int16")
            sides = tuple(map(float, state["sides"]))
            require(distance.dtype.kind == "f" and heading.shape == (*distance.shape, len(shape)))
            require(len(sides) == len(shape) and all(1 <= side <= MAX_SIDE_RATIO for side in sides))
            source_count = np.count_nonzero((distance < np.inf) & ~heading.any(axis=-1))
            Geodesic.__init__(self, shape, origin, distance, heading, sides, bool(source_count > 1))
