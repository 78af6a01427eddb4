"""Mixes of rules whose right values can be checked by eye. The property tests cover the rest."""

import math

import numpy as np
import pytest

import fastmaze
from fastmaze import Maze, MazeError, distance, explore, flow, offsets, solve
from tests.support.checks import close_to
from tests.support.grids import random_grid
from tests.support.kernels import running, traced

RIVER = [[1, 100, 1]] * 2


def each_distance(grid, start, goal, open_ends=False, **rules):
    """By every call that gives one; infinite for no route."""
    maze, query = Maze(grid, **rules), {"open_ends": open_ends}
    found = [
        distance(grid, start, goal, **rules, **query),
        maze.indexed().distance(start, goal, **query),
        maze.distance_matrix([start] * 2, [goal] * 9, **query)[0, 0],
        maze.distance_matrix([start] * 9, [goal] * 2, **query)[0, 0],
        maze.explore(start, until=goal, **query).distance[goal],
    ]
    return [math.inf if one in (None, -1) else one for one in found]


def test_a_knight_pays_for_the_cells_that_it_crosses():
    assert each_distance(np.zeros((2, 3)), (0, 0), (1, 2), moves=16, cost=RIVER) == close_to(
        [100 + math.sqrt(2)] * 5
    )
    only_the_knight = np.arange(16) == offsets(16).tolist().index([1, 2])
    only_the_knight[:4] = True
    rules = {"moves": 16, "cost": [[9, 1, 99], [99, 2, 3]], "exits": only_the_knight}
    assert distance(np.zeros((2, 3)), (0, 0), (1, 2), **rules) == close_to(2 * math.sqrt(5))


@pytest.mark.parametrize(
    "rules", [{"moves": 8}, {"moves": 8, "corners": "cut"}, {"moves": 16, "corners": "cut"}]
)
def test_no_diagonal_crosses_a_thin_wall(rules):
    exits = np.ones((2, 3, rules["moves"]), bool)
    exits[:, 0, 0] = exits[:, 1, 2] = False
    for goal in (1, 1), (1, 2):
        assert each_distance(np.zeros((2, 3)), (0, 0), goal, exits=exits, **rules) == [math.inf] * 5
    assert fastmaze.components(np.zeros((2, 3)), exits=exits, **rules).sizes.tolist() == [0, 2, 4]


@pytest.mark.parametrize(
    ("corners", "walls", "expected"),
    [("avoid", [], 2), ("cut", [], 2**0.5), ("cut", [(1, 0)], None), ("ignore", [(1, 0)], 2**0.5)],
)
def test_a_way_round_a_corner_needs_its_cell_and_its_exits(corners, walls, expected):
    exits = np.ones((2, 2, 8), bool)
    exits[0, 1, 1] = False
    rules = {"moves": 8, "corners": corners, "exits": exits, "blocked": walls}
    assert distance(np.zeros((2, 2)), (0, 0), (1, 1), **rules) == expected


@pytest.mark.parametrize("moves", [18, 26])
def test_no_diagonal_changes_floor_without_stairs(moves):
    exits = np.ones(moves, bool)
    exits[4:6] = False
    found = each_distance(np.zeros((2, 2, 2)), (0, 0, 0), (1, 1, 1), moves=moves, exits=exits)
    assert found == [math.inf] * 5


@pytest.mark.parametrize("charge", ["entry", "mean"])
@pytest.mark.parametrize("unusable", [np.inf, np.nan, -1, np.ma.masked])
def test_an_opened_end_with_no_cost_takes_that_of_its_neighbour(unusable, charge):
    cost = np.ma.array([[2e-4, 2e-4, 1]])
    cost[0, 2] = unusable
    rules = {"cost": cost, "spacing": 30, "charge": charge, "open_ends": True}
    for ends in [(0, 0), (0, 2)], [(0, 2), (0, 0)]:
        assert each_distance([[0, 0, 1]], *ends, **rules) == close_to([0.012] * 5)


@pytest.mark.parametrize("unusable", [np.inf, np.nan, -1])
def test_an_opened_end_may_lack_a_cost_on_a_cell_that_the_grid_leaves_open(unusable):
    rules = {"cost": [[2e-4, 2e-4, unusable]], "spacing": 30, "open_ends": True}
    assert distance([[0, 0, 0]], (0, 0), (0, 2), **rules) == close_to(0.012)
    assert flow([[0, 0, 0]], (0, 2), **rules).distance[0, 0] == close_to(0.012)
    assert fastmaze.distance_many([[0, 0, 0]], (0, 0), [(0, 2)], **rules) == close_to([0.012])
    if unusable != np.inf:
        with pytest.raises(MazeError, match=r"cost at \(0, 2\) is"):
            distance([[0, 0, 0]], (0, 0), (0, 1), **rules)


def test_a_move_between_two_ends_with_no_cost_costs_its_length():
    rules = {"cost": [[50, np.inf, np.inf]], "open_ends": True}
    assert each_distance([[0, 0, 0]], (0, 1), (0, 2), **rules) == [1] * 5
    assert distance([[0, 0, 0]], (0, 1), (0, 2), max_distance=1, **rules) == 1


def test_no_route_passes_through_an_opened_end():
    grid, ends, options = [[0, 1, 0]], [(0, 1), (0, 2)], {"initial": [9, 0], "open_ends": True}
    assert flow(grid, ends, **options).path_from((0, 0)) == [(0, 0), (0, 1)]
    assert explore(grid, ends, **options).distance.tolist() == [[10, 9, 0]]


