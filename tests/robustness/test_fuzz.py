"""Odd but valid input gets the reference's answer."""

import dataclasses

import numpy as np
import pytest

import fastmaze
from tests.support.cases import Case
from tests.support.checks import CHECKS, ROUTES, repickled
from tests.support.fuzzing import fuzz, st
from tests.support.reference import World
from tests.support.reference_moves import offsets_of
from tests.support.reference_segments import reference_sight, reference_smooth
from tests.support.strategies import DTYPES, arrays, integers

pytestmark = pytest.mark.slow

PLANES = st.tuples(st.integers(1, 10), st.integers(1, 10) | st.sampled_from([33, 65]))
VOLUMES = st.tuples(*[st.integers(1, 4)] * 3)


def relaid(draw, array):
    """The same values, somewhere else in memory."""
    shifted = np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)
    layouts = [
        array,
        np.asfortranarray(array),
        array[::-1].copy()[::-1],
        array.repeat(3, 1)[:, ::3],
    ]
    return [*layouts, shifted][draw(st.integers(0, 4))]


def cells_in(shape):
    return st.tuples(*[st.integers(0, size - 1) for size in shape])


def draw_costs(draw, shape):
    """Sums of these are exact, so there is one right answer."""
    values = st.sampled_from([0, 0.125, 1, 3, 2.0**30, np.inf])
    floats = arrays(st.sampled_from(["f4", ">f4", "f8"]), shape, elements=values)
    return relaid(draw, draw(arrays("u1", shape) | floats))


def draw_rules(draw, shape):
    offset = st.tuples(*[integers] * len(shape)).filter(any)
    named = st.sampled_from([4, 8, 16, 6, 18, 26][: 3 if len(shape) == 2 else 6])
    moves = draw(named | st.lists(offset, min_size=1, max_size=9, unique=True))
    optional = {"wrap": st.tuples(*[st.booleans()] * len(shape))}
    if moves in (8, 16, 18, 26):
        optional["corners"] = st.sampled_from(["avoid", "ignore", "cut"][: 3 if moves <= 16 else 2])
    if moves in (8, 18, 26) and draw(st.booleans()):
        optional["diagonal_cost"] = st.integers(64, 128 if moves == 8 else 64).map(lambda n: n / 64)
    else:
        size = st.sampled_from([1, 0.5, 3, 2**-10])
        optional["spacing"] = size | st.tuples(*[size] * len(shape))
    rules = {"moves": moves} | draw(st.fixed_dictionaries({}, optional=optional))
    full = (*shape, len(offsets_of(len(shape), moves)))
    if draw(st.booleans()):
        rules["cost"] = draw_costs(draw, shape)
        rules["charge"] = draw(st.sampled_from(["entry", "mean"]))
    if draw(st.booleans()):
        rules["exits"] = relaid(draw, draw(arrays("?", full, fill=st.just(True))))
    if not rules.keys() & {"diagonal_cost", "spacing"} and draw(st.booleans()):
        stored = draw(st.tuples(*[st.sampled_from([size, 1]) for size in full]))
        rules["move_cost"] = draw_costs(draw, stored)
    if draw(st.booleans()):
        ends, price = [cells_in(shape)] * 2, st.sampled_from([0, 0.125, 7, 2.0**30])
        rules["links"] = draw(st.lists(st.tuples(*ends) | st.tuples(*ends, price), max_size=4))
    return rules


def draw_grid(draw, shapes):
    dtype = np.dtype(draw(st.sampled_from(DTYPES)))
    return relaid(draw, draw(arrays(dtype, shapes, fill=st.just(dtype.type(0)))))


