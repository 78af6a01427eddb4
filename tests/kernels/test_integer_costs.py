"""Routes over integer costs, where sums are exact, against the plain-Python Dijkstra."""

import numpy as np
import pytest

from fastmaze import distance, solve
from tests.support import grids
from tests.support.kernels import running
from tests.support.reference import World

pytestmark = pytest.mark.many_cases


def assert_agrees_with_dijkstra(kernel, least, most, dtype, **rules):
    rng = np.random.default_rng(0)
    for walls in 0, 0.2, 0.35:
        grid = grids.random_grid(30, 37, walls)
        rules["cost"] = rng.integers(least, most, grid.shape, dtype, endpoint=True)
        world = World(grid, **rules)
        start, *goals = grids.open_cells(grid, 60, rng)
        expected = world.search([start]).distance
        with running(kernel):
            for goal in start, *goals:
                path, total = solve(grid, start, goal, **rules), expected.get(goal)
                assert (path and world.cost_of(path)) == total
                assert distance(grid, start, goal, **rules, max_distance=total) == total
                if total:
                    assert distance(grid, start, goal, **rules, max_distance=total - 1) is None


@pytest.mark.parametrize("cost", [1, 255])
def test_the_bitboard_agrees_with_dijkstra_over_equal_costs(cost):
    assert_agrees_with_dijkstra("bitboard", cost, cost, np.uint8)


@pytest.mark.parametrize(("least", "most"), [(1, 2), (1, 9), (3, 7), (1, 255)])
def test_the_dial_agrees_with_dijkstra(least, most):
    assert_agrees_with_dijkstra("dial", least, most, np.uint8)


@pytest.mark.parametrize(
    ("least", "most", "dtype", "rules"),
    [
        (0, 9, np.uint8, {}),
        (1, 10**5, np.int64, {}),
        (1, 9, np.uint8, {"charge": "mean"}),
        (1, 2, np.uint8, {"wrap": True}),
        (1, 255, np.uint8, {"moves": 8, "diagonal_cost": 1.5}),
    ],
    ids=["from 0", "wide", "mean", "wrap", "eight moves"],
)
def test_delta_stepping_agrees_with_dijkstra(least, most, dtype, rules):
    assert_agrees_with_dijkstra("delta_stepping", least, most, dtype, **rules)
