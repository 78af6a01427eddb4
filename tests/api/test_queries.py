"""Query options, collections of cells and results, on cases small enough to check by eye."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

from fastmaze import CellError, Maze, MazeError, components, distance, explore, flow, nearest, solve
from tests.support import grids


def test_open_ends_opens_a_goal_on_a_wall_for_one_call():
    grid = np.array([[0, 0, 1]], np.uint8)
    with pytest.raises(CellError, match="open_ends=True"):
        solve(grid, (0, 0), (0, 2))
    assert solve(grid, (0, 0), (0, 2), open_ends=True) == [(0, 0), (0, 1), (0, 2)]
    assert grid.tolist() == [[0, 0, 1]]


def test_partial_stops_at_the_closest_cell():
    assert solve([[0, 0, 1, 0]], (0, 0), (0, 3)) is None
    assert solve([[0, 0, 1, 0]], (0, 0), (0, 3), partial=True) == [(0, 0), (0, 1)]


def test_max_distance_zero_means_zero():
    assert solve([[0, 0]], (0, 0), (0, 1), max_distance=0) is None
    assert solve([[0, 0]], (0, 0), (0, 0), max_distance=0) == [(0, 0)]


def test_a_flow_has_no_path_from_just_outside_its_reach():
    assert flow(np.zeros((3, 3)), (1, 1), max_distance=0).path_from((0, 0)) is None


def test_two_sources():
    assert explore([[0] * 6], [(0, 0), (0, 5)]).distance.tolist() == [[0, 1, 2, 2, 1, 0]]


@pytest.mark.parametrize("search", [explore, flow])
def test_every_second_cell_a_source(search):
    sources = np.indices((900, 900)).sum(axis=0) % 2 == 0
    assert np.array_equal(search(grids.open_grid(900, 900), sources).distance, ~sources)


def test_a_flow_survives_a_frontier_of_65536_cells():
    grid = grids.h_tree(1023)
    field = flow(grid, (511, 511)).distance
    assert np.count_nonzero(field == field.max()) == 65536
    assert np.array_equal(field, explore(grid, (511, 511)).distance)


def test_short_routes_on_a_large_grid_may_take_long_detours():
    grid = grids.random_grid(700, 700, 0.36)
    rng = np.random.default_rng(0)
    for row, col in rng.integers(690, size=(150, 2)).tolist():
        ends = (row, col), (row + 3, col + 5)
        expected = solve(grid, *ends, open_ends=True, method="bfs")
        assert solve(grid, *ends, open_ends=True) == expected
        assert nearest(grid, ends[0], [ends[1]] * 2, open_ends=True) == expected


CELLS = [(0, 1), (2, 0)]
MASK = np.array([[0, 1, 0], [0, 0, 0], [1, 0, 0]], bool)


@pytest.mark.parametrize(
    "make",
    [
        *(list, tuple, set, iter, np.array, dict.fromkeys),
        lambda cells: np.array(cells, ">u2"),
        lambda cells: list(np.array(cells)),
        *(lambda _: MASK, lambda _: MASK.tolist(), lambda _: np.asfortranarray(MASK)),
    ],
)
def test_forms_of_cells(make):
    assert np.array_equal(flow(np.zeros((3, 3)), make(CELLS)).distance == 0, MASK)
    assert np.array_equal(components(np.zeros((3, 3)), blocked=make(CELLS)).labels == 0, MASK)


@pytest.mark.parametrize("nothing", [[], (), set(), np.empty((0, 2), int), np.zeros((1, 2), bool)])
def test_no_cells_at_all(nothing):
    assert nearest([[0, 0]], (0, 0), nothing) is None
    assert explore([[0, 0]], nothing, max_distance=1).order.shape == (0, 2)
    assert flow([[0, 0]], nothing).next_step((0, 0)) is None
    if not isinstance(nothing, set):
        assert flow([[0, 0]], (0, 0)).next_steps(nothing).shape == (0, 2)
    assert distance([[0, 0]], (0, 0), (0, 1), blocked=nothing) == 1


@pytest.mark.parametrize(
    ("goals", "error", "message"),
    [
        (np.nonzero(MASK), TypeError, "np.argwhere"),
        (MASK[:2], MazeError, r"mask of shape \(2, 3\)"),
        (MASK.astype(int), TypeError, "a mask must be bool"),
        ([(0, 0), (0, -1)], CellError, r"goals\[1\]=\(0, -1\) is outside"),
        ([(0, 0), (2**70, 0)], CellError, r"goals\[1\]"),
        (np.array([[2**32, 0]]), CellError, r"goals\[0\]"),
        ([(0, 0), (1, 1)], CellError, r"goals\[1\]=\(1, 1\) is on a wall"),
        ([(0, 0), (2, 2)], CellError, r"goals\[1\]=\(2, 2\) is in blocked"),
        ([(0, 0), (0,)], TypeError, r"goals\[1\] must be a pair"),
        ([(0.5, 0)], TypeError, r"goals\[0\] must be a pair"),
        ({0, 1}, TypeError, "pair"),
        (None, TypeError, "goals must be"),
        ("ab", TypeError, "goals must be"),
    ],
)
def test_bad_cells(goals, error, message):
    with pytest.raises(error, match=message):
        flow([[0, 0, 0], [0, 1, 0], [0, 0, 0]], goals, blocked=(2, 2))


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"max_distance": -1}, MazeError),
        ({"max_distance": np.nan}, MazeError),
        ({"max_distance": "3"}, TypeError),
        ({"open_ends": "no"}, TypeError),
        ({"partial": None}, TypeError),
        ({"diagonal": True}, TypeError),
        *(({"turn_cost": value}, MazeError) for value in (-1, np.nan, np.inf)),
        ({"turn_cost": "1"}, TypeError),
        ({"turn_cost": 1, "partial": True}, MazeError),
        ({"heading": (0, 1)}, MazeError),
        ({"heading": (0, 0), "turn_cost": 1}, MazeError),
        ({"heading": (0.5, 1), "turn_cost": 1}, TypeError),
        ({"heading": "up", "turn_cost": 1}, TypeError),
        ({"initial": [0]}, TypeError),
    ],
)
def test_bad_options_are_named(options, error):
    with pytest.raises(error, match=next(iter(options))):
        solve(np.zeros((1, 1), np.uint8), (0, 0), (0, 0), **options)


def test_components_refuses_options_that_cannot_apply():
    with pytest.raises(TypeError, match="max_distance"):
        components([[0]], max_distance=3)


@pytest.mark.usefixtures("processor")
@pytest.mark.parametrize("cols", [1, 7, 63, 64, 65, 128, 200])
@pytest.mark.parametrize("walls", [0.05, 0.42, 0.6])
def test_components_match_scipy(cols, walls):
    ndimage = pytest.importorskip("scipy.ndimage")
    grid = grids.random_grid(90, cols, walls)
    assert np.array_equal(components(grid).labels, ndimage.label(grid == 0)[0])


def test_results_are_snapshots_with_short_reprs():
    grid = np.zeros((1, 4), np.uint8)
    tree, field, regions, maze = (
        explore(grid, (0, 0)),
        flow(grid, (0, 3)),
        components(grid),
        Maze(grid),
    )
    grid[:] = 1
    assert tree.path_to((0, 3)) == field.path_from((0, 0)) == maze.solve((0, 0), (0, 3))
    assert pickle.loads(pickle.dumps(regions)).sizes.tolist() == [0, 4]
    assert [repr(tree), repr(field), repr(regions), repr(maze)] == [
        "<Exploration of a 1x4 grid: 4 cells reached>",
        "<Flow of a 1x4 grid: 4 cells reached>",
        "<Components of a 1x4 grid: 1 region>",
        "<Maze of 1x4 cells>",
    ]
    with pytest.raises(ValueError, match="read-only"):
        field.distance[0, 0] = 9


def test_masked_entries_of_a_mask_are_blocked():
    blocked = np.ma.masked_array([[False, False, True, False]], [[0, 1, 0, 0]])
    assert components([[0] * 4], blocked=blocked).labels.tolist() == [[1, 0, 0, 2]]
    assert solve([[0] * 4], (0, 0), (0, 1), blocked=blocked, partial=True) == [(0, 0)]
    assert Maze([[0] * 4]).explore((0, 0), blocked=blocked).order.tolist() == [[0, 0]]


def test_blocked_lasts_for_one_query():
    maze = Maze(grids.open_grid(3, 3))
    first = maze.solve((0, 0), (0, 2))
    assert maze.solve((0, 0), (0, 2), blocked=(0, 1)) != first
    assert maze.solve((0, 0), (0, 2)) == first


@pytest.mark.parametrize("workers", [1, 3, -1])
def test_batches_keep_their_order(workers):
    grid = grids.random_grid(120, 120, 0.35)
    maze, cells = Maze(grid), grids.open_cells(grid, 1200, np.random.default_rng(0))
    assert maze.solve_many(cells, cells[0], workers=workers) == [
        solve(grid, cell, cells[0]) for cell in cells
    ]
    assert maze.solve_many(cells[0], [], workers=workers) == []


AFTER_THE_MAIN_THREAD = """
import threading, fastmaze

def work():
    threading.main_thread().join()
    print(fastmaze.Maze([[0] * 5]).distance_many([(0, 0)] * 5000, (0, 4), workers=2).sum())

threading.Thread(target=work).start()
"""


def test_workers_in_a_thread_that_outlives_the_main_one():
    command = [sys.executable, "-c", AFTER_THE_MAIN_THREAD]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.stdout.strip(), done.stderr) == ("20000", "")


def test_bad_batches():
    maze = Maze([[0, 0, 1]])
    with pytest.raises(CellError, match=r"goals\[1\]=\(0, 2\) is on a wall"):
        maze.solve_many((0, 0), [(0, 1), (0, 2)])
    with pytest.raises(MazeError, match="starts has 2 cells and goals has 3"):
        maze.distance_many([(0, 0)] * 2, [(0, 1)] * 3)
    with pytest.raises(MazeError, match="workers=0"):
        maze.solve_many((0, 0), (0, 1), workers=0)
    with pytest.raises(MazeError, match="turn_cost"):
        maze.solve_many((0, 0), (0, 1), turn_cost=1, partial=True)
