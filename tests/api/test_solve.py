"""Four-move `solve` returns the textbook path, cell for cell, from every kernel."""

import itertools

import numpy as np
import pytest

from fastmaze import Maze, explore, solve, solve_array
from tests.support import grids
from tests.support.datasets import MAP_NAMES, classic_maze, moving_ai
from tests.support.kernels import on_each_processor, running
from tests.support.textbook import textbook_bfs

pytestmark = pytest.mark.many_cases

AROUND_VECTOR_WIDTHS = [1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65]


def assert_as_bfs(grid, start, goal, **options):
    plain = on_each_processor(solve, grid, start, goal, method="bfs", **options)
    for path in plain + on_each_processor(solve, grid, start, goal, **options):
        assert path == plain[0]
    return plain[0]


def assert_textbook(grid, start, goal):
    expected = textbook_bfs(grid.tolist(), start, goal)
    assert assert_as_bfs(grid, start, goal) == expected
    return expected


@pytest.mark.parametrize("walls", [0, 0.1, 0.3, 0.42])
def test_random_grids_of_every_awkward_size(walls):
    rng = np.random.default_rng(1)
    for shape in itertools.product(AROUND_VECTOR_WIDTHS, repeat=2):
        grid = grids.random_grid(*shape, walls, rng) * rng.integers(1, 256, shape, np.uint8)
        grid[-1, -1] = 0
        for _ in range(2):
            assert_textbook(grid, *grids.open_cells(grid, 2, rng))


def test_every_pair_of_cells_on_one_grid():
    grid = grids.random_grid(10, 11, 0.25, seed=3)
    cells = [tuple(cell) for cell in np.argwhere(grid == 0).tolist()]
    for start, goal in itertools.product(cells, repeat=2):
        assert_textbook(grid, start, goal)


@pytest.mark.parametrize(
    "grid",
    [grids.corridor_maze(101, 131), grids.spiral(75), grids.comb(70, 90), grids.h_tree(127)],
    ids=["corridors", "spiral", "comb", "h-tree"],
)
def test_mazes(grid):
    rng = np.random.default_rng(2)
    for _ in range(15):
        assert assert_textbook(grid, *grids.open_cells(grid, 2, rng))


@pytest.mark.parametrize("shape", [(1, 5000), (5000, 1), (2, 3000), (3000, 5), (260, 270)])
def test_corner_to_corner_and_back(shape):
    corner = (shape[0] - 1, shape[1] - 1)
    for ends in ((0, 0), corner), (corner, (0, 0)):
        path = assert_textbook(grids.open_grid(*shape), *ends)
        assert len(path) == sum(shape) - 1


def test_a_sealed_end_has_no_route():
    grid = grids.open_grid(40, 50)
    grid[19:22, 29:32] = 1
    grid[20, 30] = 0
    assert assert_textbook(grid, (0, 0), (20, 30)) is None
    assert assert_textbook(grid, (20, 30), (0, 0)) is None


@pytest.mark.parametrize("grid", [grids.spiral(9), grids.spiral(9)[None]], ids=["2-D", "3-D"])
def test_solve_array_returns_a_new_writeable_array(grid):
    start, goal = np.argwhere(grid == 0)[[0, -1]]
    maze, expected = Maze(grid), np.array(solve(grid, start, goal))
    for _ in range(2):
        for path in solve_array(grid, start, goal), maze.solve_array(start, goal):
            assert path.dtype == np.int32 and np.array_equal(path, expected)
            path[:] = -1
    assert solve_array(grid, start, start).tolist() == [start.tolist()]
    assert solve_array(grid, start, goal, max_distance=1) is None


def test_the_ring_survives_a_frontier_of_65536_cells():
    with running("bfs"):
        assert assert_textbook(grids.h_tree(1023), (511, 511), (1021, 1021))


def test_the_classic_maze(data):
    assert len(assert_textbook(classic_maze(), (1, 1), (13, 25))) == 47


@pytest.mark.parametrize("name", MAP_NAMES)
def test_moving_ai_maps(name):
    grid, queries = moving_ai(name, 30)
    assert_textbook(grid, *queries[5][:2])
    for start, goal, _ in queries:
        assert_as_bfs(grid, start, goal)


def test_pockets_around_the_start_on_a_large_grid():
    grid = grids.random_grid(300, 300, 0.43)
    grid[100:171:70, 100:171] = grid[100:171, 100:171:70] = 1
    rng = np.random.default_rng(0)
    for start in grids.open_cells(grid, 400, rng):
        nearby = tuple(explore(grid, start, max_distance=40).order[-1].tolist())
        for goal in start, nearby, *grids.open_cells(grid, 1, rng):
            assert_as_bfs(grid, start, goal)


@pytest.mark.parametrize("walls", [0, 0.05, 0.2])
def test_levels_of_tens_of_thousands_of_tiles(walls):
    grid, corners = (
        grids.random_grid(1500, 1500, walls),
        [(3, 3), (1490, 1490), (3, 1490), (1490, 3)],
    )
    for ends in corners[:2], corners[1::-1], corners[2:], corners[:1:-1]:
        with running("bitboard"):
            assert assert_as_bfs(grid, *ends, open_ends=True)
