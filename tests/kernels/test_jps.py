"""Jump point search, against the whole field from the start."""

import math

import numpy as np
import pytest

from fastmaze import explore, solve
from tests.support import grids
from tests.support.kernels import running
from tests.support.reference import World


@pytest.mark.usefixtures("processor")
@pytest.mark.parametrize("shape", [(2, 200), (63, 64), (64, 65), (129, 128), (200, 9)])
@pytest.mark.parametrize("walls", [0.002, 0.05, 0.3])
def test_jump_points_across_word_boundaries(shape, walls):
    rng = np.random.default_rng(0)
    grid = grids.random_grid(*shape, walls)
    for diagonal in 1.02, 1.5, math.sqrt(2), 1.98:
        rules = {"moves": 8, "diagonal_cost": diagonal}
        start, *goals = grids.open_cells(grid, 12, rng)
        world, expected = World(grid, **rules), explore(grid, start, **rules).distance
        with running("jps"):
            for goal in goals:
                path = solve(grid, start, goal, **rules)
                assert (world.cost_of(path) if path else math.inf) == pytest.approx(expected[goal])
