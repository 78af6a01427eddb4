"""Dask arrays and DataArrays in the calls that read them whole."""

import collections
import sys
import uuid

import numpy as np
import pytest

import fastmaze
from fastmaze import Maze, MazeError

da = pytest.importorskip("dask.array")
xr = pytest.importorskip("xarray")

COST = np.array([[1, 2, np.nan], [4, 5, 6], [7, 8, 9]])
CELLS = [[0, 0], [0, 1]]

CALLS = {
    "solve": lambda grid, **more: fastmaze.solve(grid, (0, 0), (2, 2), **more),
    "explore": lambda grid, **more: fastmaze.explore(grid, (0, 0), **more).distance.tolist(),
    "geodesic": lambda grid, **more: fastmaze.geodesic(grid, (0, 0), **more).distance.tolist(),
    "Maze": lambda grid, **more: Maze(grid, **more).distance((0, 0), (2, 2)),
}


@pytest.fixture(params=[lambda array: array, xr.DataArray], ids=["Dask", "DataArray"])
def lazy(request):
    """Makes lazy arrays, and counts in `lazy.reads` how often each is computed."""

    def make(values):
        def read(block):
            make.reads[name] += 1
            return block

        name, array = uuid.uuid4().hex, np.asarray(values)
        meta = np.empty((0,) * array.ndim, array.dtype)
        return request.param(da.from_array(array, -1).map_blocks(read, meta=meta, name=name))

    make.reads = collections.Counter()
    return make


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_dimensions_in_another_order_are_an_error(call):
    cost = xr.DataArray(COST, dims=("y", "x"))
    assert call(cost.isnull(), cost=cost) == call(np.isnan(COST), cost=COST)
    with pytest.raises(MazeError, match=r"cost has the dim.*cost\.transpose\('y', 'x'\)"):
        call(cost.isnull(), cost=cost.T)


def test_the_other_arrays_follow_the_order_too():
    cost = xr.DataArray(np.ones((3, 3)), dims=("y", "x"))
    with pytest.raises(MazeError, match="blocked has the dimensions"):
        CALLS["solve"](np.zeros((3, 3)), cost=cost, blocked=cost.T > 1)
    with pytest.raises(MazeError, match=r"move_cost\.transpose\('y', 'x', \.\.\.\)"):
        CALLS["solve"](cost - 1, move_cost=cost.T.expand_dims(move=4, axis=2))


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_grid_and_its_cost_are_computed_once(call, lazy):
    cost = lazy(COST)
    assert call(np.isnan(cost), cost=cost) == call(np.isnan(COST), cost=COST)
    assert list(lazy.reads.values()) == [1]


def test_cells_and_links_are_computed_once(lazy):
    grid = np.zeros((3, 3))
    assert fastmaze.distance_many(grid, lazy(CELLS), lazy([2, 2])).tolist() == [4, 3]
    assert fastmaze.line_of_sight(grid, lazy([2, 2]), lazy(CELLS)).all()
    assert fastmaze.Crowd(grid, lazy(CELLS), lazy([2, 2])).goals.tolist() == [[2, 2]] * 2
    assert fastmaze.distance(grid, (0, 0), (2, 2), links=lazy([[[0, 0], [2, 2]]])) == 1
    assert list(lazy.reads.values()) == [1] * 7


def test_a_grid_past_the_size_limit_is_not_computed():
    cost = da.ones((50_000, 50_000), chunks=25_000)
    with pytest.raises(MazeError, match="size limit"):
        fastmaze.explore(cost < 0, (0, 0), cost=cost)


def test_dask_knows_the_size_of_a_maze():
    from dask.sizeof import sizeof

    grid = np.zeros((100, 100), np.uint8)
    grid[50] = 1  # so that it keeps a region for each cell
    plain, with_cost = Maze(grid), Maze(grid, cost=np.full(grid.shape, 0.1))
    assert 5 * grid.size < sizeof(plain) == sys.getsizeof(plain) < 6 * grid.size
    assert sizeof(with_cost) - sizeof(plain) == pytest.approx(8 * grid.size, rel=0.05)
    assert sizeof(plain.indexed()) > 2 * sizeof(plain)
