"""Odd input gets the reference's answer or a documented error, and nothing else."""

import contextlib

import numpy as np
import pytest

import fastmaze
from tests import test_properties
from tests.cases import Case
from tests.fuzzing import fuzz, st
from tests.stored import make_objects

arrays = pytest.importorskip("hypothesis.extra.numpy").arrays

extremes = st.sampled_from([2**31 - 1, 2**31, 2**32, 2**63, 2**64, 10**30])
integers = st.integers(-4, 9) | extremes | extremes.map(lambda value: -value)
scalars = (
    integers | st.floats() | st.booleans() | st.none() | st.text(max_size=3) | st.binary(max_size=9)
)
junk = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner), max_leaves=6
)
DTYPES = ["?", "u1", "i1", ">i2", "u8", "f2", "f4", ">f8", "c8"]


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


def draw_case(draw):
    shape = draw(st.tuples(st.integers(1, 10), st.integers(1, 10) | st.sampled_from([33, 65])))
    dtype = np.dtype(draw(st.sampled_from(DTYPES)))
    grid = relaid(draw, draw(arrays(dtype, shape, fill=st.just(dtype.type(0)))))
    cells = st.tuples(st.integers(0, shape[0] - 1), st.integers(0, shape[1] - 1))
    offsets = st.lists(
        st.tuples(integers, integers).filter(any), min_size=1, max_size=9, unique=True
    )
    rules = {"moves": draw(st.sampled_from([4, 8]) | offsets)}
    optional = {"wrap": st.tuples(st.booleans(), st.booleans())}
    if rules["moves"] == 8:
        optional["corners"] = st.sampled_from(["avoid", "cut", "ignore"])
        optional["diagonal_cost"] = st.integers(64, 128).map(lambda part: part / 64)
    rules |= draw(st.fixed_dictionaries({}, optional=optional))
    if draw(st.booleans()):  # sums of these are exact, so there is one right answer
        values = st.sampled_from([0, 0.125, 1, 3, 2.0**30, np.inf])
        rules["cost"] = relaid(
            draw, draw(arrays("u1", shape) | arrays(">f4", shape, elements=values))
        )
    limits = st.integers(0, 30) | st.sampled_from([0.5, 1e300, 2**31, 10**30])
    query = draw(
        st.fixed_dictionaries({}, optional={"blocked": st.lists(cells), "max_distance": limits})
    )
    case = Case(grid, [], rules, query)
    allowed = sorted(case.world(()).open)
    if not allowed or draw(st.booleans()):
        query["open_ends"] = True
    case.ends = [
        draw(cells if "open_ends" in query else st.sampled_from(allowed)) for _ in range(6)
    ]
    return case


@fuzz
def test_valid_calls(data):
    case = draw_case(data.draw)
    for check in test_properties.CHECKS:
        check(case)


GRID = np.array([[0, 0, 1], [0, 0, 0]], np.uint8)
OPTIONS = [
    "moves",
    "diagonal_cost",
    "corners",
    "cost",
    "wrap",
    "blocked",
    "open_ends",
    "max_distance",
]
CALLS = [
    (
        fastmaze.solve,
        {"grid": GRID, "start": (0, 0), "goal": (1, 2)},
        [*OPTIONS, "method", "partial"],
    ),
    (fastmaze.distance, {"grid": GRID, "start": (0, 0), "goal": (1, 2), "moves": 8}, OPTIONS),
    (fastmaze.nearest, {"grid": GRID, "start": (0, 0), "goals": [(1, 2)]}, OPTIONS),
    (fastmaze.explore, {"grid": GRID, "sources": (0, 0)}, [*OPTIONS, "until"]),
    (fastmaze.flow, {"grid": GRID, "goals": (0, 0), "open_ends": True}, OPTIONS),
    (fastmaze.components, {"grid": GRID}, OPTIONS),
    (fastmaze.Maze, {"grid": GRID}, OPTIONS),
    (fastmaze.Maze(GRID).solve_many, {"starts": (0, 0), "goals": [(1, 2)]}, [*OPTIONS, "workers"]),
    (fastmaze.flow(GRID, (0, 0)).next_steps, {"cells": [(1, 2)]}, []),
    (fastmaze.explore_graph, {"adjacency": [[1], [0]], "source": 0}, []),
    (fastmaze.smooth, {"grid": GRID, "path": [(0, 0), (1, 2)]}, []),
    (fastmaze.render, {"grid": GRID, "path": [(0, 0), (1, 2)]}, []),
    (fastmaze.generate, {"rows": 5, "cols": 5}, ["seed", "loops"]),
]


@fuzz
def test_invalid_calls(data):
    call, arguments, more = data.draw(st.sampled_from(CALLS))
    shapes = st.sampled_from([(), (0,), (2,), (2, 3), (3, 2), (0, 2), (1, 2, 2)])
    values = junk | arrays(st.sampled_from([*DTYPES, "U1", "m8[s]"]), shapes)
    changes = data.draw(st.dictionaries(st.sampled_from([*arguments, *more]), values, max_size=2))
    with contextlib.suppress(fastmaze.MazeError, TypeError):
        repr(call(**arguments | changes))


def damaged(draw, value):
    if isinstance(value, dict) and value and draw(st.integers(0, 20)):
        key = draw(st.sampled_from(sorted(value)))
        return value | {key: damaged(draw, value[key])}
    if isinstance(value, tuple) and value and draw(st.integers(0, 5)):
        place = draw(st.integers(0, len(value) - 1))
        return (*value[:place], damaged(draw, value[place]), *value[place + 1 :])
    if isinstance(value, bytes) and value:
        place = draw(st.integers(0, len(value) - 1))
        return value[:place] + draw(st.binary(min_size=1, max_size=1)) + value[place + 1 :]
    return draw(junk)


@fuzz
def test_damaged_pickles(data):
    objects = [item for item in make_objects().values() if not isinstance(item, (tuple, list))]
    original = data.draw(st.sampled_from(objects))
    copy = type(original).__new__(type(original))
    try:
        copy.__setstate__(damaged(data.draw, original.__getstate__()))
    except fastmaze.MazeError:
        return
    assert repr(copy).startswith(f"<{type(original).__name__}")
    for name in "distance", "reached", "parent", "order":
        getattr(copy, name, None)
    for cell in np.ndindex(3, 4):
        uses = {"solve": [(0, 0), cell], "path_from": [cell], "next_steps": [cell]}
        uses["path_to"] = [cell[1] if isinstance(copy, fastmaze.Traversal) else cell]
        for name in uses.keys() & set(dir(copy)):
            with contextlib.suppress(fastmaze.MazeError):
                getattr(copy, name)(*uses[name])
