"""Any argument gets an answer or a documented error, and nothing else."""

import itertools

import numpy as np
import pytest

import fastmaze
from tests.support.fuzzing import fuzz, st
from tests.support.refusals import is_refusal
from tests.support.strategies import DTYPES, arrays, junk

GRID = np.array([[0, 0, 1], [0, 0, 0]], np.uint8)
VOLUME = np.stack([GRID, GRID])
RULES = ["moves", "diagonal_cost", "corners", "spacing", "cost", "charge", "exits", "wrap"]
RULES += ["move_cost", "links"]
OPTIONS = [*RULES, "blocked", "open_ends", "max_distance", "turn_cost", "heading", "initial"]
TRIP = {"grid": GRID, "start": (0, 0), "goal": (1, 2)}
CLIMB = {"grid": VOLUME, "start": (0, 0, 0), "goal": (1, 1, 2)}
PAIRS = {"starts": [(0, 0), (1, 0)], "goals": [(1, 2), (0, 1)]}
BATCH = [*OPTIONS, "workers", "progress"]
WIND = {"move_cost": np.ones((2, 3, 4)), "links": [((0, 0), (1, 2), 0.5)]}
INDEXED = fastmaze.Maze(GRID, **WIND).indexed()
GEODESIC = fastmaze.geodesic(GRID, (0, 0), spacing=(2, 1))
MARCHING = ["cost", "spacing", "initial", "blocked", "max_distance"]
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
    (fastmaze.smooth, {"grid": GRID, "path": [(0, 0), (1, 1), (1, 2)]}, OPTIONS),
    (fastmaze.line_of_sight, {"grid": GRID, "starts": (0, 0), "ends": [(1, 2)]}, OPTIONS),
    (fastmaze.geodesic, {"grid": GRID, "sources": (0, 0)}, MARCHING),
    (fastmaze.geodesic, {"grid": VOLUME, "sources": (0, 0, 0), "cost": VOLUME + 1}, MARCHING),
    (GEODESIC.path_from, {"point": (1, 2)}, []),
    (GEODESIC.directions, {"points": [(1, 2)]}, []),
    (fastmaze.solve, TRIP | WIND, [*OPTIONS, "method", "partial"]),
    (fastmaze.solve_many, {"grid": GRID} | PAIRS, [*BATCH, "method", "partial"]),
    (fastmaze.distance_many, {"grid": GRID} | PAIRS, BATCH),
    (fastmaze.distance_matrix, {"grid": GRID} | PAIRS, BATCH),
    (fastmaze.Maze(GRID).indexed, {}, ["max_bytes", "progress"]),
    (INDEXED.solve, {"start": (0, 0), "goal": (1, 2)}, [*OPTIONS, "method", "partial"]),
    (INDEXED.distance_matrix, PAIRS, BATCH),
    (fastmaze.plan, {"grid": GRID} | PAIRS, ["time_limit", "seed", "wrap", "exits"]),
    (fastmaze.plan, {"grid": GRID, "starts": (0, 0), "goals": (1, 2)}, ["improve"]),
    (fastmaze.offsets, {}, ["moves", "ndim"]),
    (fastmaze.render, {"grid": GRID, "path": [(0, 0), (1, 2)]}, []),
    (fastmaze.generate, {"rows": 5, "cols": 5}, ["seed", "loops"]),
]


SHAPES = [(), (0,), (1,), (2,), (3,), (4,), (2, 2), (2, 3), (3, 2), (0, 2), (2, 2, 3), (2, 3, 4)]
ODD_VALUES = [
    *[None, True, 0, -1, 8, 2**70, 10**400, 0.5, 1e308, np.nan, np.inf, 1j, "a", b"ab", object()],
    *[[], {}, {(0, 1)}, {(0, 0): (1, 1)}, (0, 1), (0, 9), (0.5, 1), [(0, 1), 2], [None, None]],
    *[[((0, 0), end, *cost)] for end in [(1, 1), (9, 9), 3] for cost in [(), (-1,), ("a",)]],
    *[np.full(shape, value) for shape in SHAPES for value in (True, 1, np.nan)],
]


def assert_answered_or_refused(call, arguments):
    try:
        repr(call(**arguments))
    except Exception as error:
        if not is_refusal(error, arguments):
            raise


@pytest.mark.parametrize(
    ("call", "arguments", "more"), CALLS, ids=[call.__qualname__ for call, _, _ in CALLS]
)
@pytest.mark.many_cases
def test_each_argument_with_each_odd_value(call, arguments, more):
    for name, value in itertools.product([*arguments, *more], ODD_VALUES):
        assert_answered_or_refused(call, arguments | {name: value})


@fuzz
def test_two_drawn_arguments(data):
    call, arguments, more = data.draw(st.sampled_from(CALLS))
    drawn = arrays(st.sampled_from([*DTYPES, "U1", "m8[s]"]), st.sampled_from(SHAPES))
    values = junk | drawn | st.sampled_from(ODD_VALUES)
    changes = data.draw(st.dictionaries(st.sampled_from([*arguments, *more]), values, max_size=2))
    assert_answered_or_refused(call, arguments | changes)


@pytest.mark.parametrize(
    "slip", [lambda: len(None), lambda: sorted([1, "a"]), lambda: np.zeros(0.5)]
)
def test_a_type_error_from_the_inside_is_no_refusal(slip):
    with pytest.raises(TypeError) as caught:
        slip()
    assert not is_refusal(caught.value, [*TRIP, *OPTIONS])
