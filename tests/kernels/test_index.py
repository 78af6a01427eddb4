"""An indexed maze gives the answers of a plain one, under every rule."""

import dataclasses

import numpy as np
import pytest

from fastmaze import Maze, generate
from tests.support import grids
from tests.support.cases import KNIGHT, random_cases, random_cell, random_grid
from tests.support.checks import ROUTES, close_to, repickled
from tests.support.kernels import running, traced
from tests.support.landscapes import by_name, seeded
from tests.support.reference import World

pytestmark = pytest.mark.many_cases

SHAPE = (61, 67)


@pytest.mark.parametrize("check", ROUTES)
def test_random_rules_agree_with_the_reference(check):
    with running("hub_labels"):
        for case in random_cases(ndim=2, count=300)[:200] + random_cases(ndim=3, count=150)[:60]:
            maze = repickled(Maze(case.grid, **case.rules).indexed())
            unblocked = {name: value for name, value in case.query.items() if name != "blocked"}
            check(dataclasses.replace(case, maze=maze, query=unblocked, worlds={}))


GROUNDS = {
    "open": lambda: np.zeros(SHAPE),
    "clutter": lambda: random_grid(seeded(), SHAPE, 0.35),
    "maze with loops": lambda: generate(*SHAPE, seed=1, loops=0.5),
    "halls": lambda: grids.widened(generate(15, 17, seed=2, loops=0.5), 6)[: SHAPE[0], : SHAPE[1]],
}
RULES = {
    "four moves": lambda rng, shape: {},
    "king": lambda rng, shape: {"moves": 8, "diagonal_cost": 1},
    "knight, wrapped": lambda rng, shape: {"moves": KNIGHT, "wrap": True},
    "one-way exits": lambda rng, shape: {"exits": rng.random((*shape, 4)) < 0.9},
    "links": lambda rng, shape: {
        "links": [(random_cell(rng, shape), random_cell(rng, shape)) for _ in range(30)]
    },
    "eight moves": lambda rng, shape: {"moves": 8},
    "costs": lambda rng, shape: {"moves": 8, "cost": rng.uniform(1, 9, shape)},
    "move costs": lambda rng, shape: {"move_cost": rng.integers(1, 4, (*shape, 4))},
}


@by_name("ground", GROUNDS)
@by_name("draw_rules", RULES)
def test_the_labels_alone_give_the_paths_of_a_search(draw_rules, ground):
    rng, grid = seeded(), ground()
    rules = draw_rules(rng, grid.shape)
    plain, world = Maze(grid, **rules), World(grid, **rules)
    maze, cells = plain.indexed(), np.argwhere(grid == 0)
    starts, goals = rng.choice(cells, 6), rng.choice(cells, 40)
    matrix, kernels = traced(maze.distance_matrix, starts, goals)
    assert kernels == {"hub_labels"}
    walked = 0
    for start, row in zip(starts, matrix, strict=True):
        tree = plain.explore(start)
        assert row == close_to(tree.distance[tuple(goals.T)])
        assert maze.distance_many(start, goals) == close_to(row)
        for goal, length in zip(goals[:20], row, strict=False):
            path, kernels = traced(maze.solve, start, goal)
            walked += kernels == {"hub_labels"}
            if world.unit_steps or path is None:
                assert path == tree.path_to(goal)
            else:
                assert (path[0], path[-1]) == (tuple(start), tuple(goal))
                assert world.cost_of(path) == close_to(length)
    assert walked > 10 or not rules  # the bitboard is quicker on open ground
    assert maze.distance_matrix(goals, starts) == close_to(plain.distance_matrix(goals, starts))


@pytest.mark.usefixtures("processor")
def test_distances_too_long_for_sixteen_bits():
    grid = grids.snake(301, 300)
    cells, plain = seeded().choice(np.argwhere(grid == 0), 30), Maze(grid)
    maze = plain.indexed()
    assert np.array_equal(maze.distance_matrix(cells), plain.distance_matrix(cells))
    assert traced(maze.solve, (0, 0), (300, 5)) == (plain.solve((0, 0), (300, 5)), {"hub_labels"})
    assert maze.distance((0, 0), (300, 5)) > 2**15


@pytest.mark.parametrize("values", [(0, 0, 1), (1e-9, 1e9), (0.1, 0.2, 0.3)])
def test_free_cells_and_rounding_send_no_path_in_circles(values):
    rng = seeded()
    grid, cost = np.zeros((30, 30)), rng.choice(values, (30, 30))
    maze, world = Maze(grid, cost=cost, moves=8).indexed(), World(grid, cost=cost, moves=8)
    for _ in range(60):
        ends = random_cell(rng, grid.shape), random_cell(rng, grid.shape)
        path = maze.solve(*ends)
        assert len(set(path)) == len(path)
        assert world.cost_of(path) == close_to(maze.distance(*ends, blocked=[], turn_cost=0))


def test_nearest_keeps_the_tie_rule():
    rng, grid = seeded(), generate(*SHAPE, seed=3, loops=1)
    plain, cells = Maze(grid), np.argwhere(grid == 0)
    maze = plain.indexed()
    with running("hub_labels"):
        for _ in range(300):
            start, goals = rng.choice(cells), rng.choice(cells, 4)
            assert maze.nearest(start, goals) == plain.nearest(start, goals)


def test_blocked_cells_and_turns_are_searched():
    grid = generate(*SHAPE, seed=4, loops=1)
    plain, ends = Maze(grid), ((1, 1), (59, 65))
    maze, blocked = plain.indexed(), plain.solve(*ends)[5:400:9]
    for options in {"blocked": blocked[:3]}, {"turn_cost": 1}:
        path, kernels = traced(maze.solve, *ends, **options)
        assert path == plain.solve(*ends, **options) and "hub_labels" not in kernels
    many = [ends[0]] * 200, ends[1]
    assert np.array_equal(
        maze.distance_many(*many, blocked=blocked), plain.distance_many(*many, blocked=blocked)
    )
