"""The C interface, called through the addresses that it exports."""

import ctypes
from ctypes import c_char_p, c_int, c_int64, c_void_p, py_object
from functools import partial

import numpy as np
import pytest

import fastmaze
from fastmaze import capi
from tests.support import grids
from tests.support.kernels import kernels_run, traced
from tests.support.landscapes import PLANS, by_name, seeded

THIN = {
    f"{rows}x{cols}": partial(grids.random_grid, rows, cols, 0.02 * (thin - 1))
    for thin in (1, 2, 3, 7)
    for rows, cols in [(thin, 20_000), (20_000, thin)]
}


def bind(name, *signature):
    capsule = capi.__pyx_capi__[name]
    label = ctypes.PYFUNCTYPE(c_char_p, py_object)(("PyCapsule_GetName", ctypes.pythonapi))(capsule)
    pointer = ctypes.PYFUNCTYPE(c_void_p, py_object, c_char_p)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )
    return ctypes.CFUNCTYPE(*signature)(pointer(capsule, label))


solve = bind("solve", c_int, c_void_p, c_void_p, *[c_int64] * 6, c_void_p, c_int64, c_void_p)
field = bind("distance_field", c_int, c_void_p, c_void_p, *[c_int64] * 4, c_void_p, c_int64)


@pytest.fixture
def workspace():
    made, free = bind("workspace_new", c_void_p)(), bind("workspace_free", None, c_void_p)
    yield made
    free(made)
    free(None)


def test_it_answers_as_python_does(workspace):
    rng = np.random.default_rng(0)
    for _ in range(200):
        grid = grids.random_grid(*rng.integers(1, 50, 2), 0.3, rng)
        grid[0, 0] = 0
        start, goal = grids.open_cells(grid, 2, rng)
        place = workspace, grid.ctypes, *grid.shape
        path, length = np.empty((grid.size, 2), np.int32), np.empty(1, np.int64)
        status = solve(*place, *start, *goal, path.ctypes, len(path), length.ctypes)
        expected = fastmaze.solve(grid, start, goal)
        assert status == (capi.OK if expected else capi.NO_ROUTE)
        assert list(map(tuple, path[: length[0]].tolist())) == (expected or [])
        distances = np.empty(grid.shape, np.int32)
        assert field(*place, *goal, distances.ctypes, distances.size) == capi.OK
        assert np.array_equal(distances, fastmaze.flow(grid, goal).distance)


@pytest.mark.usefixtures("processor")
@by_name("plan", PLANS | THIN)
def test_distance_field_gives_the_answer_of_flow(workspace, plan):
    grid = plan()
    for goal in *grids.open_cells(grid, 2, seeded()), *np.argwhere(grid == 0)[[0, -1]].tolist():
        expected, ran = traced(fastmaze.flow, grid, goal)
        assert ("bitboard" in ran) == (plan in PLANS.values())
        out = np.full(grid.size + 64, -7, np.int32)
        assert field(workspace, grid.ctypes, *grid.shape, *goal, out.ctypes, grid.size) == capi.OK
        assert kernels_run(workspace) == traced(fastmaze.flow, grid, goal)[1]
        assert np.array_equal(out[: grid.size], expected.distance.ravel())
        assert (out[grid.size :] == -7).all()


def test_it_checks_its_arguments(workspace):
    grid, out, length = (
        np.array([0, 0, 0, 1], np.uint8),
        np.full(8, -7, np.int32),
        np.empty(1, np.int64),
    )
    good = [workspace, grid.ctypes, 1, 4, 0, 0, 0, 2, out.ctypes, 4, length.ctypes]

    def changed(function, arguments, place, value):
        return function(*arguments[:place], value, *arguments[place + 1 :])

    for place, value in (0, None), (1, None), (2, 0), (3, 2**40), (8, None), (9, -1), (10, None):
        assert changed(solve, good, place, value) == capi.BAD_ARGUMENT
    for place, value in (4, 1), (5, -1), (7, 2**32):
        assert changed(solve, good, place, value) == capi.OUTSIDE_GRID
    assert (changed(solve, good, 7, 3), length[0]) == (capi.ON_WALL, 0)
    assert (changed(solve, good, 9, 2), length[0]) == (capi.BUFFER_TOO_SMALL, 3)
    assert (solve(*good[:8], None, 0, length.ctypes), length[0]) == (capi.BUFFER_TOO_SMALL, 3)
    whole = good[:4] + good[6:10]
    statuses = [changed(field, whole, *change) for change in [(6, None), (5, 4), (5, 3), (7, 3)]]
    assert statuses == [capi.BAD_ARGUMENT, capi.OUTSIDE_GRID, capi.ON_WALL, capi.BUFFER_TOO_SMALL]
    assert (out == -7).all()
