"""Sweeps over tiles, on maps of several tiles: every rule, plateaus, threads and hand-overs."""

import numpy as np
import pytest

from fastmaze import explore, flow, generate, nearest, solve
from tests.support import grids
from tests.support.cases import HEX, random_grid
from tests.support.checks import assert_distances, assert_joins, close_to
from tests.support.kernels import on_each_processor, traced
from tests.support.landscapes import COSTS, by_name, seeded
from tests.support.reference import World
from tests.support.reference_moves import KNIGHT

pytestmark = pytest.mark.many_cases

SWEEPS = {"sweeps_trial", "sweeps"}
# Neither is a whole number of tiles or of strips.
FLAT, THICK = (33, 35), (11, 6, 17)


def costs(shape):
    return {"cost": COSTS["float32"](shape)}


def smooth(shape):
    return {"cost": 2 + np.sin(np.indices(shape).sum(axis=0) / 9)}


def doors(shape, count):
    return seeded().random((*shape, count)) > 0.02


def lengths(shape, count):
    return (
        seeded()
        .choice([1, 1.1, 1.25, np.inf], (*shape, count), p=[0.4, 0.3, 0.28, 0.02])
        .astype(np.float32)
    )


def portals(shape):
    ends = seeded().integers(shape, size=(12, 2, len(shape))).tolist()
    return [
        (tuple(a), tuple(b), price) for (a, b), price in zip(ends, [0.5, 3, 20] * 4, strict=True)
    ]


