"""Each kind of query on a checked terrain: the one body behind a function and a `Maze` method."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze._native import fields, routes
from fastmaze._results.components import Components
from fastmaze._results.exploration import Exploration
from fastmaze._results.flow import Flow
from fastmaze._validation.ends import as_end, as_ends
from fastmaze._validation.options import as_query, as_solve_query
from fastmaze._validation.rules import check_two_way

if TYPE_CHECKING:
    from collections.abc import Mapping

    from fastmaze._types import Path
    from fastmaze._validation.forms import Terrain

    Options = Mapping[str, Any]


def solve(
    terrain: Terrain, start: object, goal: object, method: str, partial: bool, options: Options
) -> Path | None:
    query = as_solve_query(terrain, options, method, partial)
    first, last = as_end("start", start, query), as_end("goal", goal, query, query.partial)
    return routes.route(query, first, last, True)


def distance(terrain: Terrain, start: object, goal: object, options: Options) -> float | None:
    query = as_query(terrain, options)
    return routes.route(query, as_end("start", start, query), as_end("goal", goal, query), False)


def nearest(terrain: Terrain, start: object, goals: object, options: Options) -> Path | None:
    query = as_query(terrain, options)
    return routes.route(query, as_end("start", start, query), as_ends("goals", goals, query), True)


def explore(terrain: Terrain, sources: object, until: object, options: Options) -> Exploration:
    query = as_query(terrain, options)
    firsts = as_ends("sources", sources, query)
    last = None if until is None else np.array([as_end("until", until, query)], np.int32)
    return Exploration(terrain.shape, *fields.explore(query, firsts, last))


def flow(terrain: Terrain, goals: object, options: Options) -> Flow:
    query = as_query(terrain, options)
    wall_limit = int(min(query.max_distance, 2**31 - 1)) if query.open_ends else 0
    return Flow(terrain.shape, *fields.flow(query, as_ends("goals", goals, query)), wall_limit)


def components(terrain: Terrain, options: Options) -> Components:
    check_two_way(terrain.rules)
    return Components(*fields.components(as_query(terrain, options, allowed=("blocked",))))
