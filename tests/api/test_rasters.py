"""Cost rasters: `charge`, `spacing`, sixteen moves, `initial`, allocation and rounding."""

import math

import numpy as np
import pytest

from fastmaze import Maze, MazeError, distance, explore, flow, nearest, solve
from tests.support import grids
from tests.support.checks import close_to

METHODS = ["auto", "dijkstra", "astar"]


@pytest.mark.parametrize(
    ("shape", "moves", "spacing"),
    [
        ((70, 90), 4, None),
        ((70, 90), 8, None),
        ((70, 90), 8, (30, 12.5)),
        ((9, 14, 17), 6, None),
        ((9, 14, 17), 26, (2.5, 1, 0.7)),
    ],
)
@pytest.mark.parametrize("dtype", [np.uint8, np.float32, np.float64])
def test_mean_costs_match_scikit_image(shape, moves, spacing, dtype):
    graph = pytest.importorskip("skimage.graph")
    rng = np.random.default_rng(0)
    grid, cost = rng.random(shape) < 0.2, rng.uniform(0.05, 200, shape).astype(dtype)
    sources, diagonal = grids.open_cells(grid, 3, rng), moves in (8, 26)
    raster = np.where(grid, np.inf, cost.astype(float))
    theirs = graph.MCP_Geometric(raster, fully_connected=diagonal, sampling=spacing)
    expected = theirs.find_costs(sources)[0]
    rules = {"moves": moves, "cost": cost, "charge": "mean", "spacing": spacing}
    rules["corners"] = "ignore" if diagonal else None
    for search in explore, flow:
        np.testing.assert_allclose(search(grid, sources, **rules).distance, expected, rtol=1e-11)


def test_the_two_ways_to_charge():
    grid, cost = [[0, 0, 0]], [[1, 2, 4]]
    assert explore(grid, (0, 0), cost=cost, charge="entry").distance.tolist() == [[0, 2, 6]]
    for search in explore, flow:
        assert search(grid, (0, 0), cost=cost, charge="mean").distance.tolist() == [[0, 1.5, 4.5]]


def test_a_knights_move_pays_for_the_cells_that_it_crosses():
    ends, cost = ((0, 0), (1, 2)), [[1, 2, 90], [90, 2, 1]]
    rules = {"moves": 16, "cost": cost}
    assert distance(np.zeros((2, 3)), *ends, **rules) == close_to(2 + math.sqrt(2))
    assert distance(np.zeros((2, 3)), *ends, charge="mean", **rules) == close_to(1.5 * math.sqrt(5))


@pytest.mark.parametrize("corners", ["avoid", "cut", "ignore"])
def test_a_knights_move_needs_only_the_cells_that_it_crosses(corners):
    ends, rules = [(0, 0), (1, 2)], {"moves": 16, "corners": corners}
    assert solve([[0, 0, 1], [1, 0, 0]], *ends, **rules) == ends
    assert len(solve([[0, 1, 0], [0, 0, 0]], *ends, **rules)) > 2
    assert len(solve([[0, 0, 0], [0, 1, 0]], *ends, **rules)) > 2


def test_spacing_sets_lengths_limits_and_closeness():
    grid = np.zeros((3, 3))
    assert distance(grid, (0, 0), (1, 1), moves=8, spacing=(3, 4)) == 5
    assert distance(grid, (0, 0), (2, 1), moves=[(2, 1)], spacing=(1.5, 4)) == 5
    assert explore(grid, (0, 0), spacing=(30, 10), max_distance=25).reached.sum(1).tolist() == [
        3,
        0,
        0,
    ]
    grid[1, 1] = 1
    assert solve(grid, (0, 0), (1, 1), partial=True, spacing=(1, 2))[-1] == (0, 1)
    assert solve(grid, (0, 0), (1, 1), partial=True, spacing=(2, 1))[-1] == (1, 0)


@pytest.mark.parametrize("option", [{"spacing": 1}, {"cost": [[1, 1]]}, {"turn_cost": 0}], ids=str)
def test_the_values_of_options_never_make_steps_unit(option):
    found = distance([[0, 0]], (0, 0), (0, 1), **option)
    assert (found, type(found)) == (1, float)


def test_cells_are_allocated_to_the_nearest_source():
    grid, ends = [[0, 0, 0, 0, 1, 0]], [(0, 0), (0, 3)]
    for allocation in explore(grid, ends).source, flow(grid, ends).goal:
        assert allocation.tolist() == [[0, 0, 3, 3, -1, -1]]
        assert not allocation.flags.writeable


