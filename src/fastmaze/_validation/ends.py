"""Starts, sources and goals: cells that must also be open, unless `open_ends` opens them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from fastmaze._errors import CellError, MazeError
from fastmaze._native.cells import holds
from fastmaze._validation.cells import as_cell, as_indices, is_one_cell
from fastmaze._validation.costs import check_opened_costs

if TYPE_CHECKING:
    from fastmaze._types import Indices
    from fastmaze._validation.forms import Query


def as_end(name: str, cell: object, query: Query, may_be_closed: bool = False) -> int:
    terrain = query.terrain
    row, col = cell = as_cell(name, cell, terrain.shape)
    index = row * terrain.shape[1] + col
    if query.open_ends and terrain.cost is not None:
        check_opened_costs(terrain.cost, [index])
    if query.open_ends or may_be_closed:
        return index
    if terrain.walls.item(index):
        if terrain.cost is not None and terrain.cost.item(index) == np.inf:
            raise CellError(f"{name}={cell} is on a wall, as its cost is inf; pass open_ends=True")
        raise CellError(
            f"{name}={cell} is on a wall; 0 is open and every other value is a wall, so pick an "
            "open cell, pass open_ends=True, or pass grid == 0 if your grid marks floor with 1"
        )
    if query.blocked is not None and holds(query.blocked, index):
        raise CellError(f"{name}={cell} is in blocked; leave it out, or pass open_ends=True")
    return index


def as_ends(name: str, cells: object, query: Query, may_be_closed: bool = False) -> Indices:
    if is_one_cell(cells):
        return np.array([as_end(name, cells, query, may_be_closed)], np.int32)
    terrain = query.terrain
    indices = as_indices(name, cells, terrain.shape)
    if query.open_ends and terrain.cost is not None:
        check_opened_costs(terrain.cost, indices)
    if not (query.open_ends or may_be_closed):
        closed = terrain.walls.take(indices) != 0
        if query.blocked is not None:
            closed |= np.isin(indices, query.blocked)
        for place in closed.nonzero()[0]:
            as_end(f"{name}[{place}]", divmod(int(indices[place]), terrain.shape[1]), query)
    return indices


def as_end_pairs(starts: object, goals: object, query: Query) -> tuple[Indices, Indices]:
    """Two arrays of one length; a single cell is repeated."""
    firsts, lasts = as_ends("starts", starts, query), as_ends("goals", goals, query, query.partial)
    if is_one_cell(starts):
        return firsts.repeat(len(lasts)), lasts
    if is_one_cell(goals):
        return firsts, lasts.repeat(len(firsts))
    if len(firsts) != len(lasts):
        raise MazeError(
            f"starts has {len(firsts)} cells and goals has {len(lasts)}; pass as many of each, "
            "or a single (row, col) to be repeated"
        )
    return firsts, lasts
