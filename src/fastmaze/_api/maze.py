"""`Maze`: many queries on one map."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._api.index import index_fields, with_index, with_stored_index
from fastmaze._api.workers import run_batch
from fastmaze._binding import fields, regions, routes, smoothing
from fastmaze._binding.batches import Matrix, Pairs, Paths
from fastmaze._binding.maze import prepare
from fastmaze._options import lists_options
from fastmaze._results.components import Components
from fastmaze._results.exploration import Exploration
from fastmaze._results.field import restore_walls
from fastmaze._results.flow import Flow
from fastmaze._storage import Stored, reading, restore_array, store
from fastmaze._types import (
    BlockedOption,
    CellLike,
    CellsLike,
    Distances,
    Indices,
    Method,
    Path,
    QueryOptions,
    RouteQueryOptions,
    RuleOptions,
    Walls,
)
from fastmaze._validation.links import as_argument
from fastmaze._validation.rules import ARRAYS, rule_arguments
from fastmaze._wording import size_text

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from fastmaze._binding.terrain import Prepared


class Maze(Stored):
    """A copy of a grid and its rules, prepared for many queries.

    It converts and checks the grid once. It also labels the connected regions, so that a query
    with no route returns at once. Pass the rules of `solve` here, and the query options to the
    methods, which give the same answers as the functions. A maze cannot be changed. It can be
    pickled, and shared between threads.

    Examples
    --------
    >>> maze = Maze([[0, 0, 1, 0]])
    >>> maze.solve((0, 0), (0, 1))
    [(0, 0), (0, 1)]
    >>> maze.distance_many((0, 0), [(0, 1), (0, 3)])
    array([ 1, -1], dtype=int32)
    """

    __slots__ = ("__weakref__", "_map")

    @lists_options
    def __init__(self, grid: ArrayLike, **rules: Unpack[RuleOptions]) -> None:
        self._map = prepare(grid, rules)

    def indexed(self, *, max_bytes: float = 2**30, progress: bool = False) -> Maze:
        """Build an index of distances, and return a new maze that uses it to answer faster.

        The index is used by `distance`, `solve`, `solve_array`, `nearest` and the batches, under
        any rules. The distances stay the same, and with unit steps so do the paths. A query with
        `blocked` or `turn_cost` runs an ordinary search. A pickle of the maze includes the index.

        Parameters
        ----------
        max_bytes : int
            The most memory that the index may use, including while it is built. If it needs more,
            this raises `MemoryError`.
        progress : bool
            Show a progress bar. Needs tqdm.

        Examples
        --------
        >>> maze = Maze([[0, 1, 0], [0, 0, 0]]).indexed()
        >>> maze.distance((0, 0), (0, 2))
        4
        """
        return maze_of(with_index(self._map, max_bytes, progress), type(self))

    @lists_options
    def solve(
        self,
        start: CellLike,
        goal: CellLike,
        *,
        method: Method = "auto",
        partial: bool = False,
        **options: Unpack[RouteQueryOptions],
    ) -> Path | None:
        """The same as `fastmaze.solve`, on this maze."""
        return routes.solve(self._map, start, goal, method, partial, options, False)

    @lists_options
    def solve_array(
        self,
        start: CellLike,
        goal: CellLike,
        *,
        method: Method = "auto",
        partial: bool = False,
        **options: Unpack[RouteQueryOptions],
    ) -> Indices | None:
        """The same as `fastmaze.solve_array`, on this maze."""
        return routes.solve(self._map, start, goal, method, partial, options, True)

    @lists_options
    def distance(
        self, start: CellLike, goal: CellLike, **options: Unpack[RouteQueryOptions]
    ) -> float | None:
        """The same as `fastmaze.distance`, on this maze."""
        return routes.distance(self._map, start, goal, options)

    @lists_options
    def nearest(
        self, start: CellLike, goals: CellsLike, **options: Unpack[RouteQueryOptions]
    ) -> Path | None:
        """The same as `fastmaze.nearest`, on this maze."""
        return routes.nearest(self._map, start, goals, options)

    @lists_options
    def explore(
        self,
        sources: CellsLike,
        *,
        until: CellLike | None = None,
        initial: ArrayLike | None = None,
        workers: int = 1,
        **options: Unpack[QueryOptions],
    ) -> Exploration:
        """The same as `fastmaze.explore`, on this maze."""
        return Exploration(*fields.explore(self._map, sources, until, initial, workers, options))

    @lists_options
    def flow(
        self,
        goals: CellsLike,
        *,
        initial: ArrayLike | None = None,
        workers: int = 1,
        **options: Unpack[QueryOptions],
    ) -> Flow:
        """The same as `fastmaze.flow`, on this maze."""
        return Flow(*fields.flow(self._map, goals, initial, workers, options))

    @lists_options
    def components(self, **options: Unpack[BlockedOption]) -> Components:
        """The same as `fastmaze.components`, on this maze."""
        return Components(*regions.components(self._map, options))

    @lists_options
    def solve_many(
        self,
        starts: CellsLike,
        goals: CellsLike,
        *,
        workers: int = 1,
        progress: bool = False,
        method: Method = "auto",
        partial: bool = False,
        **options: Unpack[RouteQueryOptions],
    ) -> list[Path | None]:
        """The same as `fastmaze.solve_many`, on this maze."""
        batch = Paths(self._map, starts, goals, method, partial, options)
        return run_batch(batch, workers, progress)

    @lists_options
    def distance_many(
        self,
        starts: CellsLike,
        goals: CellsLike,
        *,
        workers: int = 1,
        progress: bool = False,
        **options: Unpack[RouteQueryOptions],
    ) -> Distances:
        """The same as `fastmaze.distance_many`, on this maze."""
        batch = Pairs(self._map, starts, goals, options)
        run_batch(batch, workers, progress)
        return batch.distances

    @lists_options
    def distance_matrix(
        self,
        starts: CellsLike,
        goals: CellsLike | None = None,
        *,
        workers: int = 1,
        progress: bool = False,
        **options: Unpack[RouteQueryOptions],
    ) -> Distances:
        """The same as `fastmaze.distance_matrix`, on this maze."""
        batch = Matrix(self._map, starts, goals, options)
        run_batch(batch, workers, progress)
        return batch.distances

    @lists_options
    def smooth(self, path: CellsLike | None, **options: Unpack[BlockedOption]) -> Path | None:
        """The same as `fastmaze.smooth`, on this maze."""
        return smoothing.smooth(self._map, path, options)

    @lists_options
    def line_of_sight(
        self,
        starts: CellsLike,
        ends: CellsLike,
        *,
        open_ends: bool = False,
        **options: Unpack[BlockedOption],
    ) -> NDArray[np.bool_]:
        """The same as `fastmaze.line_of_sight`, on this maze."""
        return smoothing.line_of_sight(self._map, starts, ends, {"open_ends": open_ends, **options})

    def field_of_view(
        self, cell: CellLike, *, radius: float | None = None, blocked: CellsLike | None = None
    ) -> NDArray[np.bool_]:
        """The same as `fastmaze.field_of_view`, on a maze that has no `exits` or `wrap`.

        With `spacing`, `radius` is in that unit.
        """
        return smoothing.field_of_view(self._map, cell, radius, blocked)

    def __sizeof__(self) -> int:
        """Dask reads this to decide where a task runs, and what to spill to disk."""
        return object.__sizeof__(self) + self._map.nbytes

    def __repr__(self) -> str:
        index = self._map.index
        size = "" if index is None else f", with an index of {index.nbytes:,} bytes"
        return f"<Maze of {size_text(self._map.terrain.shape)} cells{size}>"

    def _repr_png_(self) -> bytes | None:
        from fastmaze._showing.notebook import maze_png

        return maze_png(self._map.terrain.walls, self._map.terrain.cost)

    def __getstate__(self) -> dict[str, Any]:
        terrain = self._map.terrain
        links, link_costs = terrain.links or (None, None)
        return store(
            shape=terrain.shape,
            walls=np.packbits(terrain.walls),
            **{name: getattr(terrain, name) for name in ARRAYS},
            links=links,
            link_costs=link_costs,
            **index_fields(self._map),
            rules=rule_arguments(terrain.rules.movement, terrain.ndim) | {"charge": terrain.charge},
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        with reading(state, type(self)):
            self._map = with_stored_index(prepare(*restore_map(state)), state)


def maze_of(prepared: Prepared, cls: type[Maze] = Maze) -> Maze:
    maze = object.__new__(cls)
    maze._map = prepared
    return maze


def restore_map(state: dict[str, Any]) -> tuple[Walls, dict[str, Any]]:
    """The grid and the rules of a pickled maze."""
    grid = restore_walls(state)
    arrays: dict[str, Any] = {
        name: None if state.get(name) is None else restore_array(state[name], None)
        for name in (*ARRAYS, "links", "link_costs")
    }
    link_costs = arrays.pop("link_costs")
    if arrays["links"] is not None:
        arrays["links"] = as_argument(arrays["links"], link_costs, grid.shape)
    return grid, dict(**state["rules"], **arrays)
