"""Every search agrees with the reference, under random mixes of rules and query options."""

import math
import pickle

import numpy as np
import pytest

import fastmaze
from fastmaze import Maze
from tests.cases import random_cases

pytestmark = pytest.mark.usefixtures("processor")
seeds = pytest.mark.parametrize("seed", range(2))


def assert_shortest(path, world, tree, end, tie_rule=True):
    expected = tree.path_to(end)
    if expected is None or (world.unit_steps and tie_rule):
        assert path == expected
    else:
        assert (path[0], path[-1]) == (expected[0], end)
        assert world.cost_of(path) == pytest.approx(tree.distance[end], rel=1e-12)


def assert_distances(field, world, expected):
    unreached, dtype = (-1, np.int32) if world.unit_steps else (math.inf, np.float64)
    assert field.distance.dtype == dtype
    assert field.distance.shape == field.reached.shape == (world.rows, world.cols)
    assert field.reached.ravel().tolist() == [cell in expected for cell in world.cells]
    values = [expected.get(cell, unreached) for cell in world.cells]
    np.testing.assert_allclose(field.distance.ravel(), values, rtol=1e-12)


def check_solve(case):
    start, goal = case.ends[:2]
    world = case.world([start, goal])
    tree = world.search([start])
    for method in ["auto", "dijkstra", "astar"] + ["bfs"] * world.unit_steps:
        path = fastmaze.solve(case.grid, start, goal, method=method, **case.options)
        assert_shortest(path, world, tree, goal, tie_rule=method in ("auto", "bfs"))
    distance = fastmaze.distance(case.grid, start, goal, **case.options)
    if goal in tree.distance:
        assert distance == pytest.approx(tree.distance[goal], rel=1e-12)
        assert type(distance) is (int if world.unit_steps else float)
    else:
        assert distance is None


