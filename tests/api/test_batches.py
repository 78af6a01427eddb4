"""`distance_matrix` and `distance_many` against single routes, and the batches as functions."""

import sys
import threading

import numpy as np
import pytest

import fastmaze
from fastmaze import CellError, Maze, MazeError, distance_many, distance_matrix, solve_many
from tests.support.cases import (
    pick,
    random_cases,
    random_cell,
    random_grid,
    random_query,
    random_rules,
    random_turns,
)
from tests.support.kernels import traced
from tests.support.signals import interrupt, needs_timers


def one_by_one(distance, starts, goals, **options):
    """`distance` is checked against the reference elsewhere, and opens only its own two ends."""
    found = [[distance(start, goal, **options) for goal in goals] for start in starts]
    return np.nan_to_num(np.array(found, float), nan=np.inf)


def assert_same(found, expected, context=""):
    if found.dtype == np.int32:
        found = np.where(found == -1, np.inf, found)
    np.testing.assert_allclose(found, expected, rtol=1e-9, err_msg=str(context))


def check_every_shape(maze, ends, **options):
    expected = one_by_one(maze.distance, ends, ends, **options)
    assert_same(maze.distance_matrix(ends, **options), expected, options)
    assert_same(maze.distance_matrix(ends[:2], ends, **options), expected[:2], options)
    assert_same(maze.distance_matrix(ends, ends[:2], **options), expected[:, :2], options)
    # A row and a column, shuffled together.
    pairs = [(1, i) for i in range(len(ends))] + [(i, 2) for i in range(len(ends))]
    rows, cols = np.random.default_rng(0).permutation(pairs).T
    found = maze.distance_many(np.array(ends)[rows], np.array(ends)[cols], **options)
    assert_same(found, expected[rows, cols], options)
    assert_same(maze.distance_many(ends, ends[0], **options), expected[:, 0], options)


@pytest.mark.parametrize("ndim", [2, 3])
@pytest.mark.many_cases
def test_small_grids_under_every_rule(ndim, count=80, seed=0):
    for case in random_cases(ndim, count, seed):
        maze = Maze(case.grid, **case.rules)
        check_every_shape(maze, case.ends * 3, **case.query, **case.turns)


