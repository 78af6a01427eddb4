"""Odd input gets the reference's answer or a documented error, and nothing else."""

import contextlib

import numpy as np
import pytest

import fastmaze
from tests.support.cases import Case
from tests.support.checks import CHECKS
from tests.support.fuzzing import fuzz, st
from tests.support.reference import World
from tests.support.reference_moves import offsets_of
from tests.support.refusals import is_refusal
from tests.support.stored import make_objects
from tests.support.strategies import DTYPES, arrays, damaged, integers, junk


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
    if draw(st.booleans()):  # sums of these are exact, so there is one right answer
        values = st.sampled_from([0, 0.125, 1, 3, 2.0**30, np.inf])
        floats = arrays(st.sampled_from(["f4", ">f4", "f8"]), shape, elements=values)
        rules["cost"] = relaid(draw, draw(arrays("u1", shape) | floats))
        rules["charge"] = draw(st.sampled_from(["entry", "mean"]))
    if draw(st.booleans()):
        full = (*shape, len(offsets_of(len(shape), moves)))
        rules["exits"] = relaid(draw, draw(arrays("?", full, fill=st.just(True))))
    return rules


def draw_case(draw):
    planes = st.tuples(st.integers(1, 10), st.integers(1, 10) | st.sampled_from([33, 65]))
    shape = draw(planes | st.tuples(*[st.integers(1, 4)] * 3))
    dtype = np.dtype(draw(st.sampled_from(DTYPES)))
    grid = relaid(draw, draw(arrays(dtype, shape, fill=st.just(dtype.type(0)))))
    cells = st.tuples(*[st.integers(0, size - 1) for size in shape])
    rules = draw_rules(draw, shape)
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
    initial = st.fixed_dictionaries({}, optional={"initial": st.tuples(amounts, amounts, amounts)})
    return Case(grid, rules, query, ends, draw(cells), draw(st.just({}) | turns), draw(initial))


@fuzz
def test_valid_calls(data):
    case = draw_case(data.draw)
    for check in CHECKS:
        check(case)


GRID = np.array([[0, 0, 1], [0, 0, 0]], np.uint8)
VOLUME = np.stack([GRID, GRID])
RULES = ["moves", "diagonal_cost", "corners", "spacing", "cost", "charge", "exits", "wrap"]
OPTIONS = [*RULES, "blocked", "open_ends", "max_distance", "turn_cost", "heading", "initial"]
TRIP = {"grid": GRID, "start": (0, 0), "goal": (1, 2)}
CLIMB = {"grid": VOLUME, "start": (0, 0, 0), "goal": (1, 1, 2)}
CALLS = [
    (fastmaze.solve, TRIP, [*OPTIONS, "method", "partial"]),
    (fastmaze.solve_array, CLIMB, [*OPTIONS, "method", "partial"]),
    (fastmaze.distance, TRIP | {"moves": 8}, OPTIONS),
    (fastmaze.distance, TRIP | {"moves": 16, "cost": GRID + 1.5, "turn_cost": 1}, OPTIONS),
    (fastmaze.distance, CLIMB | {"moves": 26, "turn_cost": 1}, OPTIONS),
    (fastmaze.nearest, {"grid": GRID, "start": (0, 0), "goals": [(1, 2)]}, OPTIONS),
    (fastmaze.explore, {"grid": GRID, "sources": (0, 0)}, [*OPTIONS, "until"]),
    (fastmaze.flow, {"grid": GRID, "goals": (0, 0), "open_ends": True}, OPTIONS),
    (fastmaze.flow, {"grid": VOLUME, "goals": [(0, 0, 0), (1, 1, 1)], "initial": [0, 1]}, OPTIONS),
    (fastmaze.components, {"grid": GRID}, OPTIONS),
    (fastmaze.components, {"grid": VOLUME}, OPTIONS),
    (fastmaze.Maze, {"grid": GRID}, OPTIONS),
    (fastmaze.Maze(GRID).solve_many, {"starts": (0, 0), "goals": [(1, 2)]}, [*OPTIONS, "workers"]),
    (fastmaze.flow(GRID, (0, 0)).next_steps, {"cells": [(1, 2)]}, []),
    (fastmaze.flow(VOLUME, (0, 0, 0)).next_steps, {"cells": [(1, 1, 2)]}, []),
    (fastmaze.explore_graph, {"adjacency": [[1], [0]], "source": 0}, []),
    (fastmaze.smooth, {"grid": GRID, "path": [(0, 0), (1, 1), (1, 2)]}, ["cost", "blocked"]),
    (fastmaze.render, {"grid": GRID, "path": [(0, 0), (1, 2)]}, []),
    (fastmaze.generate, {"rows": 5, "cols": 5}, ["seed", "loops"]),
]


@fuzz
def test_invalid_calls(data):
    call, arguments, more = data.draw(st.sampled_from(CALLS))
    shapes = st.sampled_from(
        [(), (0,), (2,), (3,), (4,), (2, 3), (3, 2), (0, 2), (2, 2, 3), (2, 3, 4)]
    )
    values = junk | arrays(st.sampled_from([*DTYPES, "U1", "m8[s]"]), shapes)
    changes = data.draw(st.dictionaries(st.sampled_from([*arguments, *more]), values, max_size=2))
    try:
        repr(call(**arguments | changes))
    except Exception as error:
        if not is_refusal(error, arguments | changes):
            raise


@pytest.mark.parametrize(
    "slip", [lambda: len(None), lambda: sorted([1, "a"]), lambda: np.zeros(0.5)]
)
def test_a_type_error_from_the_inside_is_no_refusal(slip):
    with pytest.raises(TypeError) as caught:
        slip()
    assert not is_refusal(caught.value, [*TRIP, *OPTIONS])


@fuzz
def test_damaged_pickles(data):
    objects = [item for item in make_objects().items() if not isinstance(item[1], (tuple, list))]
    label, original = data.draw(st.sampled_from(objects))
    copy = type(original).__new__(type(original))
    try:
        copy.__setstate__(damaged(data.draw, original.__getstate__()))
    except fastmaze.MazeError:
        return
    assert repr(copy).startswith(f"<{type(original).__name__}")
    for name in "distance", "reached", "parent", "order", "source", "goal":
        with contextlib.suppress(fastmaze.MazeError):
            getattr(copy, name, None)
    for cell in np.ndindex((2, 3, 4) if label.startswith("3-D") else (3, 4)):
        uses = {"solve": [(0,) * len(cell), cell], "path_from": [cell], "next_steps": [cell]}
        uses["path_to"] = [cell[1] if isinstance(copy, fastmaze.Traversal) else cell]
        for name in uses.keys() & set(dir(copy)):
            with contextlib.suppress(fastmaze.MazeError):
                getattr(copy, name)(*uses[name])
