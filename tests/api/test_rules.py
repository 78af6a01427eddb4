"""Movement rules and costs, on cases that other libraries have got wrong."""

import math
import os

import numpy as np
import pytest

from fastmaze import CellError, Maze, MazeError, components, distance, explore, flow, solve
from tests.support import grids
from tests.support.datasets import MAP_NAMES, moving_ai
from tests.support.reference import World

WEIGHTED_METHODS = ["auto", "dijkstra", "astar"]
ORACLES = sorted(set(MAP_NAMES) - {"battleground", "divideandconquer"})


@pytest.mark.parametrize("method", WEIGHTED_METHODS)
def test_corners(method):
    grid, rules = [[0, 1], [0, 0]], {"moves": 8, "method": method}
    assert solve(grid, (0, 0), (1, 1), **rules) == [(0, 0), (1, 0), (1, 1)]
    assert solve(grid, (0, 0), (1, 1), corners="cut", **rules) == [(0, 0), (1, 1)]


@pytest.mark.parametrize("method", WEIGHTED_METHODS)
def test_a_straight_line_does_not_zigzag(method):
    path = solve(np.zeros((3, 7)), (1, 0), (1, 6), moves=8, method=method)
    assert path == [(1, col) for col in range(7)]


def test_a_diagonal_is_root_two_long():
    assert distance(np.zeros((3, 4)), (0, 0), (2, 3), moves=8) == pytest.approx(
        1 + 2 * math.sqrt(2)
    )


@pytest.mark.parametrize("method", WEIGHTED_METHODS)
def test_costs_below_one(method):
    grid, cost = np.zeros((2, 5)), [[1] * 5, [0.1] * 5]
    assert distance(grid, (0, 0), (0, 4), cost=cost) == pytest.approx(1.5)
    path = solve(grid, (0, 0), (0, 4), cost=cost, method=method)
    assert path[1:-1] == [(1, col) for col in range(5)]


@pytest.mark.parametrize("method", [*WEIGHTED_METHODS, "bfs"])
def test_wrapping(method):
    assert solve([[0] * 7], (0, 1), (0, 6), wrap=True, method=method) == [(0, 1), (0, 0), (0, 6)]


def test_a_flow_leaves_a_patch_of_cost_zero():
    cost = np.pad(np.zeros((5, 5)), 1, constant_values=1)
    field = flow(np.zeros((7, 7)), (0, 0), cost=cost)
    for cell in np.ndindex(7, 7):
        for _ in range(49):
            cell = field.next_step(cell)
        assert cell == (0, 0)


def test_large_integer_costs_stay_exact():
    grid, cost = np.zeros((1, 10_001)), np.full((1, 10_001), 10**9 + 1, np.int32)
    exact = 10_000 * (10**9 + 1)
    assert distance(grid, (0, 0), (0, 10_000), cost=cost, max_distance=exact) == exact
    assert distance(grid, (0, 0), (0, 10_000), cost=cost, max_distance=exact - 1) is None


def test_max_distance_allows_for_rounding():
    assert (
        distance([[0] * 4], (0, 0), (0, 3), cost=[[0.1] * 4], max_distance=0.3) == 0.1 + 0.1 + 0.1
    )


def test_flow_measures_toward_its_goals_and_explore_away():
    grid = [[0, 0, 0]]
    assert flow(grid, (0, 1), moves=[(0, 1)]).distance.tolist() == [[1, 0, -1]]
    assert explore(grid, (0, 1), moves=[(0, 1)]).distance.tolist() == [[-1, 0, 1]]
    assert flow(grid, (0, 0), cost=[[1, 2, 4]]).distance.tolist() == [[0, 1, 3]]
    assert explore(grid, (0, 0), cost=[[1, 2, 4]]).distance.tolist() == [[0, 2, 6]]


def test_costs_of_walls_matter_only_when_opened():
    assert distance([[0, 0, 1]], (0, 0), (0, 1), cost=[[1, 2, np.nan]]) == 2
    assert distance([[0, 0]], (0, 0), (0, 1), cost=[[5, np.inf]], open_ends=True) == 5
    assert distance([[0] * 3], (0, 0), (0, 2), cost=np.ma.masked_equal([[1, 2, 1]], 2)) is None
    with pytest.raises(CellError, match="cost is inf"):
        distance([[0, 0]], (0, 0), (0, 1), cost=[[5, np.inf]])
    assert distance([[0, 1]], (0, 0), (0, 1), cost=[[1, 7]], open_ends=True) == 7


def test_a_maze_keeps_its_own_costs():
    cost = np.ones((1, 2))
    maze = Maze([[0, 0]], cost=cost)
    cost[:] = 7
    assert maze.distance((0, 0), (0, 1)) == 1


