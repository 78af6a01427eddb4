"""Move costs, links, negative `initial` and many goals, on maps large enough for windows."""

import numpy as np
import pytest

from fastmaze import Maze, distance, explore, flow, nearest, solve
from tests.support import grids
from tests.support.cases import pick, random_cell, random_grid
from tests.support.checks import assert_distances, close_to
from tests.support.kernels import on_each_processor, running, traced
from tests.support.landscapes import by_name, cell_near, seeded
from tests.support.reference import World

pytestmark = pytest.mark.many_cases

SHAPE, MIDDLE = (230, 240), (115, 120)


def ground(rng):
    grid = random_grid(rng, SHAPE, 0.2)
    grid[113:118, 118:123] = 0
    return grid


def near(rng, grid, radius):
    cell = cell_near(rng, SHAPE, np.array(MIDDLE), radius)
    return near(rng, grid, radius) if grid[cell] else cell


def detours(rng, grid, *cost):
    """Pairs of links that go from near the middle to a far cell, and from there back again."""
    stops = [(near(rng, grid, 14), random_cell(rng, SHAPE), near(rng, grid, 14)) for _ in range(3)]
    return [(*link, *cost) for a, b, c in stops for link in ((a, b), (b, c))]


def slopes(rng, shape):
    lengths = rng.uniform(0.5, 4, shape).astype(pick(rng, np.float32, np.float64))
    return np.where(rng.random(shape) < 0.05, pick(rng, 0, np.inf), lengths)


RULES = {
    "move costs": lambda rng, grid: {"moves": 8, "move_cost": slopes(rng, (*SHAPE, 8))},
    "by row, with costs": lambda rng, grid: {
        "move_cost": rng.uniform(0.4, 0.8, (SHAPE[0], 1, 4)),
        "cost": rng.integers(1, 9, SHAPE),
        "charge": pick(rng, "entry", "mean"),
    },
    "sixteen, mean": lambda rng, grid: {
        "moves": 16,
        "cost": rng.uniform(1, 9, SHAPE),
        "charge": "mean",
        "exits": rng.random((*SHAPE, 16)) < 0.9,
    },
    "links with costs": lambda rng, grid: {
        "moves": pick(rng, 4, 8),
        "cost": rng.uniform(1, 9, SHAPE),
        "links": detours(rng, grid, pick(rng, 0, 2.5)),
    },
    "eight, mean": lambda rng, grid: {
        "moves": 8,
        "corners": pick(rng, "avoid", "cut"),
        "cost": rng.uniform(1, 9, SHAPE),
        "charge": "mean",
    },
}


@pytest.mark.usefixtures("processor")
@by_name("draw_rules", RULES)
def test_short_routes_and_fields_agree_with_the_reference(draw_rules):
    rng, ran = seeded(), set()
    for _ in range(2):
        grid = ground(rng)
        rules = draw_rules(rng, grid)
        world, maze = World(grid, **rules, max_distance=35), Maze(grid, **rules)
        least = world.search([MIDDLE]).distance
        with running("delta_stepping"):
            assert_distances(maze.explore(MIDDLE, max_distance=35), world, least)
            assert_distances(
                maze.flow(MIDDLE, max_distance=35), world, world.distances_to([MIDDLE])
            )
        goals = [pick(rng, *list(least)[-200:]) for _ in range(12)]
        for goal in goals:
            path, kernels = traced(maze.solve, MIDDLE, goal)
            ran |= kernels
            assert (path[0], path[-1], world.cost_of(path)) == (MIDDLE, goal, close_to(least[goal]))
        assert world.cost_of(maze.nearest(MIDDLE, goals)) == close_to(min(map(least.get, goals)))
    assert "delta_stepping" in ran


@by_name("draw_rules", RULES)
def test_long_routes_are_as_cheap_as_dijkstra(draw_rules):
    rng = seeded()
    grid = ground(rng)
    maze = Maze(grid, **draw_rules(rng, grid))
    with running("delta_stepping"):
        for _ in range(8):
            ends = near(rng, grid, 110), near(rng, grid, 110)
            with_heap = maze.explore(ends[0], until=ends[1]).distance[ends[1]]
            assert (maze.distance(*ends) or np.inf) == close_to(with_heap)


def test_links_keep_the_tie_rule():
    rng = seeded()
    for _ in range(6):
        grid = ground(rng)
        links = detours(rng, grid)
        world, maze = World(grid, links=links, max_distance=30), Maze(grid, links=links)
        tree = world.search([MIDDLE])
        assert_distances(maze.explore(MIDDLE, max_distance=30), world, tree.distance)
        for goal in tree.order[::97]:
            with running("bfs"):
                assert maze.solve(MIDDLE, goal) == tree.path_to(goal)
            assert maze.flow(goal, max_distance=30).path_from(MIDDLE) == tree.path_to(goal)


@pytest.mark.parametrize(
    ("kernel", "rules"),
    [
        ("branchless_bfs", {}),
        ("bfs", {"wrap": True}),
        ("bfs", {"moves": [(0, 1), (2, -1), (-1, 0)]}),
    ],
    ids=str,
)
def test_a_whole_flow_with_links_keeps_the_tie_rule(kernel, rules):
    rng = seeded()
    grid = grids.random_grid(50, 61, 0.15)
    goal, *cells = map(tuple, np.array(grids.open_cells(grid, 81, rng)).tolist())
    rules = {**rules, "links": list(zip(cells[:40], cells[40:], strict=True))}
    world = World(grid, **rules)
    with running(kernel):
        fields = on_each_processor(flow, grid, goal, **rules)
    for start in cells:
        expected = world.search([start]).path_to(goal)
        assert all(field.path_from(start) == expected for field in fields)


