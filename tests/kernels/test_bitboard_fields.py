"""`flow` to one goal gives the distances of plain BFS, on the bitboard and after it gives up."""

import itertools

import numpy as np
import pytest

from fastmaze import explore, flow, generate
from tests.support import grids
from tests.support.kernels import on_each_processor, traced
from tests.support.landscapes import PLANS, by_name, seeded
from tests.support.reference import World


def kernels_of_a_right_flow(grid, goal, expected=None, **options):
    """The kernels that ran, which are the same with and without AVX2."""
    if expected is None:
        expected = explore(grid, goal, **options).distance
    results = on_each_processor(traced, flow, grid, goal, **options)
    for field, ran in results:
        assert np.array_equal(field.distance, expected)
        assert ran == results[0][1]
    return ran


@pytest.mark.parametrize("walls", [0, 0.15, 0.35])
@pytest.mark.many_cases
def test_against_the_reference_with_the_goal_anywhere_in_its_tile(walls):
    rng = seeded()
    for shape in itertools.product([16, 17, 33], [33, 48, 49]):
        grid = grids.random_grid(*shape, walls, rng)
        world = World(grid)
        for goal in grids.open_cells(grid, 2, rng):
            expected = np.full(shape, -1)
            for cell, steps in world.search([goal]).distance.items():
                expected[cell] = steps
            assert "bitboard" in kernels_of_a_right_flow(grid, goal, expected)


@by_name("plan", PLANS)
def test_large_plans(plan):
    grid = plan()
    for goal in *grids.open_cells(grid, 3, seeded()), *np.argwhere(grid == 0)[[0, -1]]:
        assert "bitboard" in kernels_of_a_right_flow(grid, goal)


def winding_hall(turns):
    """Going back along it takes a level for each step: far more than a stamp can count."""
    grid = grids.open_grid(40 * turns, 300)
    grid[39::80, :-30] = grid[79::80, 30:] = 1
    return grid


@pytest.mark.parametrize("turned", [False, True])
def test_more_levels_than_a_stamp_holds(turned):
    grid = winding_hall(9).T if turned else winding_hall(9)
    for goal in (0, 0), (170, 151), (298, 298):
        assert kernels_of_a_right_flow(grid, goal) == {"bitboard"}


def test_giving_up_after_some_distances_are_written():
    maze = generate(801, 301, seed=0)[:, 1:]
    maze[0, ::2] = 0
    grid = np.vstack([winding_hall(3)[:-1], maze])
    assert kernels_of_a_right_flow(grid, (0, 0)) == {"bitboard", "branchless_bfs"}


def test_blocked_cells_and_a_goal_on_a_wall():
    grid = grids.random_grid(150, 170, 0.1)
    free, *blocked = dict.fromkeys(grids.open_cells(grid, 300, seeded()))
    for goal in free, blocked[0], np.argwhere(grid)[900]:
        ran = kernels_of_a_right_flow(grid, goal, blocked=blocked, open_ends=goal is not free)
        assert ran == {"bitboard"}
