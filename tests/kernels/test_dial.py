"""Four-move routes over the costs that suit the dial, against the whole field from the start."""

import numpy as np
import pytest

import fastmaze
from tests.support import grids
from tests.support.checks import close_to
from tests.support.kernels import kernels_run
from tests.support.landscapes import by_name, cell_near, seeded


def whole(least, most):
    return lambda shape: seeded().integers(least, most, shape, np.uint8, endpoint=True)


def floats(least, most, dtype=float):
    return lambda shape: seeded().uniform(least, most, shape).astype(dtype)


DIAL_COSTS = {
    "1 to 2": whole(1, 2),
    "1 to 9": whole(1, 9),
    "1 to 255": whole(1, 255),
    "200 to 255": whole(200, 255),
    "float32": floats(1, 9, np.float32),
    "a tick of half the least": floats(1.999, 8),
    "the widest ratio": lambda shape: seeded().choice([1.999, 50, 100, 1.999 * 126], shape),
    "ties": lambda shape: seeded().choice([0.1, 0.2, 0.3, 0.4], shape),
    "large whole": lambda shape: seeded().integers(1000, 9000, shape),
    "tiny": floats(1e-307, 1e-306),
    "huge": floats(1e289, 1e290),
}


def assert_cheapest(grid, cost, start, goal, least):
    path = fastmaze.solve(grid, start, goal, cost=cost)
    assert (path is None) == (least == np.inf)
    if path is None:
        return
    assert (path[0], path[-1]) == (start, goal)
    assert (np.abs(np.diff(path, axis=0)).sum(axis=1) == 1).all()
    entered = tuple(np.transpose(path[1:]))
    expected = least if cost.dtype.kind in "iu" else close_to(least)  # integers add up exactly
    assert not grid[entered].any() and cost[entered].sum(dtype=float) == expected
    assert fastmaze.distance(grid, start, goal, cost=cost, max_distance=least) == expected
    assert fastmaze.distance(grid, start, goal, cost=cost, max_distance=least * (1 - 1e-9)) is None


@by_name("draw_costs", DIAL_COSTS)
@pytest.mark.parametrize("walls", [0, 0.38])
@pytest.mark.many_cases
def test_routes_are_cheapest(draw_costs, walls):
    rng, grid = np.random.default_rng(0), grids.random_grid(300, 340, walls)
    cost = draw_costs(grid.shape)
    kernels_run()
    for start in grids.open_cells(grid, 4, rng):
        field = fastmaze.explore(grid, start, cost=cost).distance
        for reach in [10, 40, 300] * 5:
            goal = cell_near(rng, grid.shape, np.array(start), reach)
            if not grid[goal] and goal != start:
                assert_cheapest(grid, cost, start, goal, field[goal])
    assert "dial" in kernels_run()


@pytest.mark.parametrize("dtype", [np.uint8, float])
def test_a_stack_grows_to_a_frontier_of_thousands(dtype):
    grid = grids.h_tree(511)
    cost, start, goal = np.full(grid.shape, 3, dtype), (255, 255), (253, 253)
    cost[start] = 1
    kernels_run()
    assert_cheapest(grid, cost, start, goal, 3 * fastmaze.distance(grid, start, goal))
    assert "dial" in kernels_run()
