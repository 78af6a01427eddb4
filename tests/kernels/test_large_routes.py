"""Routes on grids large enough for the code that only large grids take.

The general kernels, which the property tests hold to the reference, are the oracle here.
"""

import numpy as np
import pytest

from fastmaze import Maze, distance, flow, nearest, solve, solve_array
from tests.support import cases, landscapes
from tests.support.cases import HEX, KNIGHT, STAIRS, Case
from tests.support.checks import SEARCHES, as_path, close_to
from tests.support.kernels import on_each_processor
from tests.support.landscapes import COSTS, PLANS, VOLUMES, by_name, cell_near, trips
from tests.support.reference import World
from tests.support.reference_moves import FOUR, offsets_of

pytestmark = pytest.mark.many_cases

CORNERS = ["avoid", "cut", "ignore"]
KINGS = [{"moves": 8, "diagonal_cost": 1, "corners": corners} for corners in CORNERS]
ONE_WAY = [(0, 1), (1, 0), (-1, 0), (0, -2), (1, -1)]


def assert_auto_is_bfs(grid, count, **rules):
    maze, routes = Maze(grid, **rules), 0
    for start, goal in trips(grid, count):
        path = solve(grid, start, goal, method="bfs", **rules)
        assert solve(grid, start, goal, **rules) == path
        assert as_path(maze.solve_array(start, goal)) == path
        assert distance(grid, start, goal, **rules) == (path and len(path) - 1)
        routes += path is not None
    assert routes


@pytest.mark.usefixtures("processor")
@by_name("plan", PLANS)
def test_four_moves(plan):
    assert_auto_is_bfs(plan(), 24)


@by_name("plan", PLANS)
@pytest.mark.parametrize(
    "rules",
    [*KINGS, {"moves": FOUR[::-1]}, {"moves": HEX}, {"moves": ONE_WAY}, {"wrap": True}],
    ids=str,
)
def test_other_unit_moves(plan, rules):
    assert_auto_is_bfs(plan(), 6, **rules)


@pytest.mark.parametrize(
    "rules", [{}, KINGS[0], {"moves": KNIGHT}, {"wrap": (False, True)}], ids=str
)
@pytest.mark.parametrize("two_way", [True, False])
def test_exits(rules, two_way):
    rng, grid = np.random.default_rng(0), PLANS["sparse walls"]()
    offsets = offsets_of(2, rules.get("moves"))
    exits = cases.thin_walls(rng, grid.shape, offsets, share=0.3)
    assert_auto_is_bfs(grid, 6, exits=exits if two_way else exits[::-1], **rules)


@by_name("volume", VOLUMES)
@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"wrap": (True, False, True)},
        {"moves": STAIRS},
        KINGS[2],
        {"moves": 18, "diagonal_cost": 1},
        {"moves": 26, "diagonal_cost": 1, "corners": "ignore"},
        {"exits": np.random.default_rng(0).random((58, 61, 6)) > 0.1},
    ],
    ids=lambda rules: " ".join(rules),
)
def test_unit_moves_in_three_dimensions(volume, rules):
    assert_auto_is_bfs(volume(), 6, **rules)


def test_four_moves_inside_a_layer():
    assert_auto_is_bfs(VOLUMES["floors"](), 12, moves=4)


@by_name("plan", PLANS)
def test_max_distance_at_the_length_of_a_long_route(plan):
    grid = plan()
    for start, goal in trips(grid, 6):
        path = solve(grid, start, goal, method="bfs")
        if path and len(path) > 1:
            assert solve(grid, start, goal, max_distance=len(path) - 1) == path
            assert solve_array(grid, start, goal, max_distance=len(path) - 2) is None
            assert nearest(grid, start, [goal, goal]) == flow(grid, goal).path_from(start) == path


def costs_by_dijkstra(world, grid, count, **rules):
    """For each of some trips, the least cost, or None."""
    paths = {trip: solve(grid, *trip, method="dijkstra", **rules) for trip in trips(grid, count)}
    assert any(paths.values())
    return {trip: path and world.cost_of(path) for trip, path in paths.items()}


def assert_auto_finds(least_costs, world, grid, **rules):
    maze = Maze(grid, **rules)
    for (start, goal), least in least_costs.items():
        path, found = maze.solve(start, goal), distance(grid, start, goal, **rules)
        if least is None:
            assert path is None and found is None
            continue
        assert (path[0], path[-1]) == (start, goal)
        assert [found, world.cost_of(path)] == close_to([least] * 2)
        assert maze.distance(start, goal, max_distance=found) == close_to(found)
        assert not found or maze.solve(start, goal, max_distance=found * 0.999) is None


def assert_auto_is_as_cheap_as_dijkstra(grid, count, **rules):
    world = World(grid, **rules)
    assert_auto_finds(costs_by_dijkstra(world, grid, count, **rules), world, grid, **rules)


@pytest.mark.parametrize("name", ["sparse walls", "dense walls", "halls in a maze", "sealed rooms"])
@pytest.mark.parametrize("corners", CORNERS)
def test_diagonals(name, corners):
    grid, rules = PLANS[name](), {"moves": 8, "corners": corners}
    world = World(grid, **rules)
    least_costs = costs_by_dijkstra(world, grid, 4, **rules)
    on_each_processor(assert_auto_finds, least_costs, world, grid, **rules)


@by_name("cost", COSTS)
@pytest.mark.parametrize(
    "rules", [{}, {"moves": 8, "corners": "cut", "charge": "mean", "spacing": (2, 3)}], ids=str
)
def test_costs(cost, rules):
    grid = PLANS["sparse walls"]()[:350, :400]
    assert_auto_is_as_cheap_as_dijkstra(grid, 4, cost=cost(grid.shape), **rules)


