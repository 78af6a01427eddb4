"""The bitboard for grids of up to 32x32, against the textbook search."""

import numpy as np
import pytest

import fastmaze
from tests.support import grids
from tests.support.checks import assert_distances
from tests.support.kernels import on_each_processor, running, traced
from tests.support.reference import World

pytestmark = pytest.mark.many_cases

SIDES = 1, 2, 7, 15, 16, 17, 31, 32
FORMS = [
    lambda grid: grid,
    lambda grid: 256 * grid.astype(np.int64),
    np.asfortranarray,
    lambda grid: grid[::-1].copy()[::-1],
    lambda grid: np.pad(grid, 3)[3:-3, 3:-3],
]


def assert_as_textbook(grid, start, goals, **options):
    world = World(grid, [start], goals[:1], **options)
    tree = world.search([start], goals[:1])
    path = tree.path_to(goals[0]) if goals[0] in tree.distance else None
    for found in on_each_processor(fastmaze.solve, grid, start, goals[0], **options):
        assert found == path
    assert fastmaze.distance(grid, start, goals[0], **options) == (path and len(path) - 1)
    world = World(grid, goals=goals, **options)
    expected = world.distances_to(goals)
    for field, ran in on_each_processor(traced, fastmaze.flow, grid, goals, **options):
        assert ran == {"small_bitboard"}
        assert_distances(field, world, expected)


@pytest.mark.parametrize("rows", SIDES)
def test_every_shape_and_layout(rows):
    rng = np.random.default_rng(rows)
    for cols in SIDES:
        for form in rng.choice(FORMS, 2, replace=False):
            grid = (rng.random((rows, cols)) < rng.choice([0, 0.2, 0.35])).astype(np.uint8)
            cells = [tuple(cell) for cell in rng.integers(grid.shape, size=(9, 2)).tolist()]
            ends = cells[: rng.integers(2, 6)]
            if rng.random() < 0.3:
                options = {"open_ends": True, "blocked": cells[1:]}
            else:
                options = {"max_distance": int(rng.integers(30))} if rng.random() < 0.3 else {}
                grid[tuple(np.transpose(ends))] = 0
            assert_as_textbook(form(grid), ends[0], ends[1:], **options)


def test_a_route_of_more_than_512_steps():
    grid = np.zeros((32, 32), np.uint8)
    grid[1::4, :-1] = grid[3::4, 1:] = 1
    assert fastmaze.distance(grid, (0, 0), (31, 0)) > 512
    assert_as_textbook(grid, (0, 0), [(31, 0)])
    assert_as_textbook(grid.T, (0, 31), [(0, 0)])


def test_a_small_window_that_proves_too_small():
    grid = grids.open_grid(200, 200)
    grid[100, 60:130] = 1
    expected = World(grid).search([(99, 100)], [(101, 100)]).path_to((101, 100))
    with running("small_bitboard", "bitboard"):
        assert fastmaze.solve(grid, (99, 100), (101, 100)) == expected


@pytest.mark.parametrize("shape", [(33, 32), (32, 33)])
def test_a_larger_grid_goes_to_another_kernel(shape):
    assert "small_bitboard" not in traced(fastmaze.flow, grids.open_grid(*shape), (0, 0))[1]
