"""A call for each kernel."""

import numpy as np

import fastmaze


def searches(grid, start, goal):
    small = np.random.default_rng(0).integers(1, 10, grid.shape, np.uint8)
    wide = small + 0.5

    def solve(**options):
        return lambda: fastmaze.solve(grid, start, goal, **options)

    return {
        "solve": solve(),
        'solve, method="bfs"': solve(method="bfs"),
        "solve, moves=8": solve(moves=8),
        'solve, moves=8, method="astar"': solve(moves=8, method="astar"),
        "solve, uint8 costs": solve(cost=small),
        'solve, uint8 costs, method="astar"': solve(cost=small, method="astar"),
        "solve, float costs": solve(cost=wide),
        "solve, partial": solve(partial=True, blocked=goal),
        "nearest": lambda: fastmaze.nearest(grid, start, [goal, goal]),
        "explore": lambda: fastmaze.explore(grid, start).distance,
        "flow": lambda: fastmaze.flow(grid, start).distance,
        "flow, float costs": lambda: fastmaze.flow(grid, start, cost=wide).distance,
        "components": lambda: fastmaze.components(grid).labels,
        "components, wrap": lambda: fastmaze.components(grid, wrap=True).labels,
    }
