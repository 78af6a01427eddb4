"""The options of a single query."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from fastmaze._errors import MazeError
from fastmaze._validation.cells import as_indices
from fastmaze._validation.forms import Query, Terrain
from fastmaze._validation.scalars import as_choice, as_flag, as_number
from fastmaze._validation.terrain import RULES

if TYPE_CHECKING:
    from collections.abc import Mapping

METHODS = ("auto", "bfs", "dijkstra", "astar")
QUERY_OPTIONS = ("blocked", "open_ends", "max_distance")


def as_query(
    terrain: Terrain, options: Mapping[str, Any], allowed: tuple[str, ...] = QUERY_OPTIONS
) -> Query:
    query = Query(terrain)
    for name, value in options.items():
        if name not in allowed:
            raise TypeError(
                f"unexpected keyword argument {name!r}; "
                f"this call's query options are {', '.join(allowed)}, and the rules "
                f"({', '.join(RULES)}) go with the grid: to a function, or to Maze(grid, ...)"
            )
        if name == "open_ends":
            query.open_ends = as_flag(name, value)
        elif name == "blocked" and value is not None:
            query.blocked = as_indices(name, value, terrain.shape)
        elif name == "max_distance" and value is not None:
            query.max_distance = as_number(name, value, 0)
    return query


def as_solve_query(
    terrain: Terrain, options: Mapping[str, Any], method: object, partial: object
) -> Query:
    query = as_query(terrain, options)
    query.method = as_choice("method", method, METHODS)
    if method == "bfs" and not terrain.unit_steps:
        raise MazeError(
            'method="bfs" needs unit steps: no cost, and diagonal_cost=1 with moves=8; '
            'pass method="auto"'
        )
    query.partial = partial is not False and as_flag("partial", partial)
    return query
