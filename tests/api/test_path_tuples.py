"""A path's tuples are shared or used again, and no caller can tell."""

import gc

import numpy as np
import pytest

from fastmaze import solve

GRID = np.zeros((300, 21_000), np.uint8)
# Within the shared cells, across their edge, past the shared ints, and longer than all the spares.
STRETCHES = [(3, 0, 200), (5, 100, 700), (299, 1900, 2200), (280, 0, 20_999)]


def along(row, first, last):
    return solve(GRID, (row, first), (row, last))


def expected(row, first, last):
    return [(row, col) for col in range(first, last + 1)]


@pytest.mark.parametrize("stretch", STRETCHES, ids=str)
def test_what_the_caller_keeps_never_changes(stretch):
    whole, some, keys = along(*stretch), along(*stretch)[1::7], dict.fromkeys(along(*stretch)[::50])
    for other in STRETCHES * 2:
        assert along(*other) == expected(*other)
    cells = expected(*stretch)
    assert (whole, some, list(keys)) == (cells, cells[1::7], cells[::50])
    assert all(cell in keys for cell in cells[::50])


def test_a_cell_has_its_own_hash():
    for stretch in STRETCHES * 2:
        hashes = list(map(hash, along(*stretch)))
        assert hashes == list(map(hash, expected(*stretch)))


def test_a_path_is_a_new_list():
    first = along(*STRETCHES[1])
    first.clear()
    assert along(*STRETCHES[1]) == expected(*STRETCHES[1])


def test_a_finaliser_may_solve_while_a_path_is_built():
    class Litter:
        def __init__(self):
            self.cycle = self

        def __del__(self):
            inner.append(along(*STRETCHES[2]))

    inner, outer, threshold = [], [], gc.get_threshold()
    try:
        gc.set_threshold(50)
        for _ in range(5):
            Litter()
            outer.append(along(*STRETCHES[3]))
    finally:
        gc.set_threshold(*threshold)
    gc.collect()
    assert inner == [expected(*STRETCHES[2])] * 5
    assert outer == [expected(*STRETCHES[3])] * 5