@pytest.mark.parametrize(
    "rules",
    [
        {"moves": 26},
        {"moves": 26, "corners": "ignore"},
        {"moves": 18, "spacing": (3, 1, 1)},
        {"cost": COSTS["float32"](landscapes.VOLUME)},
    ],
    ids=lambda rules: " ".join(rules),
)
def test_lengths_and_costs_in_three_dimensions(rules):
    assert_auto_is_as_cheap_as_dijkstra(VOLUMES["floors"](), 3, **rules)


def short_trips(grid, count):
    """A start, a goal a few cells away that may be a wall or occupied, and query options."""
    rng = np.random.default_rng(0)
    for start, _ in trips(grid, count):
        goal, *others = (cell_near(rng, grid.shape, start, 7) for _ in range(12))
        blocked = {*others, cases.pick(rng, goal, others[0])} - {start}
        query = {"blocked": sorted(blocked), "partial": True}
        query |= cases.pick(rng, {}, {"open_ends": True}, {"open_ends": True, "partial": False})
        yield start, goal, query | cases.pick(rng, {}, {"max_distance": int(rng.integers(40))})


@pytest.mark.parametrize("name", ["dense walls", "halls in a maze", "sealed rooms"])
@pytest.mark.parametrize("rules", [{}, KINGS[2], {"wrap": True}], ids=str)
def test_short_trips_on_one_maze(name, rules):
    grid = PLANS[name]()
    maze = Maze(grid, **rules)
    for start, goal, query in short_trips(grid, 30):
        expected = solve(grid, start, goal, method="bfs", **rules, **query)
        assert maze.solve(start, goal, **query) == expected
        assert solve(grid, start, goal, **rules, **query) == expected


@pytest.mark.parametrize("name", ["1 to 255", "float32", "one far cheap cell"])
def test_short_trips_over_costs_on_one_maze(name):
    grid = PLANS["sparse walls"]()[:350, :400]
    cost = COSTS[name](grid.shape)
    maze = Maze(grid, cost=cost)
    for start, goal, query in short_trips(grid, 16):
        world = World(grid, [start], [goal], cost=cost, **query)
        expected = solve(grid, start, goal, method="dijkstra", cost=cost, **query)
        path = maze.solve(start, goal, **query)
        assert (path and (path[0], path[-1])) == (expected and (start, expected[-1]))
        assert not path or world.cost_of(path) == close_to(world.cost_of(expected))


@pytest.mark.parametrize("shape", [(300, 320), (2, 40_000), (40, 42, 45)], ids=str)
def test_bounded_searches_agree_with_the_reference(shape):
    rng = np.random.default_rng(0)
    grid = cases.random_grid(rng, shape, 0.2)
    for number, (start, _) in enumerate(trips(grid, 10)):
        rules = cases.random_rules(rng, shape) if number % 3 else {}
        if "cost" in rules:  # cheap cells would let the reference wander over the whole grid
            rules["cost"] = rng.uniform(0.8, 2, shape).astype(np.float32)
        rules.pop("spacing", None)
        near = [cell_near(rng, shape, start, 3) for _ in range(9)]
        query = {"max_distance": 6 - len(shape), "open_ends": True, "blocked": near[6:]}
        maze = Maze(grid, **rules) if number % 2 else None
        case = Case(grid, rules, query, [start, *near[:5]], near[5], maze=maze)
        for check in SEARCHES:
            check(case)


@pytest.mark.parametrize("rules", [{}, {"moves": 8}], ids=str)
def test_a_batch_with_many_blocked_cells(rules):
    grid = PLANS["sparse walls"]()
    blocked = np.random.default_rng(1).random(grid.shape) < 0.15
    starts, goals = zip(*trips(grid | blocked, 12), strict=True)
    found = Maze(grid, **rules).distance_many(starts, goals, blocked=blocked, workers=2)
    assert found == close_to(Maze(grid | blocked, **rules).distance_many(starts, goals))


@pytest.mark.parametrize("limit", [15, 20.5])
def test_goals_at_the_edge_of_what_max_distance_allows(limit):
    """A search back from them meets the edge of a window that is never going to grow."""
    grid, start = np.zeros((150, 150), np.uint8), (75, 75)
    for gap in range(12, 25):
        path = nearest(grid, start, [(75, 75 + gap), (74 - gap, 75)], moves=8, max_distance=limit)
        assert path == ([(75, 75 + step) for step in range(gap + 1)] if gap <= limit else None)


@pytest.mark.parametrize("rules", [{"moves": 4}, {"moves": 8}], ids=str)
def test_a_window_that_is_a_whole_layer_of_a_stack(rules):
    stack = np.zeros((16, 20, 20), np.uint8)
    stack[3, :, 10] = 1
    start, goal = (3, 5, 5), (3, 5, 15)
    assert solve(stack, start, goal, **rules) is None
    assert solve(stack, start, goal, partial=True, **rules)[-1] == (3, 5, 9)
    assert nearest(stack, start, [(4, 5, 5), (3, 5, 0)], **rules)[-1] == (3, 5, 0)


@pytest.mark.parametrize("base, grain", [(1, 2.0**-52), (5e-324, 5e-324)])
def test_costs_that_differ_in_their_last_bits(base, grain):
    grid, start = np.zeros((10, 10, 10), np.uint8), (5, 5, 5)
    cost = base + grain * np.random.default_rng(0).integers(45, size=grid.shape)
    maze = Maze(grid, cost=cost, moves=26, diagonal_cost=1)
    for goal, least in np.ndenumerate(maze.explore(start).distance):
        assert maze.distance(start, goal, max_distance=least) == close_to(least)
