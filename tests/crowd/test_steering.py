"""`hold`, `priority` and `follow`."""

import pickle

import numpy as np
import pytest

import fastmaze
from fastmaze import Crowd, MazeError
from tests.support import grids
from tests.support.crowds import cells_of, steps_until_all_arrive

CROSSING = [[1, 0, 1], [0, 0, 0], [1, 0, 1]]


@pytest.mark.parametrize("hold", [1, [1, 1], [False, True], np.array([False, True])], ids=repr)
def test_a_held_agent_neither_moves_nor_is_pushed(hold):
    crowd = Crowd(np.zeros((1, 4)), [(0, 0), (0, 1)], [(0, 2), (0, 3)])
    assert cells_of(crowd.step(hold=hold)) == [(0, 0), (0, 1)]
    assert cells_of(crowd.step()) == [(0, 1), (0, 2)]


def test_holding_the_arrived_keeps_the_first_on_a_shared_goal():
    crowd = Crowd(np.zeros((3, 3)), [(0, 1), (0, 0), (2, 2)], (1, 1))
    for _ in range(10):
        crowd.step(hold=crowd.arrived, priority=[1, 0, 0])
        assert crowd.arrived.tolist() == [True, False, False]


def deliveries(slow):
    grid, rng = np.zeros((25, 45), bool), np.random.default_rng(0)
    grid[1:-1, 6:-6] = (np.arange(23) % 3 < 2)[:, None] & (np.arange(33) % 11 < 10)
    floor, counts = np.argwhere(~grid), []
    crowd = Crowd(grid, rng.permutation(floor)[:80], rng.choice(floor, 80))
    for tick in range(1000):
        crowd.step(hold=range(slow * (tick % 2)))
        counts.append(crowd.arrived.sum())
        crowd.retarget(crowd.arrived, rng.choice(floor, counts[-1]))
    return sum(counts[500:])


def test_deliveries_go_on_among_slow_robots():
    assert 0.4 < deliveries(24) / deliveries(0) < 1


@pytest.mark.parametrize(
    "priority", [[0, 1], [-np.inf, -2.5], [False, True], np.array([2**63, 2**63 + 1], "u8")]
)
def test_higher_priority_picks_first(priority):
    for order, expected in (priority, [(0, 1), (1, 1)]), (priority[::-1], [(1, 1), (1, 0)]):
        crowd = Crowd(CROSSING, [(0, 1), (1, 0)], [(2, 1), (1, 2)])
        assert cells_of(crowd.step(priority=order)) == expected


def test_equal_priorities_change_nothing():
    grid = grids.random_grid(15, 15, 0.1)
    floor = np.argwhere(grid == 0)
    plain, ranked = (Crowd(grid, floor[:90], floor[-90:]) for _ in range(2))
    for _ in range(30):
        assert np.array_equal(plain.step(), ranked.step(priority=np.ones(90), hold=[]))


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"hold": 2}, MazeError, "hold names agent 2"),
        ({"hold": [True]}, MazeError, "hold is a mask of length 1"),
        ({"hold": 0.5}, TypeError, "hold must be an index"),
        ({"priority": 1}, MazeError, r"priority has shape \(\)"),
        ({"priority": [1, [2]]}, MazeError, "priority is not rectangular"),
        ({"priority": ["a", "b"]}, TypeError, "not made of numbers"),
        ({"priority": [0, np.nan]}, MazeError, r"priority\[1\] is NaN"),
        ({"priority": np.ma.array([0, 1], mask=[1, 0])}, MazeError, r"priority\[0\] is NaN or"),
    ],
)
def test_a_bad_step_changes_nothing(options, error, message):
    crowd = Crowd(CROSSING, [(0, 1), (1, 0)], [(2, 1), (1, 2)])
    before = pickle.dumps(crowd)
    with pytest.raises(error, match=message):
        crowd.step(**options)
    assert pickle.dumps(crowd) == before


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("max_distance", [None, 12])
@pytest.mark.parametrize("least_cost", [0, 1])
def test_a_lone_follower_takes_the_path_of_the_flow(moves, max_distance, least_cost):
    grid, rng = grids.random_grid(70, 70, 0.2), np.random.default_rng(0)
    floor, cost = np.argwhere(grid == 0), rng.integers(least_cost, 6, grid.shape)
    goals = floor[np.abs(floor - 40).max(axis=1) < 3][::4]
    flow = fastmaze.flow(grid, goals, moves=moves, cost=cost, max_distance=max_distance)
    for start in [*rng.choice(np.argwhere(flow.reached), 10), floor[0]]:
        crowd, path = Crowd(grid, start, start, moves=moves), flow.path_from(start)
        crowd.follow(0, flow)
        assert cells_of(crowd.goals) == (path or [tuple(start)])[-1:]
        for cell in path[1:] if path else [tuple(start)]:
            assert not crowd.arrived[0] and cells_of(crowd.step()) == [cell]
        assert crowd.arrived[0] == bool(path)


def test_followers_arrive_on_any_goal_until_they_are_retargeted():
    grid = np.zeros((1, 7))
    crowd = Crowd(grid, [(0, 2), (0, 5)], (0, 3))
    crowd.follow([0, 1], fastmaze.flow(grid, [(0, 0), (0, 6)]))
    assert cells_of(crowd.goals) == [(0, 0), (0, 6)]
    assert steps_until_all_arrive(crowd, 2) == 2
    crowd.retarget(0, (0, 1))
    assert cells_of(crowd.step()) == cells_of(crowd.goals) == [(0, 1), (0, 6)]


def test_a_follower_makes_only_the_moves_of_the_crowd():
    grid = np.zeros((2, 2))
    crowd = Crowd(grid, (0, 0), (0, 0))
    crowd.follow(0, fastmaze.flow(grid, (1, 1), moves=8))
    assert steps_until_all_arrive(crowd, 2) == 2


def test_followers_flee_down_negative_distances():
    grid = np.zeros((1, 6))
    flow = fastmaze.flow(grid, grid == 0, initial=-1.5 * np.arange(6), move_cost=[1, 9, 9, 9])
    crowd = Crowd(grid, (0, 1), (0, 1))
    crowd.follow(0, flow)
    assert steps_until_all_arrive(crowd, 9) == 4 and cells_of(crowd.positions) == [(0, 5)]


def test_a_follower_waits_at_the_entrance_of_a_link():
    grid = [[0, 0, 1, 0]]
    crowd = Crowd(grid, (0, 0), (0, 0))
    crowd.follow(0, fastmaze.flow(grid, (0, 3), links=[((0, 1), (0, 3))]))
    assert cells_of(crowd.step()) == cells_of(crowd.step()) == [(0, 1)]
    assert cells_of(crowd.goals) == [(0, 3)] and not crowd.arrived[0]


def test_a_follower_leaves_a_closed_cell_and_enters_none():
    grid = np.zeros((1, 4))
    crowd = Crowd(grid, (0, 0), (0, 0))
    crowd.block([(0, 0), (0, 2)])
    crowd.follow(0, fastmaze.flow(grid, (0, 3), blocked=(0, 0)))
    assert cells_of(crowd.step()) == cells_of(crowd.step()) == [(0, 1)]


def test_a_follower_is_not_pushed_out_of_its_flow():
    grid = np.zeros((1, 4))
    crowd = Crowd(grid, [(0, 0), (0, 1)], [(0, 1), (0, 1)])
    crowd.follow(1, fastmaze.flow(grid, (0, 1), max_distance=0))
    assert cells_of(crowd.step()) == [(0, 0), (0, 1)]
