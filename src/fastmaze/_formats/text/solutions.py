"""Telling a route that is drawn into a maze from walls of a second kind."""

from __future__ import annotations

import numpy as np

from fastmaze._api.searches import distance
from fastmaze._formats.legend import FLOOR, GOAL, MARKS, START, WALL, WALL_CHARACTERS
from fastmaze._formats.text.cells import first_cells, map_characters

ROUTE_CHARACTERS = "*+•@~<>^v←↑→↓"
_ROUTE = GOAL + 1


def is_solution(rows: list[str], characters: str) -> bool:
    """Whether `characters` form one line, from start to goal or between gaps in the outer wall."""
    table = MARKS | dict.fromkeys(WALL_CHARACTERS, WALL) | dict.fromkeys(characters, _ROUTE)
    kinds = map_characters(rows, lambda character: table.get(character, FLOOR))
    ends = first_cells(kinds == START, 2) + first_cells(kinds == GOAL, 2)
    if not ends:
        edge = np.ones(kinds.shape, bool)
        edge[1:-1, 1:-1] = False
        if np.mean(kinds[edge] == WALL) > 0.5:
            ends = first_cells(edge & (kinds == _ROUTE), 3)
    if len(ends) != 2:
        return False
    off_route = kinds <= WALL
    steps = off_route.size - np.count_nonzero(off_route) - 1
    return steps in (
        distance(off_route, ends[0], ends[1]),
        distance(off_route, ends[0], ends[1], moves=8, corners="ignore"),
    )
