"""Each search's whole contract, checked on one `Case` against the reference."""

import dataclasses
import math
import pickle

import numpy as np
import pytest

import fastmaze


def close_to(value):
    return pytest.approx(value, rel=1e-11, abs=0)


def as_path(array):
    return None if array is None else [tuple(cell) for cell in array.tolist()]


def repickled(value):
    return pickle.loads(pickle.dumps(value))


def assert_cheapest(path, world, total):
    assert world.cost_of(path) == close_to(total)
    assert all(world.open[cell] for cell in path[1:-1])
    is_free = not (world.cost[world.open].any() and world.lengths.any())
    if is_free and not world.turn_cost and not any(link[2] for link in world.links):
        assert len(path) - 1 == world.fewest_steps(path[0], path[-1])


def assert_shortest(path, world, tree, end, tie_rule=True):
    if end not in tree.distance:
        assert path is None
    elif world.unit_steps and tie_rule:
        assert path == tree.path_to(end)
    else:
        assert (path[0], path[-1]) == (tree.order[0], end)
        assert_cheapest(path, world, tree.distance[end])


def on_grid(values, shape, elsewhere):
    array = np.full(shape, elsewhere)
    for cell, value in values.items():
        array[cell] = value
    return array


def assert_distances(field, world, expected):
    unreached, dtype = (-1, np.int32) if world.unit_steps else (math.inf, np.float64)
    expected = on_grid(expected, world.shape, unreached)
    assert (field.distance.dtype, field.reached.dtype) == (dtype, bool)
    assert np.array_equal(field.reached, expected != unreached)
    assert np.array_equal(field.distance != unreached, field.reached)
    assert np.allclose(field.distance[field.reached], expected[field.reached], rtol=1e-11, atol=0)


def assert_flat_indices(array, cells):
    """`array` holds the flat index of ``cells[cell]``, and -1 for a cell that is no key."""
    flat = {key: np.ravel_multi_index(cell, array.shape) for key, cell in cells.items()}
    assert array.dtype == np.int32
    assert np.array_equal(array, on_grid(flat, array.shape, -1))


def check_solve(case):
    start, goal = case.ends[:2]
    world = case.world([start], [goal], **case.turns)
    tree = world.search([start], [goal])
    for method in ["auto", "dijkstra", "astar"] + ["bfs"] * world.unit_steps:
        path = case.call("solve", start, goal, method=method, **case.turns)
        assert_shortest(path, world, tree, goal, tie_rule=method in ("auto", "bfs"))
        assert as_path(case.call("solve_array", start, goal, method=method, **case.turns)) == path
    if not world.unit_steps:
        with pytest.raises(fastmaze.MazeError, match="unit steps"):
            case.call("solve", start, goal, method="bfs", **case.turns)
    distance = case.call("distance", start, goal, **case.turns)
    if goal in tree.distance:
        assert distance == close_to(tree.distance[goal])
        assert type(distance) is (int if world.unit_steps else float)
    else:
        assert distance is None


def check_partial(case):
    start, goal = case.ends[0], case.anywhere
    world = case.world([start], [goal])
    tree = world.search([start], [goal])
    for method in ["auto", "dijkstra", "astar"] + ["bfs"] * world.unit_steps:
        path = case.call("solve", start, goal, partial=True, method=method)
        assert path[-1] in world.closest(tree, goal, rounding=1e-11)
        assert path[-1] <= min(world.closest(tree, goal, rounding=4e-15))
        assert_shortest(path, world, tree, path[-1], tie_rule=method in ("auto", "bfs"))
        assert as_path(case.call("solve_array", start, goal, partial=True, method=method)) == path


def check_nearest(case):
    start, *goals = case.ends[:4]
    world = case.world([start], goals, **case.turns)
    tree = world.search([start], goals)
    first = tree.order[-1]
    path = case.call("nearest", start, goals, **case.turns)
    if first not in goals:
        assert path is None
    elif world.unit_steps:
        assert path == tree.path_to(first)
    else:
        assert path[0] == start and path[-1] in goals
        assert_cheapest(path, world, tree.distance[first])


def assert_visited_by_distance(found, world, sources, until):
    """Cells that tie may come in any order, so `until` may leave out any that tie with it."""
    order, expected = as_path(found.order), world.search(sources).distance
    assert len(set(order)) == len(order)
    assert_distances(found, world, {cell: expected[cell] for cell in order})
    assert (np.diff(found.distance[tuple(found.order.T)]) >= 0).all()
    if until in expected:
        assert order[-1] == until
    horizon = expected.get(until, math.inf)
    horizon *= 1 - math.copysign(1e-11, horizon)
    assert {cell for cell, distance in expected.items() if distance < horizon} <= set(order)
    if world.initial is None:
        assert order[: len(set(sources))] == list(dict.fromkeys(sources))[: len(order)]