def test_no_route_cuts_the_corner_of_an_opened_end():
    exits = np.ones((2, 2, 8), bool)
    exits[0, 0, 1] = False  # so it must go right, and then past its own corner or round
    rules = {"moves": 8, "diagonal_cost": 1, "exits": exits, "corners": "avoid", "open_ends": True}
    assert solve([[1, 0], [0, 0]], (0, 0), (1, 0), **rules) == [(0, 0), (0, 1), (1, 1), (1, 0)]


@pytest.mark.parametrize("kind", ["exits", "move_cost", "sixteen"])
def test_a_flow_answers_for_a_blocked_cell_as_solve_does(kind):
    rng = np.random.default_rng(0)
    grid, full = random_grid(12, 12, 0.2), (12, 12, 8)
    rules = {
        "exits": {"moves": 8, "exits": rng.random(full) > 0.1},
        "move_cost": {"moves": 8, "move_cost": rng.uniform(1, 9, full)},
        "sixteen": {"moves": 16, "cost": rng.uniform(1, 9, grid.shape)},
    }[kind]
    maze, query = Maze(grid, **rules), {"blocked": rng.random(grid.shape) < 0.1, "open_ends": True}
    field = maze.flow((6, 6), **query)
    paths = [maze.solve(cell, (6, 6), **query) for cell in np.ndindex(grid.shape)]
    assert sum(map(bool, paths)) > 50
    for cell, path in zip(np.ndindex(grid.shape), paths, strict=True):
        stepped = field.path_from(cell)
        assert (stepped is None) == (path is None)
        if path and kind != "exits":  # with random prices, there is one cheapest path
            assert stepped == path


def test_plain_rules_keep_their_fast_kernels_with_an_end_on_a_wall():
    grid = np.zeros((60, 60), np.uint8)
    grid[0, 0] = grid[59, 59] = 1
    for kernel, rules in ("bitboard", {}), ("jps", {"moves": 8}):
        assert traced(solve, grid, (0, 0), (59, 59), open_ends=True, **rules)[1] == {kernel}
    with running("canonical_dijkstra"):
        flow(grid, (0, 0), moves=8, open_ends=True)


def test_move_cost_matters_only_on_the_moves_that_an_opened_end_makes():
    lengths = np.ones((1, 3, 4))
    lengths[0, 2] = np.nan
    assert distance([[0, 0, 1]], (0, 0), (0, 2), move_cost=lengths, open_ends=True) == 2
    with pytest.raises(MazeError, match=r"move_cost at \(0, 2, 2\) is nan, and open_ends allows"):
        distance([[0, 0, 1]], (0, 2), (0, 0), move_cost=lengths, open_ends=True)


CELLS, ROOM = {(0, 0), (1, 1)}, np.zeros((2, 2))


@pytest.mark.parametrize(
    "call",
    [
        lambda: explore(ROOM, CELLS, initial=[1, 2]),
        lambda: flow(ROOM, frozenset(CELLS), initial=[1, 2]),
        lambda: fastmaze.geodesic(ROOM, CELLS, initial=[1, 2]),
        lambda: fastmaze.solve_many(ROOM, CELLS, [(0, 1), (1, 0)]),
        lambda: fastmaze.distance_many(ROOM, (0, 1), CELLS),
        lambda: fastmaze.distance_matrix(ROOM, CELLS),
        lambda: fastmaze.distance_matrix(ROOM, [(0, 1)], CELLS),
        lambda: fastmaze.line_of_sight(ROOM, (0, 1), CELLS),
        lambda: fastmaze.smooth(ROOM, CELLS),
        lambda: fastmaze.render(ROOM, CELLS),
        lambda: pytest.importorskip("PIL") and fastmaze.to_image(ROOM, CELLS),
        lambda: flow(ROOM, (0, 1)).next_steps(CELLS),
        lambda: fastmaze.geodesic(ROOM, (0, 1)).directions(CELLS),
    ],
)
def test_a_set_is_refused_where_order_matters(call):
    with pytest.raises(TypeError, match=r"is a set, which has no order.*sorted"):
        call()


def test_the_keys_of_a_mapping_have_an_order():
    sources = {(1, 1): 5, (0, 0): 0}
    for cells in sources, sources.keys():
        assert explore(ROOM, cells, initial=list(sources.values())).distance[0, 0] == 0


@pytest.mark.parametrize("shape", [(8, 8), (3, 8, 8), (1, 8)])
@pytest.mark.parametrize(("name", "dtype"), [("exits", bool), ("move_cost", float)])
def test_an_array_with_no_axis_for_the_moves_is_refused(shape, name, dtype):
    origin = (0,) * len(shape)
    for given in shape, shape[-2:]:
        with pytest.raises(MazeError, match=rf"{name} has shape.*none for the moves.*None\]"):
            solve(np.zeros(shape), origin, origin, moves=8, **{name: np.ones(given, dtype)})


def test_corners_bind_the_diagonals_among_your_own_moves():
    gap, moves = [[0, 1], [1, 0]], offsets(8)[::-1]
    assert solve(gap, (0, 0), (1, 1), moves=moves) == [(0, 0), (1, 1)]
    for corners in "avoid", "cut":
        assert solve(gap, (0, 0), (1, 1), moves=moves, corners=corners) is None
    bishop = offsets(8)[4:]
    assert solve([[0, 1], [0, 0]], (0, 0), (1, 1), moves=bishop, corners="cut") == [(0, 0), (1, 1)]
    with pytest.raises(MazeError, match="your own with a diagonal"):
        solve(gap, (0, 0), (1, 1), moves=[(0, 1), (2, 2)], corners="avoid")
    with pytest.raises(MazeError, match="along three axes"):
        solve([gap], (0, 0, 0), (0, 1, 1), moves=[(1, 1, 1)], corners="cut")