def draw_case(draw):
    grid = draw_grid(draw, PLANES | VOLUMES)
    shape = grid.shape
    cells, rules = cells_in(shape), draw_rules(draw, shape)
    limits = st.integers(0, 30) | st.sampled_from([0.5, 1e300, 2**31, 10**30])
    query = draw(
        st.fixed_dictionaries({}, optional={"blocked": st.lists(cells), "max_distance": limits})
    )
    allowed = World(grid, **rules, **query).open_cells()
    if not allowed or draw(st.booleans()):
        query["open_ends"] = True
    ends = [draw(cells if "open_ends" in query else st.sampled_from(allowed)) for _ in range(6)]
    amounts = st.sampled_from([0, 0.125, 1, 7, 2.0**30])
    heading = st.tuples(*[st.integers(-4, 9)] * len(shape)).filter(any)
    turns = st.fixed_dictionaries({"turn_cost": amounts}, optional={"heading": heading})
    turns = {} if "links" in rules else draw(st.just({}) | turns)
    head_starts = st.tuples(*[amounts | st.sampled_from([-0.5, -3, -1000])] * 3)
    initial = st.fixed_dictionaries({}, optional={"initial": head_starts})
    return Case(grid, rules, query, ends, draw(cells), turns, draw(initial))


@fuzz
def test_valid_calls(data):
    case = draw_case(data.draw)
    for check in CHECKS:
        check(case)
    indexed = repickled(fastmaze.Maze(case.grid, **case.rules).indexed())
    for check in ROUTES:
        check(dataclasses.replace(case, maze=indexed))


@fuzz
def test_valid_segments(data):
    grid = draw_grid(data.draw, PLANES)
    cells, moves = cells_in(grid.shape), data.draw(st.sampled_from([4, 8, 16]))
    optional = {
        "cost": arrays("f4", grid.shape, elements=st.sampled_from([1, 0, 0.125, 3, np.inf])),
        "exits": arrays("?", (*grid.shape, moves), fill=st.just(True)),
        "spacing": st.sampled_from([0.5, (3, 1)]),
        "links": st.lists(st.tuples(cells, cells), max_size=3),
    }
    rules = {"moves": moves} | data.draw(st.fixed_dictionaries({}, optional=optional))
    starts, ends, blocked = (data.draw(st.tuples(cells, cells, cells)) for _ in range(3))
    closed, open_ends = ~World(grid, blocked=blocked, **rules).open, data.draw(st.booleans())
    seen = fastmaze.line_of_sight(grid, starts, ends, blocked=blocked, open_ends=open_ends, **rules)
    expected = reference_sight(closed, starts, ends, open_ends, rules.get("exits"), moves)
    assert seen.tolist() == expected
    maze = fastmaze.Maze(grid, **rules)
    for path in maze.solve_many(starts, ends, blocked=blocked, open_ends=True):
        if path and not closed[path[0]] and not closed[path[-1]]:
            assert maze.smooth(path, blocked=blocked) == reference_smooth(closed, path, **rules)


@fuzz
def test_valid_geodesics(data):
    grid = draw_grid(data.draw, PLANES | VOLUMES)
    sizes = st.sampled_from([1, 0.3, 5, 1e-9, 1e9])
    optional = {
        "cost": arrays("f8", grid.shape, elements=sizes | st.just(np.inf)),
        "spacing": st.tuples(*[sizes] * grid.ndim),
        "blocked": st.lists(cells_in(grid.shape), max_size=3),
    }
    options = data.draw(st.fixed_dictionaries({}, optional=optional))
    floor = World(grid, **options).open_cells()
    sources = data.draw(st.lists(st.sampled_from(floor), min_size=1, max_size=3)) if floor else []
    options["initial"] = [data.draw(st.sampled_from([0, 2.5, -7, 1e12])) for _ in sources]
    field = repickled(fastmaze.geodesic(grid, sources, **options))
    by_moves = fastmaze.explore(
        grid, sources, charge="mean" if "cost" in options else None, **options
    )
    assert np.array_equal(field.reached, by_moves.reached)
    found, longest = field.distance[field.reached], by_moves.distance[field.reached]
    assert (found >= min(options["initial"], default=0)).all()
    assert (found <= longest + 1e-9 * (abs(longest) + 7)).all()
    assert np.isfinite(field.directions(field.reached)).all()
    for cell in np.argwhere(field.reached)[::3]:
        line = field.path_from(cell)
        assert tuple(line[-1]) in sources
        assert field.reached[tuple(np.rint(line).astype(int).T)].all()
