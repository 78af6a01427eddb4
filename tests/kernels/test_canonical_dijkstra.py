"""Fields by eight moves on even ground, against the reference."""

import math

import numpy as np
import pytest

import fastmaze
from tests.support import grids
from tests.support.checks import assert_distances, assert_steps_off_a_wall, close_to
from tests.support.kernels import traced
from tests.support.reference import World

pytestmark = pytest.mark.many_cases

CORNERS = "avoid", "cut", "ignore"


def canonical(search, *arguments, **options):
    field, ran = traced(search, *arguments, moves=8, **options)
    assert ran == {"canonical_dijkstra"}
    return field


def random_options(rng, grid, ends):
    choices = [
        {"diagonal_cost": rng.choice([1.02, 1.5, 1.98])},
        {"spacing": 0.3},
        {"cost": np.full(grid.shape, 7.0)},
    ]
    options = choices[rng.integers(3)] if rng.random() < 0.6 else {}
    if rng.random() < 0.3:
        options["max_distance"] = rng.choice([0, 3, 5 * math.sqrt(2), 40])
    if rng.random() < 0.3:
        options["blocked"] = list(set(grids.open_cells(grid, 20, rng)) - set(ends))
    return options


@pytest.mark.parametrize("corners", CORNERS)
@pytest.mark.parametrize("walls", [0.02, 0.15, 0.4])
def test_distances_and_parents(corners, walls):
    rng = np.random.default_rng(0)
    for shape in (2, 90), (75, 3), (17, 33), (20, 20), (12, 70):
        grid = grids.random_grid(*shape, walls, rng)
        ends = grids.open_cells(grid, rng.integers(1, 5), rng)
        options = random_options(rng, grid, ends) | {"corners": corners}
        world = World(grid, moves=8, **options)
        expected = world.search(ends).distance
        tree = canonical(fastmaze.explore, grid, ends, **options)
        flow = canonical(fastmaze.flow, grid, ends, **options)
        assert_distances(tree, world, expected)
        assert_distances(flow, world, expected)
        assert ((tree.parent >= 0) == tree.reached).all()
        assert sorted(map(tuple, tree.order.tolist())) == sorted(expected)
        for cell in expected.keys() - set(ends):
            step = flow.next_step(cell)
            assert world.cost_of([cell, step]) + expected[step] == close_to(expected[cell])


@pytest.mark.parametrize("corners", CORNERS)
def test_steps_from_walls_with_open_ends(corners):
    grid = grids.random_grid(14, 14, 0.3)
    goal, *walls = map(tuple, np.argwhere(grid).tolist())
    options = {"corners": corners, "open_ends": True, "max_distance": 12}
    flow = canonical(fastmaze.flow, grid, goal, **options)
    expected = World(grid, (), [goal], moves=8, **options).distances_to([goal])
    assert any(map(flow.path_from, walls))
    for wall in walls:
        world = World(grid, [wall], [goal], moves=8, **options)
        assert_steps_off_a_wall(flow.path_from(wall), world, wall, expected)


@pytest.mark.parametrize("corners", CORNERS)
@pytest.mark.parametrize("walls", [0, 0.002, 0.05, 0.3])
def test_runs_past_many_horizons_agree_with_dijkstra(corners, walls):
    grid = grids.random_grid(230, 310, walls)
    grid[100, 9:] = grid[-1, 0] = 1
    sources = grids.open_cells(grid, 2, np.random.default_rng(0))
    found = canonical(fastmaze.explore, grid, sources, corners=corners)
    expected = fastmaze.explore(grid, sources, moves=8, corners=corners, initial=[0, 0])
    assert np.allclose(found.distance, expected.distance, rtol=1e-12, atol=0)
