"""Routes over costs of 1 to 255, near and far, against the whole field from the start."""

import numpy as np
import pytest

import fastmaze
from fastmaze._core import kernels_run
from tests import grids


@pytest.mark.parametrize(("least", "most"), [(1, 2), (1, 9), (1, 255), (200, 255)])
@pytest.mark.parametrize("walls", [0, 0.38])
def test_routes_are_cheapest(least, most, walls):
    rng = np.random.default_rng(0)
    grid = grids.random_grid(300, 340, walls)
    cost = rng.integers(least, most, grid.shape, np.uint8, endpoint=True)
    kernels_run()
    for start in grids.open_cells(grid, 4, rng):
        field = fastmaze.explore(grid, start, cost=cost).distance
        for reach in [10, 40, 300] * 4:
            goal = tuple(np.clip(start + rng.integers(-reach, reach, 2), 0, 299).tolist())
            if grid[goal] or goal == start:
                continue
            path = fastmaze.solve(grid, start, goal, cost=cost)
            assert (path is None) == (field[goal] == np.inf)
            if path:
                assert (path[0], path[-1]) == (start, goal)
                assert (np.abs(np.diff(path, axis=0)).sum(axis=1) == 1).all()
                assert (
                    sum(np.inf if grid[cell] else int(cost[cell]) for cell in path[1:])
                    == field[goal]
                )
                for limit, expected in (field[goal], field[goal]), (field[goal] - 1, None):
                    assert (
                        fastmaze.distance(grid, start, goal, cost=cost, max_distance=limit)
                        == expected
                    )
    assert "dial" in kernels_run()
