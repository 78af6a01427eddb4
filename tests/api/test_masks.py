"""A mask counts however the array arrives."""

import numpy as np
import pytest

from fastmaze import Crowd, distance, explore, flow, render, to_image

OPEN = np.zeros((2, 3), np.uint8)
HIDDEN = np.array([[0, 1, 0], [0, 0, 0]], bool)
ENDS = (0, 0), (0, 2)


class Variable:
    """Hands its data over as a netCDF variable does."""

    def __init__(self, array):
        self.array, self.reads = array, 0

    def __array__(self, dtype=None, copy=None):
        self.reads += 1
        return self.array

    def __len__(self):
        return len(self.array)

    def __getitem__(self, index):
        return self.array[index]


def in_dask(array):
    return pytest.importorskip("dask.array").from_array(array, chunks=2, asarray=False)


def in_rows(array):
    return list(map(Variable, array)) if array.ndim > 1 else Variable(array)


@pytest.fixture(params=[np.ma.array, Variable, in_dask, in_rows])
def masked(request):
    return lambda values, mask: request.param(np.ma.array(values, mask=mask))


def test_masked_cells_are_walls(masked):
    assert distance(masked(OPEN, HIDDEN), *ENDS) == 4
    assert render(masked(OPEN, HIDDEN)) == ".#.\n..."
    assert distance(OPEN, *ENDS, cost=masked(OPEN + 1, HIDDEN)) == 4
    assert distance(OPEN, *ENDS, blocked=masked(OPEN != 0, HIDDEN)) == 4


def test_a_mask_that_hides_nothing_changes_nothing(masked):
    assert distance(masked(OPEN, False), *ENDS, cost=masked(OPEN + 1, False)) == 2


def test_masked_exits_are_closed(masked):
    hidden = HIDDEN[..., None].repeat(4, axis=2)
    assert distance(OPEN, *ENDS, exits=masked(np.ones_like(hidden), hidden)) == 4


def test_masked_cells_are_no_goals(masked):
    assert np.array_equal(flow(OPEN, masked(OPEN == 0, HIDDEN)).distance, HIDDEN)


def test_masked_heat_is_not_drawn(masked):
    pytest.importorskip("PIL")
    pixels = np.asarray(to_image(OPEN, heat=masked(OPEN + 1, HIDDEN), scale=1))
    assert np.array_equal(pixels.min(axis=2) == 255, HIDDEN)


def test_a_masked_number_is_never_used(masked):
    pair, pairs = masked([1, 1], [0, 1]), masked([[0, 1], [1, 0]], [[0, 0], [0, 1]])
    for name, call in [
        ("start", lambda: distance(OPEN, pair, (0, 0))),
        ("sources", lambda: explore(OPEN, pair)),
        (r"sources\[1\]", lambda: explore(OPEN, pairs)),
        (r"initial\[1\] is masked", lambda: explore(OPEN, list(ENDS), initial=pair)),
        (r"moves\[1\]", lambda: distance(OPEN, *ENDS, moves=pairs)),
        ("spacing", lambda: distance(OPEN, *ENDS, spacing=pair)),
        ("wrap", lambda: distance(OPEN, *ENDS, wrap=pair)),
        ("agents", lambda: Crowd(OPEN, list(ENDS), (1, 1)).remove(pair)),
    ]:
        with pytest.raises(TypeError, match=name):
            call()


def test_a_variable_is_read_once():
    grid, cost = Variable(np.ma.array(OPEN, mask=HIDDEN)), Variable(OPEN + 1)
    assert distance(grid, *ENDS, cost=cost) == 4
    assert (grid.reads, cost.reads) == (1, 1)
