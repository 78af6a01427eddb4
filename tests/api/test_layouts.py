"""Arrays that are read in place give the answers of their plain copies."""

import numpy as np
import pytest

import fastmaze
from fastmaze import CellError, Maze, MazeError
from tests.support.cases import pick, random_grid
from tests.support.checks import close_to
from tests.support.grids import open_cells

pytestmark = pytest.mark.usefixtures("processor")
SHAPES = [(15, 27), (83, 131), (300, 17), (260, 290), (18, 21, 35), (3, 70, 66)]
RULES = [{}, {"moves": 8}, {"moves": 8, "diagonal_cost": 1}, {"wrap": True}]


def layouts(array):
    spread = np.repeat(array, 2, axis=-1)
    return [array, np.asfortranarray(array), spread[..., ::2], array[::-1].copy()[::-1]]


def answers(grid, start, goal, **options):
    return (
        fastmaze.solve(grid, start, goal, **options),
        fastmaze.distance_many(grid, [start, goal], goal, **options).tolist(),
        fastmaze.flow(grid, goal, **options).distance.tobytes(),
        fastmaze.explore(grid, start, max_distance=9, **options).distance.tobytes(),
    )


@pytest.mark.parametrize("shape", SHAPES)
def test_grids_and_masks_of_blocked_cells(shape):
    rng = np.random.default_rng(0)
    for rules in RULES:
        grid, mask = random_grid(rng, shape, 0.15), rng.random(shape) < 0.05
        ends = open_cells(grid | mask, 2, rng)
        expected = answers(grid | mask, *ends, **rules)
        for dtype in np.uint8, np.int16, np.float32, np.int64:
            fortran = np.asfortranarray((grid | mask) * 7, dtype)
            assert fastmaze.solve(fortran, *ends, **rules) == expected[0]
        for blocked in layouts(mask):
            assert answers(pick(rng, *layouts(grid)), *ends, blocked=blocked, **rules) == expected
        assert Maze(grid, **rules).solve(*ends, blocked=mask) == expected[0]


def test_an_end_in_a_mask_of_blocked_cells():
    with pytest.raises(CellError, match="is in blocked"):
        fastmaze.solve([[0, 0]], (0, 0), (0, 1), blocked=np.array([[False, True]]))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("dtype", [np.uint8, np.float32, np.float64])
def test_costs_in_fortran_order(shape, dtype):
    rng = np.random.default_rng(1)
    grid, cost = random_grid(rng, shape, 0.1), rng.uniform(1, 9, shape).astype(dtype)
    if dtype == np.float64:
        cost[rng.random(shape) < 0.05], cost[grid != 0] = np.inf, np.nan
    start, goal = open_cells(grid | np.isinf(cost), 2, rng)
    near, fortran = tuple(np.maximum(np.array(start) - 2, 0)), np.asfortranarray(cost)
    for walls, rules in (grid, {}), (np.asfortranarray(grid), {"moves": 8}):
        assert answers(walls, start, goal, cost=fortran, **rules) == answers(
            grid, start, goal, cost=cost, **rules
        )
        assert fastmaze.distance(walls, start, near, cost=fortran, open_ends=True) == close_to(
            fastmaze.distance(grid, start, near, cost=cost, open_ends=True)
        )
    assert np.array_equal(
        *(fastmaze.geodesic(grid, start, cost=each).distance for each in (cost, fortran))
    )


def test_a_bad_cost_in_fortran_order_is_named_by_its_cell():
    cost = np.ones((3, 4), order="F")
    cost[1, 3] = -1
    with pytest.raises(MazeError, match=r"cost at \(1, 3\) is -1"):
        fastmaze.solve(np.zeros((3, 4)), (0, 0), (0, 1), cost=cost)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("share", [0, 0.0002, 0.01])
def test_a_mask_of_goals(shape, share):
    rng = np.random.default_rng(2)
    grid = random_grid(rng, shape, 0.2)
    mask = (rng.random(shape) < share) & (grid == 0)
    for rules in [*RULES, {"moves": 4}, {"max_distance": 20}, {"cost": rng.uniform(1, 9, shape)}]:
        for start in open_cells(grid, 4, rng):
            expected = fastmaze.nearest(grid, start, np.argwhere(mask), **rules)
            path = fastmaze.nearest(grid, start, pick(rng, *layouts(mask)), **rules)
            if "cost" in rules or rules == {"moves": 8}:  # any of the cheapest will do
                assert (path is None) == (expected is None)
                if path:
                    ends = [(start, each[-1]) for each in (path, expected)]
                    found, least = (fastmaze.distance(grid, *pair, **rules) for pair in ends)
                    assert mask[path[-1]] and found == close_to(least)
            else:
                assert path == expected


@pytest.mark.parametrize("blocked", [None, [(0, 1)], np.array([[False, True, False]])])
def test_a_mask_of_goals_must_hold_only_open_cells(blocked):
    grid = [[0, blocked is None, 0]]
    with pytest.raises(CellError, match=r"goals\[0\]=\(0, 1\)"):
        fastmaze.nearest(grid, (0, 0), np.array([[False, True, True]]), blocked=blocked)


@pytest.mark.parametrize("search", [fastmaze.explore, fastmaze.flow])
@pytest.mark.parametrize("rules", [{}, {"moves": 8}])
def test_distance_at_reads_the_window_alone(search, rules):
    field = search(np.zeros((300, 300)), (150, 150), max_distance=5, **rules)
    cells = [(150, 153), (0, 0), (150, 156), (150, 150)]
    found = field.distance_at(cells)
    assert "distance" not in vars(field)
    assert found.dtype == field.distance.dtype and found[0] == 3
    assert found.tolist() == [field.distance[cell] for cell in cells]
    assert field.distance_at((150, 151)).tolist() == [1] and field.distance_at([]).shape == (0,)
    with pytest.raises(CellError, match="outside"):
        field.distance_at([(0, 300)])