def check_explore(case):
    sources = case.ends[:3]
    for until in None, case.ends[3]:
        world = case.world(sources, [until], **case.initial)
        found = case.call("explore", sources, until=until, **case.initial)
        assert (found.order.dtype, found.order.shape[1:]) == (np.int32, (case.grid.ndim,))
        paths = {cell: found.path_to(cell) for cell in as_path(np.argwhere(found.reached))}
        if world.unit_steps:
            tree = world.search(sources, [until])
            assert as_path(found.order) == tree.order
            assert_distances(found, world, tree.distance)
            assert_flat_indices(found.parent, tree.parent)
        else:
            assert_visited_by_distance(found, world, sources, until)
        assert_flat_indices(found.parent, {cell: path[-2:][0] for cell, path in paths.items()})
        assert_flat_indices(found.source, {cell: path[0] for cell, path in paths.items()})
        for cell in [*case.ends, case.anywhere]:
            path = found.path_to(cell)
            assert path == paths.get(cell)
            if path:
                assert path[-1] == cell
                assert_joins(world, path, path[0], sources, found.distance[cell])


def assert_joins(world, path, root, roots, distance):
    """`path` has an end at `root`, one of the sources or goals, and accounts for `distance`."""
    total = world.cost_of(path)
    assert world.head_starts(roots)[root] + total == close_to(distance)
    if world.initial is None:
        assert set(path) & set(roots) == {root}
        assert_cheapest(path, world, total)


def check_flow(case):
    goals, cells = case.ends[:3], [*case.ends, case.anywhere]
    field = case.call("flow", goals, **case.initial)
    world = case.world((), goals, **case.initial)
    expected = world.distances_to(goals)
    assert_distances(field, world, expected)
    assert_flat_indices(field.goal, {cell: field.path_from(cell)[-1] for cell in expected})
    for cell in cells:
        path, opened = field.path_from(cell), case.world([cell], goals, **case.initial)
        if cell in expected:
            assert_joins(world, path, path[-1], goals, expected[cell])
            if world.unit_steps:
                tree = world.search([cell], goals)
                assert path == tree.path_to(tree.order[-1])
        elif case.query.get("open_ends") and not world.open[cell] and cell not in goals:
            assert_steps_off_a_wall(path, opened, cell, expected)
        else:
            assert path is None
        assert field.next_step(cell) == (path and path[:2][-1])
        if path and len(path) > 1:
            assert path == [cell, *field.path_from(path[1])]
    assert as_path(field.next_steps(cells)) == [field.next_step(cell) or cell for cell in cells]


def assert_steps_off_a_wall(path, world, wall, field):
    """The first step is the best one into the field, which was made with that wall closed."""
    steps = [(price + field[to], to) for to, price, _ in world.steps_from(wall) if to in field]
    total, first = min(steps, key=lambda step: step[0], default=(None, None))
    if first is None or not world.within(total, world.limit):
        assert path is None
    elif world.unit_steps:
        assert path[1] == first
    else:
        assert world.cost_of(path[:2]) + field[path[1]] == close_to(total)


def check_components(case):
    world = case.world()
    case = dataclasses.replace(case, query={"blocked": case.query.get("blocked")})
    if not world.is_two_way():
        with pytest.raises(fastmaze.MazeError, match="one-way"):
            case.call("components")
        return
    labels, sizes = case.call("components")
    assert labels.dtype == np.int32 and np.array_equal(labels, world.labels())
    assert sizes.tolist() == np.bincount(labels.ravel()).tolist()


def check_tie_rule(case):
    start, goal = case.ends[:2]
    if case.world().unit_steps:
        path = case.call("solve", start, goal)
        assert case.call("nearest", start, [goal, goal]) == path
        assert case.call("explore", start, until=goal).path_to(goal) == path
        assert case.call("flow", goal).path_from(start) == path


def check_batches(case):
    starts, goals = case.ends[:3], case.ends[3:]
    pairs = list(zip(starts, goals, strict=True))
    for options in case.turns, {"partial": True}:
        paths = [case.call("solve", *pair, **options) for pair in pairs]
        assert case.call("solve_many", starts, goals, **options) == paths
    unreached, dtype = (-1, np.int32) if case.world(**case.turns).unit_steps else (math.inf, float)
    distances = [case.call("distance", start, goals[0], **case.turns) for start in starts]
    batch = case.call("distance_many", starts, goals[0], workers=2, **case.turns)
    assert batch.dtype == dtype
    assert batch.tolist() == close_to([unreached if one is None else one for one in distances])
    matrix = case.call("distance_matrix", starts, goals[:2], **case.turns)
    assert matrix.dtype == dtype and matrix[:, 0] == close_to(batch)
    assert matrix[:, 1] == close_to(case.call("distance_many", starts, goals[1], **case.turns))


def check_pickled_results(case):
    for name, arrays, method in (
        ("explore", ["distance", "reached", "parent", "source", "order"], "path_to"),
        ("flow", ["distance", "reached", "goal"], "path_from"),
    ):
        result = case.call(name, case.ends[:3], **case.initial)
        copy = repickled(result)
        for array in arrays:
            assert np.array_equal(getattr(copy, array), getattr(result, array))
        for cell in [*case.ends, case.anywhere]:
            assert getattr(copy, method)(cell) == getattr(result, method)(cell)


ROUTES = [check_solve, check_partial, check_nearest, check_batches]  # what an index serves
SEARCHES = [check_solve, check_partial, check_nearest, check_explore, check_flow]
CHECKS = [*SEARCHES, check_components, check_tie_rule, check_batches, check_pickled_results]