@pytest.mark.parametrize(("search", "allocation"), [(explore, "source"), (flow, "goal")])
@pytest.mark.parametrize(
    ("ends", "options", "distances", "allocated"),
    [
        ([0, 3], {"initial": [0, 0]}, [0, 1, 1, 0], [0, 0, 3, 3]),
        ([3, 0], {"initial": np.array([0.5, 2], np.float32)}, [2, 2.5, 1.5, 0.5], [0, 3, 3, 3]),
        ([0, 3], {"initial": [0, 9]}, [0, 1, 2, 3], [0, 0, 0, 0]),
        ([0, 3], {"initial": [0, 3]}, [0, 1, 2, 3], [0, 0, 0, 3]),
        ([0, 0, 0], {"initial": [5, 1, 7]}, [1, 2, 3, 4], [0, 0, 0, 0]),
        ([0, 3], {"initial": [1, 3], "max_distance": 2}, [1, 2, np.inf, np.inf], [0, 0, -1, -1]),
    ],
    ids=["zeros", "head start", "overtaken", "tied", "repeated", "out of reach"],
)
def test_initial(search, allocation, ends, options, distances, allocated):
    field = search([[0] * 4], [(0, col) for col in ends], **options)
    assert field.distance.dtype == np.float64 and field.distance.tolist() == [distances]
    assert getattr(field, allocation).tolist() == [allocated]


def test_initial_follows_the_reading_order_of_a_mask():
    tree = explore(np.zeros((2, 2)), np.array([[0, 1], [1, 0]], bool), initial=[0.5, 0])
    assert tree.distance.tolist() == [[1, 0.5], [0, 1]]
    assert tree.order[:2].tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize("search", [explore, flow])
@pytest.mark.parametrize(
    ("initial", "error"),
    [
        *(([0, value], MazeError) for value in (-np.inf, np.nan, np.inf)),
        ([0], MazeError),
        ([0, 1, 2], MazeError),
        (["0", "1"], TypeError),
    ],
)
def test_bad_initial(search, initial, error):
    with pytest.raises(error, match="initial"):
        search([[0, 0]], [(0, 0), (0, 1)], initial=initial)


@pytest.mark.parametrize("no_data", [-2, -np.inf])
def test_the_cost_of_a_wall_is_ignored(no_data):
    raster = np.array([[3, 3, 3], [3, no_data, 3], [3, 3, 3]])
    expected = [[3, 0, 3], [6, np.inf, 6], [9, 12, 9]]
    assert explore(raster < 0, (0, 1), cost=raster).distance.tolist() == expected


def test_no_data_cells_get_the_usual_fix():
    raster = np.array([[1, np.nan], [2, 3]], np.float32)
    with pytest.raises(MazeError, match=r"cost at \(0, 1\) is nan.*grid=np\.isnan\(raster\)"):
        explore(np.zeros((2, 2)), (0, 0), cost=raster)
    assert distance(np.isnan(raster), (0, 0), (1, 1), cost=raster, charge="mean") == 4


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("bad", [np.nan, -1])
def test_a_bad_cost_far_from_a_short_route_is_found(dtype, bad):
    cost = np.ones((300, 301), dtype)
    cost[-1, -1] = bad
    with pytest.raises(MazeError, match=r"cost at \(299, 300\)"):
        distance(grids.open_grid(300, 301), (0, 0), (0, 1), cost=cost, max_distance=1)


def test_float32_costs_are_summed_in_float64():
    grid, cost = grids.open_grid(1, 20_001), np.full((1, 20_001), 0.1, np.float32)
    total = 20_000 * float(cost[0, 0])
    assert distance(grid, (0, 0), (0, 20_000), cost=cost) == close_to(total)
    assert flow(grid, (0, 0), cost=cost).distance[0, -1] == close_to(total)


@pytest.mark.parametrize(
    "rules",
    [
        {"cost": np.full((1, 50_000), 0.3)},
        {"cost": np.full((1, 50_000), 0.3), "moves": 8, "charge": "mean"},
        {"cost": np.full((1, 50_000), 0.7, np.float32), "spacing": 0.1},
        {"spacing": 0.3},
    ],
    ids=lambda rules: " ".join(rules),
)
def test_a_long_route_is_within_its_own_distance(rules):
    maze, start, goal = Maze(grids.open_grid(1, 50_000), **rules), (0, 0), (0, 49_999)
    total = maze.distance(start, goal)
    assert distance(grids.open_grid(1, 50_000), start, goal, max_distance=total, **rules) == total
    for method in METHODS:
        assert len(maze.solve_array(start, goal, method=method, max_distance=total)) == 50_000
    assert maze.nearest(start, [goal], max_distance=total)[-1] == goal
    assert maze.solve(start, goal, partial=True, max_distance=total)[-1] == goal
    assert maze.explore(start, max_distance=total).reached.all()
    assert maze.flow(goal, max_distance=total).reached.all()
    assert maze.distance(start, goal, max_distance=total - 0.01) is None


@pytest.mark.parametrize("dtype", [np.uint8, np.float32, np.float64])
@pytest.mark.parametrize(("moves", "steps"), [(4, 38), (8, 19), (16, 13)])
def test_routes_do_not_wander_over_cost_zero(dtype, moves, steps):
    grid, rules = np.zeros((20, 20)), {"moves": moves, "cost": np.zeros((20, 20), dtype)}
    for start, goal in ((0, 0), (19, 19)), ((19, 0), (0, 19)), ((19, 19), (0, 0)):
        paths = [solve(grid, start, goal, method=method, **rules) for method in METHODS]
        paths.append(nearest(grid, start, [goal], **rules))
        paths.append(explore(grid, start, **rules).path_to(goal))
        paths.append(flow(grid, goal, **rules).path_from(start))
        assert [len(path) - 1 for path in paths] == [steps] * 6