@pytest.mark.parametrize(
    ("rules", "error", "message"),
    [
        ({"cost": [[1, -1]]}, MazeError, r"cost at \(0, 1\) is -1"),
        ({"cost": [[np.nan, 1]]}, MazeError, r"cost at \(0, 0\) is nan"),
        ({"cost": [[1, 1e308]]}, MazeError, r"cost at \(0, 1\)"),
        ({"cost": [[1, 10**400]]}, MazeError, "cost holds a number above"),
        ({"cost": [[1], [1]]}, MazeError, r"cost has shape \(2, 1\)"),
        ({"cost": 1}, MazeError, "cost"),
        ({"cost": [[1j, 1]]}, TypeError, "cost"),
        ({"cost": [[1, 1]], "method": "bfs"}, MazeError, "unit steps"),
        ({"moves": 8, "method": "bfs"}, MazeError, "unit steps"),
        *(({"moves": moves}, MazeError, f"moves={moves}") for moves in (5, 6, 18, 26)),
        ({"moves": "8"}, TypeError, "moves"),
        ({"moves": {(0, 1)}}, TypeError, "moves"),
        ({"moves": []}, MazeError, "moves is empty"),
        ({"moves": [(0, 1), (0, 1)]}, MazeError, r"moves\[1\]=\(0, 1\) is repeated"),
        ({"moves": [(0, 0)]}, MazeError, "has no direction"),
        ({"moves": [(0.5, 1)]}, TypeError, r"moves\[0\]"),
        ({"corners": "cut"}, MazeError, "corners='cut' applies only to"),
        ({"diagonal_cost": 1}, MazeError, "diagonal_cost"),
        ({"moves": 16, "diagonal_cost": 1}, MazeError, "diagonal_cost"),
        ({"moves": [(1, 2)], "corners": "avoid"}, MazeError, "corners"),
        ({"moves": 8, "corners": "round"}, MazeError, "corners='round'"),
        ({"moves": 8, "diagonal_cost": 2.5}, MazeError, "diagonal_cost=2.5"),
        ({"wrap": "rows"}, TypeError, "wrap"),
        ({"wrap": (True,)}, TypeError, "wrap"),
        ({"charge": "mean"}, MazeError, "charge.*cost"),
        ({"charge": "entry"}, MazeError, "charge.*cost"),
        ({"cost": [[1, 1]], "charge": "exit"}, MazeError, "charge='exit'"),
        *(({"spacing": size}, MazeError, "spacing") for size in (0, -1, np.nan, np.inf, (1, 0))),
        ({"spacing": (1, 1, 1)}, (MazeError, TypeError), "spacing"),
        ({"spacing": "1"}, TypeError, "spacing"),
        ({"spacing": 1e300, "cost": [[1, 1e100]]}, MazeError, "spacing|cost"),
        ({"moves": 8, "spacing": 1, "diagonal_cost": 1}, MazeError, "spacing"),
        ({"exits": np.ones((1, 2), bool)}, MazeError, r"exits.*\(1, 2, 4\)"),
        ({"exits": np.ones((2, 2, 4), bool)}, MazeError, "exits"),
        ({"moves": 8, "exits": np.ones(4, bool)}, MazeError, "exits"),
        ({"exits": np.ones((1, 2, 4))}, TypeError, "exits.*bool"),
    ],
)
def test_bad_rules(rules, error, message):
    with pytest.raises(error, match=message):
        solve([[0, 0]], (0, 0), (0, 1), **rules)


def test_rules_go_to_a_maze_and_query_options_to_its_methods():
    with pytest.raises(TypeError, match="'blocked'"):
        Maze([[0]], blocked=[])
    with pytest.raises(TypeError, match="'moves'"):
        Maze([[0]]).solve((0, 0), (0, 0), moves=8)


def test_diagonal_components_match_scipy():
    ndimage = pytest.importorskip("scipy.ndimage")
    grid = grids.random_grid(90, 130, 0.6)
    expected = ndimage.label(grid == 0, np.ones((3, 3)))[0]
    assert np.array_equal(components(grid, moves=8, corners="ignore").labels, expected)


@pytest.mark.parametrize("rules", [{"wrap": True}, {"moves": [(0, 3), (2, -1), (-1, -1)]}], ids=str)
def test_edges_of_a_board_laid_in_chunks(rules):
    grid = grids.open_grid(520, 513)  # the second chunk begins at (511, 1)
    grid[6:-6, 6:-6] = 1  # which spares the reference all but the edges
    expected = World(grid, **rules).search([(0, 0)]).order
    assert len(expected) >= np.count_nonzero(grid == 0) / 3  # as many as these moves can reach
    assert np.array_equal(explore(grid, (0, 0), **rules).order, expected)


@pytest.mark.parametrize("name", ORACLES)
@pytest.mark.many_cases
def test_published_distances(name):
    """A sample; FASTMAZE_QUERIES=100000 checks every query in the files."""
    grid, queries = moving_ai(name, int(os.environ.get("FASTMAZE_QUERIES", 100)))
    starts, goals, published = zip(*queries, strict=True)
    found = Maze(grid, moves=8).distance_many(starts, goals, workers=-1)
    np.testing.assert_allclose(found, published, rtol=1e-5, atol=0.0051)


def test_a_huge_distance_admits_its_route_when_added_up_from_the_other_end():
    cost = np.random.default_rng(0).uniform(1, 1e11, (1, 50_000))
    cost[0, 0] = 1  # the least cost is a whole number, and no other is
    grid, goal = np.zeros(cost.shape), (0, 49_999)
    forward = distance(grid, (0, 0), goal, cost=cost)
    backward = flow(grid, goal, cost=cost).distance[0, 0]
    assert abs(forward - backward) > 1
    limit = min(forward, backward)
    assert distance(grid, (0, 0), goal, cost=cost, max_distance=limit) == forward
    assert flow(grid, goal, cost=cost, max_distance=limit).reached[0, 0]
