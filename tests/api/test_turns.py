"""`turn_cost` and `heading`."""

import math
from collections import deque

import numpy as np
import pytest

from fastmaze import Maze, components, distance, explore, flow, nearest, solve
from tests.support import grids
from tests.support.checks import close_to
from tests.support.reference_moves import FOUR


@pytest.mark.parametrize("method", ["auto", "dijkstra", "astar"])
def test_a_tiny_cost_picks_the_straightest_shortest_path(method):
    path = solve([[0, 0, 1], [0, 0, 0], [0, 0, 0]], (0, 0), (2, 2), turn_cost=1e-9, method=method)
    assert path == [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]


def fewest_actions(grid, start, facing, goal):
    """For an agent that steps forward, turns left or turns right."""
    actions, queue = {(start, facing): 0}, deque([(start, facing)])
    while queue:
        cell, facing = state = queue.popleft()
        if cell == goal:
            return actions[state]
        ahead = cell[0] + FOUR[facing][0], cell[1] + FOUR[facing][1]
        for following in (ahead, facing), (cell, (facing + 1) % 4), (cell, (facing - 1) % 4):
            if not grid[following[0]] and following not in actions:
                actions[following] = actions[state] + 1
                queue.append(following)
    return None


def test_a_cost_of_one_counts_an_agents_actions():
    rng = np.random.default_rng(0)
    grid = np.pad(grids.random_grid(18, 20, 0.3), 1, constant_values=1)
    for facing in [0, 1, 2, 3] * 10:
        start, goal = grids.open_cells(grid, 2, rng)
        found = distance(grid, start, goal, turn_cost=1, heading=FOUR[facing])
        assert found == fewest_actions(grid, start, facing, goal)


@pytest.mark.parametrize(
    ("heading", "right_angles"),
    [(None, 0), ((0, 7), 0), ((1, 1), 0.5), ((-1, 0), 1), ((1, -1), 1.5), (np.array([0, -1]), 2)],
)
def test_the_first_turn(heading, right_angles):
    turns = {"turn_cost": 10, "heading": heading}
    assert distance([[0, 0]], (0, 0), (0, 1), **turns) == close_to(1 + 10 * right_angles)
    assert distance([[0, 0]], (0, 0), (0, 0), **turns) == 0


def test_angles_are_between_offsets_whatever_the_spacing():
    options = {"moves": 8, "spacing": (3, 4), "turn_cost": 1, "heading": (0, 1)}
    assert distance(np.zeros((2, 2)), (0, 0), (1, 1), **options) == close_to(5.5)


@pytest.mark.parametrize("offset", [(1, 1), (1, 2), (1, 1, 1), (1, 0, 1)])
def test_going_straight_on_is_free(offset):
    goal = np.multiply(offset, 5)
    options = {"moves": 16 if len(offset) == 2 else 26, "turn_cost": 1e6, "heading": offset}
    assert distance(np.zeros(goal + 1), goal * 0, goal, **options) == close_to(math.hypot(*goal))


def test_a_move_round_a_wrapped_axis_keeps_its_offset():
    options = {"moves": [(0, 2)], "wrap": True, "turn_cost": 5, "heading": (0, 1)}
    assert distance([[0, 0, 0]], (0, 0), (0, 2), **options) == 1


def test_turns_count_toward_the_nearest_goal_and_the_limit():
    grid, goals, turns = [[0] * 5], [(0, 0), (0, 4)], {"turn_cost": 2, "heading": (0, 1)}
    assert nearest(grid, (0, 1), goals, **turns)[-1] == (0, 4)
    assert Maze(grid).distance_many((0, 1), goals, max_distance=4, **turns).tolist() == [np.inf, 3]


def test_one_turn_across_a_large_hall():
    assert distance(grids.open_grid(300, 400), (0, 0), (299, 399), turn_cost=0.25) == 698.25


@pytest.mark.parametrize(
    "call",
    [
        lambda **turns: explore([[0]], (0, 0), **turns),
        lambda **turns: flow([[0]], (0, 0), **turns),
        lambda **turns: components([[0]], **turns),
        lambda **turns: Maze([[0]], **turns),
        lambda **turns: Maze([[0]]).explore((0, 0), **turns),
        lambda **turns: Maze([[0]]).flow((0, 0), **turns),
    ],
)
def test_only_routes_take_a_turn_cost(call):
    with pytest.raises(TypeError, match="turn_cost"):
        call(turn_cost=1)
