"""`cost_distance` on NumPy arrays."""

import subprocess
import sys

import numpy as np
import pytest

from fastmaze import CellError, MazeError, cost_distance, explore
from tests.rasters.reference import assert_right, random_job, tobler
from tests.support import grids, memory
from tests.support.checks import repickled
from tests.support.marks import measures_memory

ONES = np.ones((3, 4))


@pytest.mark.parametrize("seed", range(80))
def test_against_the_reference(seed):
    cost, sources, options = random_job(seed)
    assert_right(cost_distance(cost, sources, **options), cost, sources, options, paths=20)


@pytest.mark.parametrize("dtype", [bool, np.uint8, ">i2", np.int64, np.float16, np.float32])
def test_it_is_explore_under_the_conventions_of_gis(dtype):
    cost = (1 + 8 * grids.hills(90, 70)).astype(dtype).T
    rules = {"moves": 8, "charge": "mean", "corners": "ignore"}
    expected = explore(np.zeros(cost.shape), (3, 4), cost=cost, **rules).distance
    np.testing.assert_allclose(cost_distance(cost, (3, 4)).distance, expected, 1e-12)


def test_masked_cells_are_walls_whatever_they_hold():
    cost = np.ma.masked_less([[1, -9, 1], [1, -9, 1]], 0)
    assert cost_distance(cost, (0, 0)).source.tolist() == [[0, -1, -1], [0, -1, -1]]
    assert cost.data.min() == -9


def test_axes_of_length_one_are_set_aside():
    plain, banded = cost_distance(ONES, (1, 2)), ONES[None, :, :, None]
    for sources in (1, 2), plain.distance == 0, (plain.distance == 0)[None]:
        surface = cost_distance(banded, sources)
        assert np.array_equal(surface.distance, plain.distance[None, :, :, None])
        assert surface.path((1, 3)).tolist() == [[1, 2], [1, 3]]
    assert cost_distance(ONES[None], [(0, 1, 2)]).path((0, 1, 3)).tolist() == [[1, 2], [1, 3]]


@pytest.mark.parametrize(
    "sources",
    [
        [(0, 0), (0, 3)],
        np.array([[0, 0], [0, 3]], np.uint8),
        iter([(0, 0), np.array([0, 3])]),
        {(0, 0): "home", (0, 3): "work"},
        [[True, False, False, True]],
        np.ma.array([[True, True, False, True]], mask=[[0, 1, 0, 0]]),
    ],
    ids=lambda sources: type(sources).__name__,
)
def test_forms_of_sources(sources):
    assert cost_distance(np.ones((1, 4)), sources).source.tolist() == [[0, 0, 1, 1]]


def test_no_sources():
    surface = cost_distance(ONES, [], until=(0, 0))
    assert np.isinf(surface.distance).all() and (surface.source == -1).all()
    assert surface.path((0, 0)) is None


def test_a_repeated_source_counts_where_it_is_best():
    surface = cost_distance([[1, 1]], [(0, 0)] * 3, initial=[2, 1, 1])
    assert surface.source.tolist() == [[1, 1]]


def test_until_reaches_the_cells_that_are_just_as_far():
    surface = cost_distance(np.ones((5, 5)), (2, 2), until=(2, 3))
    assert np.count_nonzero(surface.source == 0) == 5


def test_snap_goes_to_the_nearest_open_cell_by_length():
    cost = np.full((5, 5), np.nan)
    cost[0, 2] = cost[2, 1] = 1
    assert cost_distance(cost, (2, 2), snap=2).distance[2, 1] == 0
    assert cost_distance(cost, (2, 2), snap=2, spacing=(1, 5)).distance[0, 2] == 0
    assert cost_distance(cost, (2, 2), snap=1, spacing=(1, 5)).distance[2, 1] == 0
    with pytest.raises(CellError, match=r"sources\[1\]=\(4, 4\).*snap=2"):
        cost_distance(cost, [(2, 2), (4, 4)], snap=2)


def test_a_snapped_until_has_a_path():
    surface = cost_distance([[1, 1, np.nan, np.nan]], (0, 0), until=(0, 2), snap=1)
    assert surface.path((0, 2)).tolist() == [[0, 0], [0, 1]]
    assert surface.path((0, 3)) is None


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.int16, np.uint64, np.float16])
def test_heights_of_any_dtype(dtype):
    height = np.array([[200, 190]], dtype)
    for toward, gradient in (False, -0.1), (True, 0.1):
        surface = cost_distance(1, (0, 0), height=height, spacing=100, toward=toward)
        assert surface.distance[0, 1] == pytest.approx(100 / tobler(gradient))


def test_a_knights_move_climbs_the_ridge_that_it_crosses():
    height = np.array([[0, 200, 0]] * 2)
    hours = cost_distance(1, (0, 0), height=height, spacing=30, moves=16).distance[1, 2]
    half = np.hypot(30, 60) / 2
    assert hours > 1000 and hours <= 1.000001 * (half / tobler(np.array([200, -200]) / half)).sum()