def check_partial(case):
    start, goal = case.ends[0], (case.grid.shape[0] - 1, case.grid.shape[1] // 2)
    world = case.world([start, goal])
    tree = world.search([start])
    path = fastmaze.solve(case.grid, start, goal, partial=True, **case.options)
    assert_shortest(path, world, tree, world.closest(tree, goal))


def check_nearest(case):
    start, *goals = case.ends[:4]
    world = case.world([start, *goals])
    first = world.search([start], goals)
    path = fastmaze.nearest(case.grid, start, goals, **case.options)
    if first.order[-1] not in goals:
        assert path is None
    elif world.unit_steps:
        assert path == first.path_to(first.order[-1])
    else:
        assert path[0] == start and path[-1] in goals
        assert world.cost_of(path) == pytest.approx(first.distance[first.order[-1]], rel=1e-12)


def check_explore(case):
    sources = case.ends[:3]
    for until in [], case.ends[3:4]:
        world = case.world(sources + until)
        found = fastmaze.explore(case.grid, sources, until=(until or [None])[0], **case.options)
        order = [tuple(cell) for cell in found.order.tolist()]
        if world.unit_steps:
            tree = world.search(sources, until)
            assert order == tree.order
            assert_distances(found, world, tree.distance)
            flat = {cell: row * world.cols + col for cell, (row, col) in tree.parent.items()}
            assert found.parent.ravel().tolist() == [flat.get(cell, -1) for cell in world.cells]
        else:
            tree = world.search(sources)
            stopped = bool(until) and until[0] in tree.distance
            assert order[-1] == until[0] if stopped else len(order) == len(tree.order)
            assert order[: len(set(sources))] == list(dict.fromkeys(sources))[: len(order)]
            assert_distances(found, world, {cell: tree.distance[cell] for cell in order})
            assert (np.diff(found.distance[tuple(found.order.T)]) >= 0).all()
            assert ((found.parent >= 0) == found.reached).all()
        for cell in case.ends:
            path = found.path_to(cell)
            assert (path is not None) == found.reached[cell]
            if path:
                assert path[0] in sources and path[-1] == cell
                assert world.cost_of(path) == pytest.approx(tree.distance[cell], rel=1e-12)


def check_flow(case):
    goals, cells = case.ends[:2], [*case.ends[2:], (0, 0)]
    field = fastmaze.flow(case.grid, goals, **case.options)
    world = case.world(goals)
    assert_distances(field, world, world.distances_to(goals))
    for cell in cells:
        world = case.world([*goals, cell])
        tree = world.search([cell], goals) if cell in world.open else None
        path = field.path_from(cell)
        if tree is None or tree.order[-1] not in goals:
            assert path is None and field.next_step(cell) is None
            continue
        if world.unit_steps:
            assert path == tree.path_to(tree.order[-1])
        assert path[0] == cell and path[-1] in goals
        assert world.cost_of(path) == pytest.approx(tree.distance[tree.order[-1]], rel=1e-12)
        assert field.next_step(cell) == path[:2][-1]
    assert field.next_steps(cells).tolist() == [list(field.next_step(c) or c) for c in cells]


def check_components(case):
    options = case.rules | {"blocked": case.query.get("blocked", [])}
    world = case.world(())
    world.limit = math.inf
    if {(-drow, -dcol) for drow, dcol in world.moves} != set(world.moves):
        with pytest.raises(fastmaze.MazeError, match="one-way"):
            fastmaze.components(case.grid, **options)
        return
    expected = np.zeros(case.grid.shape, np.int32)
    for cell in sorted(world.open):
        if not expected[cell]:
            expected[tuple(zip(*world.search([cell]).order, strict=True))] = expected.max() + 1
    labels, sizes = fastmaze.components(case.grid, **options)
    assert labels.dtype == np.int32 and labels.tolist() == expected.tolist()
    assert sizes.tolist() == np.bincount(expected.ravel()).tolist()


def check_maze(case):
    maze = pickle.loads(pickle.dumps(Maze(case.grid, **case.rules)))
    starts, goals = case.ends[:3], case.ends[3:]
    pairs = list(zip(starts, goals, strict=True))
    for name, *arguments in (
        ("solve", *pairs[0]),
        ("distance", *pairs[1]),
        ("nearest", starts[0], goals),
    ):
        expected = getattr(fastmaze, name)(case.grid, *arguments, **case.options)
        assert getattr(maze, name)(*arguments, **case.query) == expected
    for name, method in ("explore", "path_to"), ("flow", "path_from"):
        ours = pickle.loads(pickle.dumps(getattr(maze, name)(starts, **case.query)))
        theirs = getattr(fastmaze, name)(case.grid, starts, **case.options)
        assert np.array_equal(ours.distance, theirs.distance)
        assert getattr(ours, method)(goals[0]) == getattr(theirs, method)(goals[0])
    for partial in False, True:
        paths = [maze.solve(*pair, partial=partial, **case.query) for pair in pairs]
        assert maze.solve_many(starts, goals, partial=partial, **case.query) == paths
    unreached = -1 if case.world(()).unit_steps else math.inf
    distances = [maze.distance(*pair, **case.query) for pair in pairs]
    batch = maze.distance_many(starts, goals, workers=2, **case.query)
    assert batch.tolist() == [unreached if one is None else one for one in distances]


CHECKS = [
    check_solve,
    check_partial,
    check_nearest,
    check_explore,
    check_flow,
    check_components,
    check_maze,
]


@seeds
@pytest.mark.parametrize("check", CHECKS)
def test_agrees_with_the_reference(check, seed):
    for case in random_cases(seed):
        check(case)


@seeds
def test_every_call_gives_one_path_under_the_tie_rule(seed):
    for case in random_cases(seed):
        start, goal = case.ends[:2]
        if case.world(()).unit_steps:
            grid, options = case.grid, case.options
            path = fastmaze.solve(grid, start, goal, **options)
            assert fastmaze.nearest(grid, start, [goal, goal], **options) == path
            assert fastmaze.explore(grid, start, until=goal, **options).path_to(goal) == path
            assert fastmaze.flow(grid, goal, **options).path_from(start) == path
