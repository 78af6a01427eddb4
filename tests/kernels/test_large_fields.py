"""Whole fields on large grids satisfy the Bellman equations, and their trees account for them."""

import numpy as np
import pytest

from fastmaze import explore, flow
from tests.support import grids
from tests.support.landscapes import COSTS, PLANS, by_name, seeded
from tests.support.reference import World

pytestmark = pytest.mark.many_cases


def shifted(world, array, offset, outside):
    """For each cell, the value of `array` that is `offset` away."""
    result = np.roll(array, np.negative(offset), range(array.ndim))
    for axis, along in enumerate(offset):
        if along and not world.wrap[axis]:
            result.swapaxes(0, axis)[slice(-along, None) if along > 0 else slice(-along)] = outside
    return result


def prices(world, number):
    """What one move costs from each cell; inf where it is forbidden."""
    move = world.moves[number]
    allowed = world.open & world.exits[..., number] & shifted(world, world.open, move.offset, False)
    ways = [
        np.all([allowed, *(shifted(world, world.open, at, False) for at in way[1:-1])], axis=0)
        for way in move.ways
    ]
    if ways:  # no test here has both `exits` and diagonals
        allowed = np.all(ways, axis=0) if move.needs is all else np.any(ways, axis=0)
    total = sum(shifted(world, world.cost, at, 0) for at in move.charged)
    return np.where(allowed, move.length * total / len(move.charged), np.inf)


def assert_optimal(world, roots, field, link, root, outward):
    """No move improves on a cell's distance, and its `link` toward its `root` attains it."""
    distance = np.where(field.reached, field.distance, np.inf)
    index = np.arange(distance.size).reshape(world.shape)
    best = np.full(world.shape, np.inf)
    for cell, given in world.head_starts(roots).items():
        best[cell] = given
    linked = np.where(link == index, best, np.inf)
    for number, move in enumerate(world.moves):
        toward_root, price = move.offset, prices(world, number)
        if outward:
            toward_root = np.negative(move.offset)
            price = shifted(world, price, toward_root, np.inf)
        total = shifted(world, distance, toward_root, np.inf) + price
        best = np.minimum(best, total)
        linked = np.where(link == shifted(world, index, toward_root, -2), total, linked)
    reached = np.isfinite(best) & (best <= world.limit)
    assert np.array_equal(field.reached, reached) and reached.sum() > 1000
    for expected in best, linked:
        assert np.allclose(distance[reached], expected[reached], rtol=1e-11, atol=0)
    # Over cost 0 a cycle would satisfy the equations, so follow the links to their ends.
    ends = np.where(reached, link, index).ravel()
    for _ in range(distance.size.bit_length()):
        ends = ends[ends]
    assert np.array_equal(root, np.where(reached, ends.reshape(world.shape), -1))
    assert np.array_equal(link.flat[root[reached]], root[reached])


def assert_fields(grid, **options):
    world, roots = World(grid, **options), grids.open_cells(grid, 3, seeded())
    tree = explore(grid, roots, **options)
    assert_optimal(world, roots, tree, tree.parent, tree.source, outward=True)
    visited = np.ravel_multi_index(tree.order.T, grid.shape)
    assert np.array_equal(np.sort(visited), np.flatnonzero(tree.reached))
    assert (np.diff(tree.distance.flat[visited]) >= 0).all()

    field = flow(grid, roots, **options)
    steps = field.next_steps(np.argwhere(np.ones(grid.shape)))
    following = np.ravel_multi_index(steps.T, grid.shape).reshape(grid.shape)
    assert_optimal(world, roots, field, following, field.goal, outward=False)


@by_name("cost", COSTS)
@pytest.mark.parametrize(
    "rules", [{}, {"moves": 8, "corners": "ignore", "charge": "mean"}], ids=str
)
def test_costs(cost, rules):
    grid = grids.random_grid(260, 300, 0.1)
    assert_fields(grid, cost=cost(grid.shape), **rules)


@pytest.mark.parametrize(
    "options",
    [
        {"moves": 8},
        {"moves": 8, "corners": "cut", "wrap": True},
        {"moves": 16, "charge": "mean", "spacing": (30, 20)},
        {"moves": [(0, 1), (2, -1), (-1, 0)]},
        {"exits": seeded().random((260, 300, 4)) > 0.15},
        {"initial": [0, 150.5, 1e6]},
        {"moves": 8, "max_distance": 200.5},
    ],
    ids=lambda options: " ".join(options),
)
def test_rules_over_costs(options):
    grid = grids.random_grid(260, 300, 0.2)
    assert_fields(grid, cost=COSTS["float32"](grid.shape), **options)


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("halls in a maze", {}),
        ("sealed rooms", {"moves": 8}),
        ("dense walls", {"cost": COSTS["cheap roads"]((600, 530))}),
    ],
)
def test_the_largest_plans(name, rules):
    assert_fields(PLANS[name](), **rules)


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"moves": 18, "spacing": (2.5, 1, 1), "wrap": (True, False, False)},
        {"moves": 26, "corners": "ignore", "cost": COSTS["float32"]((40, 42, 42))},
    ],
    ids=lambda rules: " ".join(rules),
)
def test_three_dimensions(rules):
    assert_fields(grids.random_volume(42, 0.2)[:40], **rules)


@pytest.mark.parametrize("rules", [{}, {"moves": 8}, {"wrap": True}], ids=str)
def test_no_route_for_a_cell_far_beyond_max_distance(rules):
    grid, centre, far = np.zeros((100, 100), np.uint8), (20, 20), (70, 70)
    assert explore(grid, centre, max_distance=3, **rules).path_to(far) is None
    assert explore(grid, centre, until=(20, 21), **rules).path_to(far) is None
    field = flow(grid, centre, max_distance=3, **rules)
    assert field.path_from(far) is None
    assert field.next_step(far) is None
