"""Jump point search, against the whole field from the start."""

import math

import numpy as np
import pytest

from fastmaze import distance, explore, generate, solve
from tests.support import grids
from tests.support.checks import close_to
from tests.support.kernels import running
from tests.support.reference import World

pytestmark = pytest.mark.many_cases

CORNERS = "avoid", "cut", "ignore"


def assert_cheapest_routes(grid, start, goals, **rules):
    rules["moves"] = 8
    # `initial` makes a kernel that does not prune find the field.
    world, expected = World(grid, **rules), explore(grid, start, initial=[0], **rules).distance
    with running("jps"):
        for goal in goals:
            path = solve(grid, start, goal, **rules)
            assert (world.cost_of(path) if path else math.inf) == close_to(expected[goal])
            if path:
                assert (path[0], path[-1]) == (start, goal)
                limit = expected[goal]
                assert distance(grid, start, goal, max_distance=limit, **rules) == close_to(limit)


@pytest.mark.usefixtures("processor")
@pytest.mark.parametrize("shape", [(2, 200), (63, 64), (64, 65), (129, 128), (200, 9)])
@pytest.mark.parametrize("walls", [0.002, 0.05, 0.3])
def test_jump_points_across_word_boundaries(shape, walls):
    rng = np.random.default_rng(0)
    grid = grids.random_grid(*shape, walls)
    for diagonal in 1.02, 1.5, math.sqrt(2), 1.98:
        for corners in CORNERS:
            start, *goals = grids.open_cells(grid, 4, rng)
            assert_cheapest_routes(grid, start, goals, diagonal_cost=diagonal, corners=corners)


@pytest.mark.parametrize("corners", CORNERS)
@pytest.mark.parametrize("turns", range(4))
def test_a_detour_past_the_last_bucket(corners, turns):
    grid, ends = grids.open_grid(7, 1200), grids.open_grid(7, 1200)
    grid[3, :-2] = ends[1, 5] = ends[5, 9] = 1
    start, goal = map(tuple, np.argwhere(np.rot90(ends, turns)).tolist())
    assert_cheapest_routes(np.rot90(grid, turns), start, [goal], corners=corners)


@pytest.mark.parametrize("opened", [None, (2, 2), (58, 56), (58, 58)])
def test_a_maze_has_diagonals_only_in_an_open_square(opened):
    grid = generate(61, 61, seed=0, loops=0.3)
    start = (1, 1)
    if opened:
        row, col = opened
        grid[row : row + 2, col : col + 2] = 0
        start = opened
    goals = grids.open_cells(grid, 5, np.random.default_rng(0))
    assert_cheapest_routes(grid, start, [(start[0] + 1, start[1] + 1)] * bool(opened) + goals)
