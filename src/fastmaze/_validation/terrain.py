"""A grid and its rules together."""

from __future__ import annotations

from typing import Any

from fastmaze._validation.blocks import converted
from fastmaze._validation.costs import add_costs
from fastmaze._validation.forms import Terrain
from fastmaze._validation.grids import as_walls
from fastmaze._validation.rules import as_rules

_MOVEMENT = tuple(as_rules.__kwdefaults__ or ())
RULES = (*_MOVEMENT, "cost")


def as_terrain(grid: object, options: Any, snapshot: bool = False) -> Terrain:
    """Takes the rules out of the dictionary `options`, and leaves the rest.

    A `snapshot` shares no memory with the caller's arrays.
    """
    walls = as_walls(grid)
    terrain = Terrain(converted(walls, walls.dtype) if snapshot else walls)
    if options:
        movement = {name: options.pop(name) for name in _MOVEMENT if name in options}
        if movement:
            terrain.rules = as_rules(terrain.shape, **movement)
        if (cost := options.pop("cost", None)) is not None:
            add_costs(terrain, cost, snapshot)
    return terrain
