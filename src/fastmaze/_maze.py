"""`Maze`: many queries on one map."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze import _queries
from fastmaze._batches import run_batch
from fastmaze._native.routes import route_if_plain
from fastmaze._storage import reading, require, restore_array, store
from fastmaze._validation.cells import as_pair
from fastmaze._validation.forms import DEFAULT_RULES, Terrain
from fastmaze._validation.options import as_query, as_solve_query
from fastmaze._validation.rules import rule_arguments, with_reverse_moves
from fastmaze._validation.terrain import RULES, as_terrain

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack

    from fastmaze._results.components import Components
    from fastmaze._results.exploration import Exploration
    from fastmaze._results.flow import Flow
    from fastmaze._types import (
        BlockedOption,
        CellLike,
        CellsLike,
        Distances,
        Path,
        QueryOptions,
        RuleOptions,
    )


class Maze:
    """An immutable snapshot of a map and its rules, for many queries.

    It converts and checks the map once, and labels its regions, so that a query with no route
    returns at once. Its methods take the query options and answer as the functions do. It pickles,
    and threads may share it.

    Examples
    --------
    >>> maze = Maze([[0, 0, 1, 0]])
    >>> maze.solve((0, 0), (0, 1))
    [(0, 0), (0, 1)]
    >>> maze.distance_many((0, 0), [(0, 1), (0, 3)])
    array([ 1, -1], dtype=int32)
    """

    __module__ = "fastmaze"
    __slots__ = ("__weakref__", "_has_default_rules", "_terrain")

    def __init__(self, grid: ArrayLike, **rules: Unpack[RuleOptions]) -> None:
        unknown = dict(rules)
        terrain = as_terrain(grid, unknown, snapshot=True)
        if unknown:
            raise TypeError(
                f"unexpected keyword argument {unknown.popitem()[0]!r}; Maze takes the rules "
                f"({', '.join(RULES)}), and its methods take the query options"
            )
        both_ways = Terrain(terrain.walls)
        both_ways.rules = with_reverse_moves(terrain.rules, terrain.shape)
        labels, sizes = _queries.components(both_ways, {})
        if len(sizes) > 2:
            terrain.regions = labels
        self._terrain = terrain
        self._has_default_rules = terrain.rules is DEFAULT_RULES and terrain.cost is None

    def solve(
        self,
        start: CellLike,
        goal: CellLike,
        *,
        method: str = "auto",
        partial: bool = False,
        **options: Unpack[QueryOptions],
    ) -> Path | None:
        """As `fastmaze.solve`."""
        terrain = self._terrain
        if (
            self._has_default_rules
            and not options
            and partial is False
            and type(method) is str
            and method == "auto"
        ):
            path = route_if_plain(terrain.walls, start, goal, True, terrain.regions)
            if path is not NotImplemented:
                return path
        return _queries.solve(terrain, start, goal, method, partial, options)

    def distance(
        self, start: CellLike, goal: CellLike, **options: Unpack[QueryOptions]
    ) -> float | None:
        """As `fastmaze.distance`."""
        terrain = self._terrain
        if self._has_default_rules and not options:
            steps = route_if_plain(terrain.walls, start, goal, False, terrain.regions)
            if steps is not NotImplemented:
                return steps
        return _queries.distance(terrain, start, goal, options)

    def nearest(
        self, start: CellLike, goals: CellsLike, **options: Unpack[QueryOptions]
    ) -> Path | None:
        """As `fastmaze.nearest`."""
        return _queries.nearest(self._terrain, start, goals, options)

    def explore(
        self, sources: CellsLike, *, until: CellLike | None = None, **options: Unpack[QueryOptions]
    ) -> Exploration:
        """As `fastmaze.explore`."""
        return _queries.explore(self._terrain, sources, until, options)

    def flow(self, goals: CellsLike, **options: Unpack[QueryOptions]) -> Flow:
        """As `fastmaze.flow`."""
        return _queries.flow(self._terrain, goals, options)

    def components(self, **options: Unpack[BlockedOption]) -> Components:
        """As `fastmaze.components`."""
        return _queries.components(self._terrain, options)

    def solve_many(
        self,
        starts: CellsLike,
        goals: CellsLike,
        *,
        workers: int = 1,
        method: str = "auto",
        partial: bool = False,
        **options: Unpack[QueryOptions],
    ) -> list[Path | None]:
        """`solve` for each ``starts[i]`` and ``goals[i]``, in order; a single cell is repeated.

        `workers` is the number of threads, or -1 for every core. A bad cell raises, with its
        index, before any search.
        """
        query = as_solve_query(self._terrain, options, method, partial)
        return run_batch(query, starts, goals, workers, wants_paths=True)[0]

    def distance_many(
        self,
        starts: CellsLike,
        goals: CellsLike,
        *,
        workers: int = 1,
        **options: Unpack[QueryOptions],
    ) -> Distances:
        """As `solve_many`, for an array of distances: int32 with -1, or float64 with inf."""
        query = as_query(self._terrain, options)
        distances = run_batch(query, starts, goals, workers, wants_paths=False)[1]
        if not self._terrain.unit_steps:
            return distances
        return np.where(distances < np.inf, distances, -1).astype(np.int32)

    def __repr__(self) -> str:
        rows, cols = self._terrain.shape
        return f"<Maze of {rows}x{cols} cells>"

    def __getstate__(self) -> dict[str, Any]:
        terrain = self._terrain
        return store(
            shape=terrain.shape,
            walls=np.packbits(terrain.walls),
            cost=terrain.cost,
            rules=rule_arguments(terrain.rules),
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        with reading(state, type(self)):
            rows, cols = as_pair("shape", state["shape"])
            bits = restore_array(state["walls"], 1, "uint8")
            require(rows > 0 and len(bits) == (rows * cols + 7) // 8)
            grid = np.unpackbits(bits, count=rows * cols).reshape(rows, cols)
            cost = state["cost"] and restore_array(state["cost"], 2, "uint8", "float64")
            Maze.__init__(self, grid, **state["rules"], cost=cost)