@pytest.mark.parametrize("shape", [(70, 90), (2, 50, 60)])
@pytest.mark.many_cases
def test_points_close_together_under_every_rule(shape, count=10, seed=0):
    """The range has to grow, and a window has to hold the neighbours of an opened end."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        grid, rules = random_grid(rng, shape, pick(rng, 0.1, 0.3, 0.4)), random_rules(rng, shape)
        corner, box = random_cell(rng, shape), np.minimum(shape, 7)
        ends = [tuple(np.add(corner, random_cell(rng, box)) % shape) for _ in range(11)]
        options = random_query(rng, shape)
        if "links" not in rules and rng.random() < 0.3:
            options |= random_turns(rng, len(shape))
        ends.append(random_cell(rng, shape))
        check_every_shape(Maze(grid, **rules), ends, open_ends=True, **options)


def test_no_route_passes_through_a_third_end():
    ends = [(0, 0), (0, 1), (0, 2), (0, 3)] * 10
    found = distance_matrix([[1, 0, 1, 1]], ends, open_ends=True)
    assert found[:4, :4].tolist() == [[0, 1, 2, -1], [1, 0, 1, -1], [2, 1, 0, 1], [-1, -1, 1, 0]]


def test_an_opened_goal_lets_no_diagonal_pass_its_corner():
    exits = np.ones((2, 2, 8), bool)
    exits[0, 0, 0] = exits[1, 0, 7] = False  # so the way is round the other side
    found = distance_matrix(
        [[0, 1], [0, 0]], (0, 0), [(0, 1)] * 20, moves=8, exits=exits, open_ends=True
    )
    assert found == pytest.approx(3)


@pytest.mark.parametrize(
    ("options", "kernels"),
    [
        ({"cost": np.arange(1, 1601).reshape(40, 40)}, {"sweeps_trial"}),
        ({"turn_cost": 1, "heading": (1, 0)}, {"dijkstra"}),
    ],
)
def test_ends_that_repeat_need_no_search_of_their_own(options, kernels):
    grid = np.zeros((40, 40), np.uint8)
    grid[30:, ::2] = 1
    many = [(35, col) for col in range(20, 40)]
    for ends in ((0, 0), many), (many, (0, 0)):
        assert traced(distance_many, grid, *ends, open_ends=True, **options)[1] == kernels


def test_points_close_together_do_not_touch_the_rest_of_the_map():
    grid = np.broadcast_to(np.uint8(0), (40_000, 40_000))
    ends = np.argwhere(np.ones((6, 6))) + 20_000
    expected = np.abs(ends[:, None] - ends).sum(axis=2)
    found, kernels = traced(distance_matrix, grid, ends)
    assert "branchless_bfs" in kernels  # which serves only a field with a range
    assert (found == expected).all()


@pytest.mark.parametrize("workers", [2, 5, -1])
def test_workers_give_the_same_answers(workers):
    rng = np.random.default_rng(0)
    grid = random_grid(rng, (40, 50), 0.3)
    ends = rng.permutation(np.argwhere(grid == 0))[:150]
    expected = np.array([fastmaze.flow(grid, end).distance[tuple(ends.T)] for end in ends])
    assert (distance_matrix(grid, ends, workers=workers) == expected).all()
    assert (distance_matrix(grid, ends, ends[:70], workers=workers) == expected[:, :70]).all()
    rows, cols = rng.integers(150, size=(2, 3000))
    found = distance_many(grid, ends[rows], ends[cols], workers=workers)
    assert (found == expected[rows, cols]).all()


def test_the_functions_take_the_rules():
    grid, starts, goals = [[0, 0, 0], [0, 1, 0]], [(0, 0), (1, 0)], [(1, 2), (0, 2)]
    rules = {"moves": 8, "corners": "cut", "cost": [[1, 2, 3], [4, 5, 6]]}
    pairs = list(zip(starts, goals, strict=True))
    paths = [fastmaze.solve(grid, *pair, **rules) for pair in pairs]
    assert solve_many(grid, starts, goals, **rules) == paths
    lengths = [fastmaze.distance(grid, *pair, **rules) for pair in pairs]
    assert distance_many(grid, starts, goals, **rules) == pytest.approx(lengths)
    assert distance_matrix(grid, starts, goals, **rules).diagonal() == pytest.approx(lengths)


def test_shapes_and_types():
    grid = [[0, 0]]
    assert distance_matrix(grid, (0, 0), (0, 1)).tolist() == [[1]]
    assert distance_matrix(grid, []).shape == (0, 0)
    assert distance_matrix(grid, (0, 0), [], workers=2).shape == (1, 0)
    assert distance_matrix(grid, [], (0, 0)).shape == (0, 1)
    assert distance_matrix(grid, iter([(0, 0), (0, 1)])).tolist() == [[0, 1], [1, 0]]
    assert distance_matrix(grid, (0, 0)).dtype == np.int32
    assert distance_matrix(grid, (0, 0), turn_cost=0).dtype == np.float64


def test_bad_arguments():
    with pytest.raises(CellError, match=r"goals\[1\]=\(0, 1\) is on a wall"):
        distance_matrix([[0, 1]], (0, 0), [(0, 0), (0, 1)])
    with pytest.raises(MazeError, match="workers=0"):
        distance_matrix([[0]], (0, 0), workers=0)
    with pytest.raises(TypeError, match="progress"):
        distance_matrix([[0]], (0, 0), progress="yes")
    with pytest.raises(TypeError, match="partial"):
        distance_matrix([[0]], (0, 0), partial=True)


def test_a_matrix_too_large_for_memory_raises_before_any_search():
    def attempt():
        with pytest.raises(MemoryError, match="2000000 starts and 2000000 goals needs 14,901"):
            distance_matrix([[0]], np.zeros((2_000_000, 2), np.int32))

    assert traced(attempt)[1] == set()


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("batch", [solve_many, distance_many, distance_matrix])
def test_progress(batch, workers, capsys):
    pytest.importorskip("tqdm")
    arguments = [[0, 0, 0]], [(0, 0), (0, 1), (0, 2)], [(0, 0), (0, 1), (0, 2)]
    expected = batch(*arguments)
    assert not capsys.readouterr().err
    assert np.array_equal(batch(*arguments, workers=workers, progress=True), expected)
    assert "3/3" in capsys.readouterr().err
    assert len(batch([[0]], [], [], progress=True)) == 0


def test_progress_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "tqdm", None)
    with pytest.raises(ImportError, match="pip install tqdm"):
        Maze([[0]]).distance_matrix((0, 0), progress=True)


@needs_timers
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c(workers):
    maze, ends = Maze(np.zeros((200, 200), np.uint8)), np.argwhere(np.ones((20, 20))) * 10
    assert interrupt(lambda: maze.distance_matrix(ends, turn_cost=1, workers=workers), "dijkstra")
    assert not any(thread.name == "fastmaze" for thread in threading.enumerate())
    assert maze.distance_matrix(ends[:2]).tolist() == [[0, 10], [10, 0]]
