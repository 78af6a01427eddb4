"""`plan`: complete multi-agent pathfinding."""

from __future__ import annotations

import sys
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from fastmaze._api.regions import components
from fastmaze._binding.crowd import no_agents
from fastmaze._binding.crowd_plan import make_plan
from fastmaze._types import CellsLike, Indices
from fastmaze._validation.agents import check_distinct_goals
from fastmaze._validation.scalars import as_number, as_seed

if TYPE_CHECKING:
    from fastmaze._binding.terrain import Terrain


def plan(
    grid: ArrayLike,
    starts: CellsLike,
    goals: CellsLike,
    *,
    time_limit: float = 10.0,
    improve: float = 0.0,
    seed: SupportsIndex = 0,
    wrap: bool | Sequence[bool] = False,
    exits: ArrayLike | None = None,
    max_bytes: float = 2**30,
) -> Indices | None:
    """Plan a complete route for every agent, with no collisions.

    In each step, every agent moves right, down, left or up, or waits. Two agents never share a cell
    or swap cells. Given enough time, it finds a plan whenever one exists, but not always the
    shortest. Regions that are sealed off from each other are planned separately.

    Parameters
    ----------
    grid : array_like of shape (rows, cols)
        0 is open; any other value is a wall.
    starts, goals : cells
        One of each for every agent. The starts must be distinct open cells, and so must the goals.
    time_limit : float
        The seconds allowed for finding the first plan; ``math.inf`` for no limit.
    improve : float
        Extra seconds to spend on lowering the sum of the agents' arrival times.
    seed : int
        With ``improve=0``, a seed gives the same plan on every machine, within a release.
    wrap, exits
        As for `solve`.
    max_bytes : int
        The most memory for the search and its result; ``math.inf`` for no limit. The search stores
        every arrangement of the agents that it tries. Improvement ends early at this limit.

    Returns
    -------
    int32 array of shape (steps + 1, n, 2), or None
        The positions at every step, from the starts to the goals. None if no plan exists.

    Raises
    ------
    TimeoutError
        If `time_limit` passes before it has found a plan, or proved that none exists.
    MemoryError
        If it would need more than `max_bytes` for that.

    Examples
    --------
    >>> steps = plan([[0, 0, 0], [1, 0, 1]], starts=[(0, 0), (0, 2)], goals=[(0, 2), (0, 0)])
    >>> steps[-1].tolist()
    [[0, 2], [0, 0]]
    >>> plan([[0, 0, 0]], starts=[(0, 0), (0, 2)], goals=[(0, 2), (0, 0)]) is None
    True
    """
    deadline = time.monotonic() + as_number("time_limit", time_limit, 0)
    seconds = as_number("improve", improve, 0, sys.float_info.max)
    most = as_number("max_bytes", max_bytes, 0)
    agents = no_agents(grid, {"wrap": wrap, "exits": exits}, as_seed(seed)).add(starts, goals)
    check_distinct_goals(agents.goals, agents.terrain.shape[1])
    labels = _region_labels(agents.terrain)
    regions = labels[tuple(agents.positions.T)]
    if (regions != labels[tuple(agents.goals.T)]).any():
        return None  # without a search from every other goal first
    try:
        return make_plan(agents, regions, deadline - time.monotonic(), seconds, most)
    except TimeoutError as error:
        if error.args:  # a signal handler's
            raise
        raise TimeoutError(
            f"no plan was found in time_limit={time_limit} seconds, and there may be none; "
            "raise time_limit, try another seed, or give the agents more room"
        ) from None


def _region_labels(terrain: Terrain) -> Indices:
    """Two cells are joined by a move in either direction, since agents may meet through it."""
    exits = terrain.exits
    if exits is not None:
        right, down, left, up = np.moveaxis(np.broadcast_to(exits, (*exits.shape[:2], 4)), -1, 0)
        right, down = right | np.roll(left, -1, 1), down | np.roll(up, -1, 0)
        exits = np.stack([right, down, np.roll(right, 1, 1), np.roll(down, 1, 0)], -1)
    return components(terrain.walls, wrap=terrain.rules.movement.wrap[1:], exits=exits).labels