FLAT_RULES = {
    "four moves": smooth,
    "bytes": lambda shape: {"moves": 8, "cost": (9 * smooth(shape)["cost"]).astype(np.uint8)},
    "mean": lambda shape: {"moves": 8, "corners": "ignore", "charge": "mean", **costs(shape)},
    "cut": lambda shape: {"moves": 8, "corners": "cut", **smooth(shape)},
    "spacing": lambda shape: {"moves": 8, "spacing": (2, 3)},
    "sixteen": lambda shape: {"moves": 16, **smooth(shape)},
    "sixteen mean": lambda shape: {"moves": 16, "charge": "mean", **smooth(shape)},
    "hex": lambda shape: {"moves": HEX, "corners": "avoid", **smooth(shape)},
    "knight": lambda shape: {"moves": KNIGHT, **smooth(shape)},
    "long moves": lambda shape: {"moves": [(0, 1), (1, 0), (-6, 0), (1, -5)], **smooth(shape)},
    "exits": lambda shape: {"exits": doors(shape, 4), **smooth(shape)},
    "exits round corners": lambda shape: {
        "moves": 8,
        "corners": "cut",
        "exits": np.asfortranarray(doors(shape, 8)),
        "spacing": 2,
    },
    "move_cost": lambda shape: {"moves": 8, "move_cost": lengths(shape, 8), **smooth(shape)},
    "move_cost by row": lambda shape: {"move_cost": 1 + seeded().random((shape[0], 1, 4))},
    "move_cost by move": lambda shape: {"moves": 8, "move_cost": [1, 2, 3, 4, 5, 6, 7, np.inf]},
    "wrap": lambda shape: {"moves": 8, "wrap": (True, False), **smooth(shape)},
    "links": lambda shape: {"links": portals(shape), **smooth(shape)},
    "patches of 0": lambda shape: {"moves": 8, "cost": smooth(shape)["cost"] // 1.5},
}
THICK_RULES = {
    "six moves": smooth,
    "18 moves": lambda shape: {"moves": 18, "charge": "mean", **smooth(shape)},
    "26 moves": lambda shape: {"moves": 26, "corners": "ignore", **smooth(shape)},
    "move_cost": lambda shape: {"moves": 18, "move_cost": smooth((*shape, 1))["cost"]},
}


def by_sweeps(search, *arguments, **options):
    result, ran = traced(search, *arguments, **options)
    assert ran & SWEEPS and ran <= SWEEPS | {"astar_trial"}
    return result


def assert_fields(grid, roots, **options):
    options.setdefault("initial", [-0.001] * len(roots))  # which no other accelerator takes
    world = World(grid, roots, (), **options)  # it remembers the moves that it has worked out
    for search in explore, flow:
        if search is flow and options.get("open_ends"):
            world = World(grid, (), roots, **options)
        expected = world.search(roots).distance if search is explore else world.distances_to(roots)
        fields = on_each_processor(by_sweeps, search, grid, roots, **options)
        assert np.array_equal(fields[0].distance, fields[-1].distance)
        for field in fields:
            assert_distances(field, world, expected)
            assert np.array_equal(
                (field.source if search is explore else field.goal) >= 0, field.reached
            )
            for cell in list(expected)[:: len(expected) // 10]:
                path = field.path_to(cell) if search is explore else field.path_from(cell)
                root = path[0] if search is explore else path[-1]
                assert_joins(world, path, root, roots, expected[cell])


@by_name("draw_rules", FLAT_RULES)
def test_fields_under_each_rule(draw_rules):
    grid = random_grid(seeded(), FLAT, 0.04)
    grid[:, 28:] = 0  # tiles without walls have loops of their own
    assert_fields(grid, grids.open_cells(grid, 2, seeded()), **draw_rules(FLAT))


@by_name("draw_rules", THICK_RULES)
def test_fields_in_three_dimensions(draw_rules):
    grid = random_grid(seeded(), THICK, 0.03)
    grid[8:] = 0
    assert_fields(grid, grids.open_cells(grid, 2, seeded()), **draw_rules(THICK))


@pytest.mark.parametrize(
    "options",
    [
        {"initial": [-50, 0, -49.5]},
        {"initial": [-1, 1e20, 7]},
        {"max_distance": 66},
        {"blocked": [(5, col) for col in range(33)]},
        {"blocked": [(3, 3), (3, 4), (30, 31)], "open_ends": True},
        {"blocked": [(3, 3), (30, 31)], "open_ends": True, "initial": [90, -1, 2]},
    ],
    ids=lambda options: " ".join(options),
)
def test_fields_with_query_options(options):
    roots = [(3, 3), (3, 4), (30, 31)]
    assert_fields(grids.open_grid(*FLAT), roots, moves=8, **smooth(FLAT), **options)


@pytest.mark.parametrize("initial", [[-30, 0], [-1e290, 1e290], [5, 0]], ids=str)
def test_the_order_rises_from_any_initial_distance(initial):
    grid = grids.open_grid(*FLAT)
    tree = by_sweeps(explore, grid, [(0, 0), (30, 30)], initial=initial, spacing=1)
    order = np.ravel_multi_index(tree.order.T, FLAT)
    places = np.argsort(order)
    assert np.array_equal(order[places], np.arange(grid.size))
    assert (np.diff(tree.distance.flat[order]) >= 0).all()
    assert (places[tree.parent.ravel()] <= places).all()


def test_each_layer_of_a_stack_is_swept_alone():
    shape = (2, *FLAT)
    assert_fields(np.zeros(shape), [(0, 1, 2), (1, 30, 4)], moves=4, **smooth(shape))


def assert_route(grid, start, goals, **options):
    world = World(grid, [start], goals, **options)
    rivals = [solve(grid, start, goal, method="dijkstra", **options) for goal in goals]
    least = min(world.cost_of(path) for path in rivals if path)
    path = by_sweeps(nearest, grid, start, goals, **options)
    assert path[0] == start and set(path) & set(goals) == {path[-1]}
    assert len(set(path)) == len(path)
    assert world.cost_of(path) == close_to(least)
    return least


@pytest.mark.parametrize(
    ("shape", "draw_rules"),
    [((40, 540), rules) for rules in FLAT_RULES.values()]
    + [((12, 530, 17), rules) for rules in THICK_RULES.values()],
    ids=[*FLAT_RULES, *(f"{name} in 3-D" for name in THICK_RULES)],
)
def test_routes_under_each_rule(shape, draw_rules):
    """Its ends are on walls. They are far enough apart for the sweeps without AVX2 too."""
    grid, rules = random_grid(seeded(), shape, 0.0005), draw_rules(shape)
    start = (5,) * grid.ndim
    goals = [(*start[:-2], shape[-2] - 3 - i, shape[-1] - 2) for i in range(5)]
    grid[tuple(np.transpose([start, *goals]))] = 1
    rules["cost"] = np.where(grid, np.nan, rules.get("cost", smooth(shape)["cost"]))
    for count in 1, 5:
        assert_route(grid, start, goals[:count], open_ends=True, **rules)


def test_a_route_is_found_at_exactly_max_distance_and_not_below():
    grid, ends = grids.open_grid(90, 500), ((80, 3), (4, 490))
    rules = {"moves": 8, "charge": "mean", **costs(grid.shape)}
    least = assert_route(grid, ends[0], ends[1:], **rules)
    assert by_sweeps(solve, grid, *ends, max_distance=least, **rules)
    assert by_sweeps(solve, grid, *ends, max_distance=least - 1e-6, **rules) is None


def test_a_route_leaves_a_window_that_is_too_small():
    grid = grids.open_grid(1500, 900)
    grid[:200, 300] = 1
    assert_route(grid, (10, 20), [(10, 540)], moves=8, corners="ignore", spacing=(2, 3))


def test_a_route_crosses_cells_of_cost_0_in_the_fewest_steps():
    cost = np.zeros((60, 600))
    cost[:, :5] = cost[:, -5:] = 1
    path = by_sweeps(solve, grids.open_grid(60, 600), (30, 0), (30, 599), cost=cost)
    assert path == [(30, col) for col in range(600)]


@pytest.mark.parametrize(
    ("shape", "rules"),
    [
        ((450, 460), {"moves": 8}),
        ((450, 460), {"moves": 16, "wrap": True}),
        ((55, 60, 62), {"moves": 26, "corners": "ignore"}),
    ],
    ids=str,
)
def test_threads_change_nothing(shape, rules):
    """Whole costs make many ties, and some are 0."""
    grid, cost = random_grid(seeded(), shape, 0.01), smooth(shape)["cost"] // 1.1
    sources = grids.open_cells(grid, 3, seeded())
    alone, *teams = (
        by_sweeps(explore, grid, sources, cost=cost, workers=workers, **rules)
        for workers in (1, 2, 3)
    )
    for tree in teams:
        assert np.array_equal(tree.distance, alone.distance)
        assert np.array_equal(tree.parent, alone.parent)


MAZE = generate(201, 201, seed=0, loops=0.1)


@pytest.mark.parametrize(
    ("grid", "options"),
    [
        (MAZE, {"spacing": (1, 2)}),
        (0 * MAZE, {"cost": np.where(MAZE, 1000, 1.5), "charge": "mean"}),
    ],
    ids=["of walls", "of costs"],
)
def test_a_maze_is_handed_to_delta_stepping(grid, options):
    kernels = {"sweeps_trial", "delta_stepping"}
    assert traced(explore, grid, (1, 1), **options)[1] == kernels
    assert traced(solve, grid, (1, 1), (199, 199), **options)[1] == kernels | {"astar_trial"}


def test_a_maze_is_swept_where_delta_stepping_cannot_serve():
    assert_fields(MAZE[:41, :41], [(1, 1)])


@pytest.mark.parametrize("count", [1, 5])
def test_delta_stepping_joins_ends_on_walls(count):
    """Even by a single move, which is so expensive that A* gives up before it tries that."""
    grid, lengths = grids.open_grid(30, 30), np.ones((30, 30, 4))
    start, goals = (9, 9), [(9, 10 + i) for i in range(count)]
    grid[8:11, 10:20] = grid[start] = 1
    lengths[start][0] = 1000
    path, ran = traced(
        nearest,
        grid,
        start,
        goals,
        move_cost=lengths,
        cost=np.where(grid, np.nan, 2),
        open_ends=True,
    )
    assert (path, ran) == ([start, goals[0]], {"astar_trial", "delta_stepping"})