def test_a_flow_with_links_widens_its_window_and_begins_on_walls():
    rng = seeded()
    for limit in (6, 30, 90):
        grid = ground(rng)
        goals = [MIDDLE, near(rng, grid, 14)]
        options = {"links": detours(rng, grid), "max_distance": limit, "open_ends": True}
        with running("branchless_bfs"):
            field = flow(grid, goals, **options)
        with running("bfs"):
            expected = flow(grid, goals, **options, exits=np.ones((*SHAPE, 4), bool))
        assert np.array_equal(field.distance, expected.distance)
        for start in [near(rng, 0 * grid, limit) for _ in range(100)] + goals:
            assert field.path_from(start) == expected.path_from(start)


def test_a_flow_follows_more_links_into_one_cell_than_its_queue_holds():
    grid = np.zeros((70, 70), np.uint8)
    with running("branchless_bfs"):
        field = flow(grid, (0, 0), links=[(cell, (0, 0)) for cell in np.ndindex(60, 70)])
    assert field.path_from((61, 3)) == [(61, 3), (60, 3), (59, 3), (0, 0)]
    assert field.distance[:60].max() == 1


@pytest.mark.parametrize("source_count", [1, 40_000])
def test_a_volume_with_buckets_long_enough_to_be_sorted(source_count):
    rng = seeded()
    cost = rng.integers(1, 4, (66, 70, 72)).astype(np.float32)
    sources = rng.integers(cost.shape, size=(source_count, 3))
    cost[rng.random(cost.shape) < 0.35] = np.inf  # too many walls for the sweeps
    cost[tuple(sources.T)] = 1
    with running("delta_stepping"):
        found = explore(
            np.zeros(cost.shape), sources, cost=cost, moves=26, diagonal_cost=1, corners="ignore"
        ).distance
    around = np.lib.stride_tricks.sliding_window_view(np.pad(found, 1, "edge"), (3, 3, 3))
    expected = around.min((3, 4, 5)) + cost  # only the true distances solve Bellman's equation
    expected[tuple(sources.T)] = 0
    assert np.isfinite(found).mean() > 0.6 and np.array_equal(found, expected)


def test_a_link_from_far_away_opens_a_sealed_room():
    grid = np.zeros((600, 600), np.uint8)
    grid[299:302, 299:302] = 1
    grid[300, 300] = 0
    start, links = (300, 305), [((5, 5), (300, 300))]
    assert distance(grid, start, (300, 300), links=links) == 295 + 300 + 1
    assert Maze(grid, links=links).distance(start, (300, 300)) == 295 + 300 + 1
    assert solve(grid, (300, 300), start, links=links) is None
    grid[298:303, 298:303], grid[300, 300] = 1, 0
    assert solve(grid, start, (300, 299), links=links, partial=True)[-1] == (300, 300)


def test_a_cell_with_more_links_than_the_ring_holds():
    grid = np.zeros((70, 70), np.uint8)
    links = [((0, 0), cell) for cell in np.ndindex(60, 70)]
    assert solve(grid, (0, 0), (61, 3), links=links) == [(0, 0), (59, 3), (60, 3), (61, 3)]


@pytest.mark.parametrize("search", [explore, flow])
def test_negative_initial_distances_reach_past_a_window(search):
    grid, sources = ground(seeded()), [MIDDLE, (116, 121)]
    options = {"initial": [-30.5, 1], "max_distance": 2}
    world = World(grid, **options)
    with running("sweeps"):
        assert_distances(search(grid, sources, **options), world, world.search(sources).distance)


def test_a_huge_negative_initial_distance_does_not_round_the_others():
    field = explore([[0, 1, 0, 0]], [(0, 0), (0, 2)], initial=[-1e30, 0.1])
    assert field.distance.tolist() == [[-1e30, np.inf, 0.1, 1.1]]


@pytest.mark.parametrize(
    ("dtype", "moves", "kernel"),
    [(np.uint8, 4, "dial"), (np.float32, 4, "dial"), (np.float64, 8, "delta_stepping")],
)
@pytest.mark.parametrize("count", [2, 3, 4, 30])
def test_nearest_over_costs(dtype, moves, kernel, count):
    rng = seeded()
    grid, cost = ground(rng), rng.uniform(1, 9, SHAPE).astype(dtype)
    world, least = (
        World(grid, cost=cost, moves=moves),
        explore(grid, MIDDLE, cost=cost, moves=moves),
    )
    with running(kernel):
        for radius in [12, 30, 110] * 5:
            goals = [near(rng, grid, radius) for _ in range(count)]
            best = min(least.distance[goal] for goal in goals)
            options = {"cost": cost, "moves": moves}
            path = nearest(grid, MIDDLE, goals + goals[:1], **options)
            assert (path[0], world.cost_of(path)) == (MIDDLE, close_to(best)) and path[-1] in goals
            assert nearest(grid, MIDDLE, goals, **options, max_distance=best)[-1] in goals
            if best:
                assert nearest(grid, MIDDLE, goals, **options, max_distance=best * 0.999) is None


def test_moves_that_never_change_the_column_read_nothing_before_the_grid():
    moves = [(layer, row, 0) for layer in (-1, 0, 1) for row in (-1, 0, 1) if layer or row]
    grid, cost = np.zeros((5, 5, 4)), seeded().uniform(1, 9, (5, 5, 4))
    world = World(grid, moves=moves, cost=cost)
    with running("delta_stepping"):
        field = explore(grid, (1, 1, 0), moves=moves, cost=cost)
    assert_distances(field, world, world.search([(1, 1, 0)]).distance)
