"""A call for each kernel, and for each array that a result works out when it is first read."""

from functools import partial

import numpy as np

import fastmaze
from fastmaze import Exploration, Flow


def searches(grid, start, goal):
    small = np.random.default_rng(0).integers(1, 10, grid.shape, np.uint8)
    wide = small + 0.5
    floors, below, above = np.stack([grid, grid]), (0, *start), (1, *goal)
    doors = np.ones((*grid.shape, 4), bool)

    def solve(**options):
        return lambda: fastmaze.solve(grid, start, goal, **options)

    return {
        "solve": solve(),
        'solve, method="bfs"': solve(method="bfs"),
        "solve, king's moves": solve(moves=8, diagonal_cost=1),
        "solve, moves=8": solve(moves=8),
        'solve, moves=8, method="astar"': solve(moves=8, method="astar"),
        "solve, uint8 costs": solve(cost=small),
        'solve, uint8 costs, method="dijkstra"': solve(cost=small, method="dijkstra"),
        "solve, float costs": solve(cost=wide),
        "solve, float costs, moves=8": solve(cost=wide, moves=8),
        "solve, partial": solve(partial=True, blocked=goal),
        "solve, exits": solve(exits=doors),
        "solve, move costs": solve(move_cost=[1, 2, 3, 4]),
        "solve, links": solve(links=[(goal, start)]),
        "solve, turns": solve(turn_cost=1),
        "solve, 3-D": lambda: fastmaze.solve(floors, below, above),
        "nearest": lambda: fastmaze.nearest(grid, start, [goal, goal]),
        "explore": lambda: fastmaze.explore(grid, start).distance,
        "explore, 3-D, moves=26": lambda: fastmaze.explore(floors, below, moves=26).distance,
        "flow": lambda: fastmaze.flow(grid, start).distance,
        "flow, moves=8": lambda: fastmaze.flow(grid, start, moves=8).distance,
        "flow, float costs": lambda: fastmaze.flow(grid, start, cost=wide).distance,
        "flow, exits": lambda: fastmaze.flow(grid, start, exits=doors).distance,
        "components": lambda: fastmaze.components(grid).labels,
        "components, wrap": lambda: fastmaze.components(grid, wrap=True).labels,
        "components, 3-D": lambda: fastmaze.components(floors).labels,
    }


def readings(grid, start):
    """Searches now. A result keeps these arrays, so each call goes past that, to work one out."""
    tree, way = fastmaze.explore(grid, start, spacing=2), fastmaze.flow(grid, start)
    return {
        "Exploration.order": partial(Exploration.order.func, tree),
        "Exploration.source": partial(Exploration.source.func, tree),
        "Flow.goal": partial(Flow.goal.func, way),
    }
