"""Which kernel runs: the table of docs/source.md, and each hand-over between two."""

import re
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest

import fastmaze
from tests.support import ROOT, grids
from tests.support.cases import HEX
from tests.support.checks import close_to
from tests.support.kernels import KERNELS, traced
from tests.support.reference import World
from tests.support.reference_moves import KNIGHT
from tests.support.textbook import textbook_bfs

SIDE = 201
START, GOAL = (1, 1), (SIDE - 2, SIDE - 2)
OPEN, MAZE = grids.open_grid(SIDE, SIDE), fastmaze.generate(SIDE, SIDE, seed=0, loops=0.1)


def manual_table():
    """Each example in the table, with the kernels that its row names."""
    page = (ROOT / "docs" / "source.md").read_text(encoding="utf-8")
    rows = page.split("| Query | Examples | Kernel |\n")[1].split("\n\n")[0].splitlines()[1:]
    return {
        example: set(kernels.strip().split(", then "))
        for _, _, examples, kernels, _ in (row.split("|") for row in rows)
        for example in re.findall("`(.+?)`", examples)
    }


def mud(shape):
    return np.random.default_rng(0).uniform(1, 9, shape)


def run_example(example, grid):
    start, goal, other_goal = START, GOAL, (1, SIDE - 2)
    if re.search(r"moves=(6|18|26)\b", example):
        grid = np.stack([grid] * 2)
        start, goal, other_goal = (0, *start), (1, *goal), (1, *other_goal)
    names = {
        "solve": partial(fastmaze.solve, grid, start, goal),
        "distance": partial(fastmaze.distance, grid, start, goal),
        "nearest": partial(fastmaze.nearest, grid, start, [goal, other_goal]),
        "explore": partial(fastmaze.explore, grid, start),
        "flow": partial(fastmaze.flow, grid, goal),
        "components": partial(fastmaze.components, grid),
        "geodesic": partial(fastmaze.geodesic, grid, start),
        "goal": goal,
        "rough": mud(grid.shape),
        "knight": KNIGHT,
        "hex": HEX,
        "doors": np.array([True, True, True, False]),
    }
    if example.startswith("indexed."):
        corner = fastmaze.Maze(grid[:21, :21]).indexed()
        names["indexed"] = SimpleNamespace(distance=partial(corner.distance, start, (19, 19)))
    return traced(eval, example, names)[1]


def test_the_table_names_every_kernel():
    assert set().union(*manual_table().values()) == set(KERNELS)


@pytest.mark.parametrize(("example", "kernels"), manual_table().items(), ids=manual_table())
def test_the_table_is_true_over_open_ground_and_a_maze(example, kernels):
    assert run_example(example, OPEN) | run_example(example, MAZE) == kernels


@pytest.mark.parametrize("method", ["bfs", "dijkstra", "astar"])
def test_a_method_runs_the_kernel_of_its_name(method):
    assert traced(fastmaze.solve, OPEN, START, GOAL, method=method)[1] == {method}


@pytest.mark.parametrize(("rules", "kernel"), [({}, "bfs"), ({"moves": 8}, "dijkstra")])
def test_partial_goes_on_with_a_general_kernel(rules, kernel):
    assert traced(fastmaze.solve, MAZE, START, (0, 0), partial=True, **rules)[1] == {kernel}


def test_a_maze_answers_between_regions_without_a_search():
    grid = OPEN.copy()
    grid[SIDE // 2] = 1
    assert traced(fastmaze.Maze(grid).solve, START, GOAL) == (None, set())


def test_the_bitboard_keeps_open_ground():
    path = textbook_bfs(OPEN.tolist(), START, GOAL)
    assert traced(fastmaze.solve, OPEN, START, GOAL) == (path, {"bitboard"})


def test_the_bitboard_hands_a_maze_between_two_halls_to_dead_end_filling():
    grid = fastmaze.generate(401, 401, seed=0, loops=0.1)
    grid[:40, :40] = grid[-40:, -40:] = 0
    ends = (0, 0), (400, 400)
    path = textbook_bfs(grid.tolist(), *ends)
    assert traced(fastmaze.solve, grid, *ends) == (path, {"bitboard", "dead_end_filling"})


def assert_cheapest_route(cost, kernels):
    path, ran = traced(fastmaze.solve, OPEN, START, GOAL, cost=cost)
    expected = fastmaze.solve(OPEN, START, GOAL, cost=cost, method="dijkstra")
    world = World(OPEN, cost=cost)
    assert (path[0], path[-1], ran) == (START, GOAL, kernels)
    assert world.cost_of(path) == close_to(world.cost_of(expected))
    return path


def test_astar_keeps_a_route_that_it_can_run_straight_through():
    cost = np.ones(OPEN.shape)
    cost[0, -1] = 9
    assert_cheapest_route(cost, {"astar_trial"})


def test_astar_hands_over_rough_costs():
    assert_cheapest_route(mud(OPEN.shape), {"astar_trial", "dial"})


def valley():
    """So much cheaper than the typical cell that one bucket holds it all, in a poor order."""
    cost = np.full(OPEN.shape, 1e6)
    cost[:70] = 10 ** np.random.default_rng(0).uniform(-9, 0, (70, SIDE))
    return cost


@pytest.mark.slow
def test_delta_stepping_hands_a_field_over_a_valley_to_the_sweeps():
    world = World(OPEN, cost=valley())
    field, ran = traced(fastmaze.explore, OPEN, START, cost=valley())
    assert ran == {"sweeps_trial", "delta_stepping", "sweeps"}
    expected = world.search([START]).distance
    assert np.allclose(
        field.distance.ravel(), [expected[cell] for cell in sorted(expected)], atol=0
    )
    assert world.cost_of(field.path_to(GOAL)) == close_to(expected[GOAL])


def test_delta_stepping_hands_a_route_out_of_a_valley_to_the_sweeps():
    assert_cheapest_route(valley(), {"astar_trial", "sweeps_trial", "delta_stepping", "sweeps"})


def test_rounding_does_not_make_delta_stepping_give_up():
    """Where the two sides meet, a route's cost is added up in more than one order."""
    grid, rng = grids.open_grid(40, 40), np.random.default_rng(0)
    maze = fastmaze.Maze(grid, moves=8, cost=mud(grid.shape), charge="mean")
    starts, goals = rng.integers(40, size=(2, 500, 2))
    assert traced(maze.solve_many, starts, goals)[1] == {"astar_trial", "delta_stepping"}
