"""Calls fastmaze inside a Numba loop, through the addresses of its C functions."""

from ctypes import CFUNCTYPE, c_int, c_int64, c_void_p

import numpy as np
from numba import njit
from numba.extending import get_cython_function_address

import fastmaze
from fastmaze.capi import OK


def bind(name, *signature):
    return CFUNCTYPE(*signature)(get_cython_function_address("fastmaze.capi", name))


workspace_new = bind("workspace_new", c_void_p)
workspace_free = bind("workspace_free", None, c_void_p)
solve = bind("solve", c_int, c_void_p, c_void_p, *[c_int64] * 6, c_void_p, c_int64, c_void_p)


@njit("int64(uint8[:, ::1], int64[:, :, ::1])", nogil=True)
def total_steps(grid, queries):
    rows, cols = grid.shape
    path, length = np.empty((grid.size, 2), np.int32), np.empty(1, np.int64)
    workspace = workspace_new()
    total = 0
    for query in queries:
        (row, col), (goal_row, goal_col) = query[0], query[1]
        ends = row, col, goal_row, goal_col
        status = solve(
            workspace, grid.ctypes, rows, cols, *ends, path.ctypes, len(path), length.ctypes
        )
        if status == OK:
            total += length[0] - 1
    workspace_free(workspace)
    return total


if __name__ == "__main__":
    grid = fastmaze.generate(15, 27, seed=1, loops=0.5)
    queries = np.random.default_rng(0).choice(np.argwhere(grid == 0), (1000, 2))
    print(total_steps(grid, queries), "steps in Numba")
    print(sum(fastmaze.distance(grid, start, goal) for start, goal in queries), "steps in Python")