def test_heights_are_timed_in_bands_that_join_up():
    height = np.add.outer(np.arange(300) * 0.1, np.zeros(400))
    hours = cost_distance(1, (0, 0), height=height).distance[:, 0]
    np.testing.assert_allclose(hours, np.arange(300) / tobler(0.1), 1e-6)


@pytest.mark.slow
@measures_memory
@pytest.mark.parametrize(("cost_dtype", "dtype"), [(None, np.uint16), (np.int64, np.int64)])
def test_heights_take_at_most_60_bytes_a_cell(cost_dtype, dtype):
    height = (900 * grids.hills(1000, 1000)).astype(dtype)
    cost = np.ones(height.shape, cost_dtype) if cost_dtype else 1
    peak, _ = memory.peak_and_kept(lambda: cost_distance(cost, (0, 0), height=height, spacing=30))
    assert peak / height.size <= 60


def test_the_result_is_a_snapshot_that_pickles():
    cost = np.ones((1, 3, 4))
    surface = cost_distance(cost, [(2, 3), (0, 0)], toward=True, max_distance=2)
    expected = surface.distance.copy()
    cost[:] = 7
    for each in surface, repickled(surface):
        assert np.array_equal(each.distance, expected) and each.source[0, 0, 1] == 1
        assert each.path((0, 1)).tolist() == [[0, 1], [0, 0]]
        assert not each.distance.flags.writeable and not each.source.flags.writeable
        assert repr(each) == "<CostSurface of a 3x4 raster, in memory>"


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"cost": [[1, 1], [1, -2]]}, MazeError, r"cost at \(1, 1\) is -2.*NaN"),
        ({"cost": [[1, -np.inf]]}, MazeError, r"cost at \(0, 1\) is -inf"),
        ({"cost": [[1, 1e300]]}, MazeError, r"cost at \(0, 1\) is 1e\+300"),
        ({"cost": [[1, 1], [1]]}, MazeError, "cost is not rectangular"),
        ({"cost": [1, 1]}, MazeError, r"cost has shape \(2,\)"),
        ({"cost": np.ones((0, 3))}, MazeError, r"cost has shape \(0, 3\)"),
        ({"cost": [["a", "b"]]}, TypeError, "cost must be a raster of real numbers"),
        ({"cost": "cost.tif"}, TypeError, "cost must be a NumPy, Dask or xarray raster"),
        ({"cost": 1}, MazeError, "needs height"),
        ({"cost": np.broadcast_to(1, (50_000, 50_000))}, MazeError, "as a Dask array"),
        ({"cost": -1, "height": ONES}, MazeError, "cost=-1 is out of range"),
        ({"height": ONES.T}, MazeError, r"height has shape \(4, 3\)"),
        ({"cost": 1, "height": np.ones((2, 3, 4))}, MazeError, "height needs 2-D"),
        ({"speed": tobler}, MazeError, "speed applies only with height"),
        ({"height": ONES, "speed": 5}, TypeError, "speed must be a function"),
        ({"height": ONES, "speed": lambda g: g - 1}, MazeError, "speed gave -1.0"),
        ({"height": ONES, "speed": lambda g: g * np.nan}, MazeError, "speed gave nan"),
        ({"height": ONES, "speed": lambda g: None}, TypeError, "speed must return"),
        ({"cost": [[np.nan, 1]]}, CellError, r"sources\[0\]=\(0, 0\) is on a wall.*snap="),
        ({"cost": [[1, np.inf]], "until": (0, 1)}, CellError, r"until=\(0, 1\).*snap="),
        ({"sources": [(0, 0), (3, 0)]}, CellError, r"sources\[1\]=\(3, 0\) is outside"),
        ({"sources": [(0, 0), (0.5, 0)]}, TypeError, r"sources\[1\] must be a pair"),
        ({"sources": np.nonzero(ONES)}, TypeError, "argwhere"),
        ({"sources": ONES}, TypeError, "a mask must be bool"),
        ({"sources": ONES.T > 0}, MazeError, r"sources has shape \(4, 3\)"),
        ({"sources": None}, TypeError, "sources must be cells"),
        ({"sources": {"x": 0, "y": 0}}, TypeError, "pass an xarray DataArray"),
        ({"sources": {(0, 0), (1, 1)}, "initial": [0, 1]}, TypeError, "sources is a set"),
        ({"initial": [0, 1]}, MazeError, "initial has shape"),
        ({"moves": 26}, MazeError, "moves=26"),
        ({"spacing": (30, -30)}, MazeError, "spacing"),
        ({"max_distance": -1}, MazeError, "max_distance=-1"),
        ({"snap": -1}, MazeError, "snap=-1"),
        ({"snap": 1.5}, TypeError, "snap must be an integer"),
        ({"workers": 0}, MazeError, "workers=0"),
        ({"toward": "yes"}, TypeError, "toward"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        cost_distance(**{"cost": ONES, "sources": (0, 0)} | arguments)


def test_numpy_arrays_import_neither_dask_nor_xarray():
    program = (
        "import sys; from fastmaze import cost_distance;"
        "cost_distance([[1, 2]], (0, 0)).source; assert not {'dask', 'xarray'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
