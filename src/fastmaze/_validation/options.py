"""The options of a single query."""

from __future__ import annotations

import reprlib
from typing import TYPE_CHECKING, Any

from fastmaze._errors import MazeError
from fastmaze._validation.cells import as_indices
from fastmaze._validation.forms import Query, Terrain
from fastmaze._validation.scalars import as_flag, as_number

if TYPE_CHECKING:
    from collections.abc import Mapping

METHODS = ("auto", "bfs")
QUERY_OPTIONS = ("blocked", "open_ends", "max_distance")


def as_query(
    terrain: Terrain, options: Mapping[str, Any], allowed: tuple[str, ...] = QUERY_OPTIONS
) -> Query:
    query = Query(terrain)
    for name, value in options.items():
        if name not in allowed:
            raise TypeError(
                f"unexpected keyword argument {name!r}; "
                f"the query options of this call are {', '.join(allowed)}"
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
    if not isinstance(method, str):
        raise TypeError(f"method must be one of {METHODS}, got {reprlib.repr(method)}")
    if method not in METHODS:
        raise MazeError(f"method={method!r} is unknown; pass one of {METHODS}")
    query.method = METHODS.index(method)
    query.partial = partial is not False and as_flag("partial", partial)
    return query
