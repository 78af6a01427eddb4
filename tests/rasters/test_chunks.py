"""`cost_distance` on Dask arrays, with the schedulers that run in this process."""

import itertools
import signal
import threading
import time

import numpy as np
import pytest

import fastmaze
from fastmaze import CellError, MazeError, cost_distance, generate
from tests.rasters.reference import assert_right, random_job
from tests.support import grids
from tests.support.checks import repickled
from tests.support.signals import ctrl_c_after, needs_timers

dask = pytest.importorskip("dask")
da = pytest.importorskip("dask.array")


def uneven_chunks(shape, rng):
    """Some may be thinner than a move is long, and some empty."""
    most = 5 if len(shape) == 2 else 3
    cuts = [np.sort(rng.integers(0, size + 1, rng.integers(most))) for size in shape]
    return tuple(
        tuple(np.diff([0, *at, size]).tolist()) for at, size in zip(cuts, shape, strict=True)
    )


def watched(array, chunks, on_read):
    """A Dask array that calls `on_read` with the position of each chunk that is read."""

    def read(block, block_id=None):
        on_read(block_id)
        return block

    return da.from_array(array, chunks).map_blocks(read, meta=array[:0, :0])


@pytest.mark.parametrize(
    "seed", [*range(30), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(30, 200))]
)
@pytest.mark.many_cases
def test_against_the_reference(seed):
    cost, sources, options = random_job(seed)
    lazy, name = {"cost": cost, **options}, "cost" if np.ndim(cost) else "height"
    chunks = uneven_chunks(lazy[name].shape, np.random.default_rng(seed))
    lazy[name] = da.from_array(lazy[name], chunks)
    with dask.config.set(scheduler="synchronous" if seed % 3 else "threads"):
        surface = cost_distance(sources=sources, **lazy)
        assert surface.distance.chunks == surface.source.chunks == chunks
        assert_right(surface, cost, sources, options, paths=4)


def test_a_maze_takes_as_many_rounds_as_it_needs():
    cost = np.where(generate(41, 41, seed=0), np.nan, 1)
    surface = cost_distance(da.from_array(cost, 11), (1, 1), moves=4)
    expected = cost_distance(cost, (1, 1), moves=4)
    np.testing.assert_array_equal(surface.distance, expected.distance)
    assert np.array_equal(surface.path((39, 39)), expected.path((39, 39)))


@pytest.mark.parametrize("option", [{}, {"snap": 1}, {"initial": np.arange(9) / 9}], ids=list)
@pytest.mark.parametrize("shape", [(12, 10), (4, 5, 6)])
def test_a_lazy_mask_numbers_its_sources_in_reading_order(shape, option):
    rng = np.random.default_rng(0)
    cost, mask = rng.uniform(1, 2, shape), (rng.permutation(120) < 9).reshape(shape)
    expected = cost_distance(cost, mask, **option)
    surface = cost_distance(da.from_array(cost, 4), da.from_array(mask, 5), **option)
    np.testing.assert_array_equal(surface.source, expected.source)
    assert np.array_equal(surface.path((3,) * len(shape)), expected.path((3,) * len(shape)))


def test_cost_decides_the_kind_of_the_result():
    cost = np.ma.masked_equal([[[1, 2, -1, 4]] * 2], -1)
    height, mask = np.ma.masked_equal([[0, 1, 2, 3], [0, 9, 2, 3]], 9), np.eye(2, 4, 3, bool)
    expected = cost_distance(cost, mask, height=height).distance
    for lazy in itertools.product([False, True], repeat=3):
        arrays = [
            da.from_array(array, 2, asarray=False) if is_lazy else array
            for array, is_lazy in zip((cost, mask, height), lazy, strict=True)
        ]
        distance = cost_distance(*arrays[:2], height=arrays[2]).distance
        assert isinstance(distance, da.Array if lazy[0] else np.ndarray)
        np.testing.assert_allclose(distance, expected, 1e-12)


def test_snap_crosses_into_other_chunks():
    cost = np.ones((8, 8))
    cost[:5, :6] = np.nan
    options = {"sources": [(7, 7), (3, 1), (0, 3)], "until": (3, 4), "snap": 3}
    expected = cost_distance(cost, **options)
    surface = cost_distance(da.from_array(cost, 4), **options)
    np.testing.assert_allclose(surface.distance, expected.distance, 1e-12)
    assert surface.source[5, 1].compute() == 1
    assert surface.path((3, 4))[-1].tolist() == [3, 6]


@pytest.mark.parametrize(
    ("wall", "option"), [(np.nan, {}), (1, {"max_distance": 12}), (1, {"until": (5, 17)})]
)
def test_chunks_that_no_route_reaches_are_not_read(wall, option):
    cost, read = np.ones((10, 60)), []
    cost[:, 18] = wall
    surface = cost_distance(watched(cost, 10, read.append), (5, 5), **option)
    assert np.array_equal(np.isfinite(surface.distance.compute())[5], np.arange(60) < 18)
    assert surface.source.max().compute() == 0 and surface.path((5, 55)) is None
    assert set(read) == {(0, 0), (0, 1)}


def test_results_are_lazy_and_read_only_their_own_chunks():
    read = []
    surface = cost_distance(watched(np.ones((30, 40)), 10, read.append), (15, 2))
    read.clear()
    distance, source = surface.distance, surface.source
    assert not read
    assert dask.compute(distance[15, 25], source[15, 25]) == (23, 0)
    assert set(read) == {(1, 2)}
    assert len(surface.path((15, 25))) == 24
    assert set(read) == {(1, 0), (1, 1), (1, 2)}


def test_chunks_of_hills_are_visited_less_than_twice():
    read = []
    cost_distance(watched(1 + 8 * grids.hills(256, 256), 32, read.append), (40, 100))
    assert 64 <= len(read) < 128


def test_a_raster_past_int32():
    def small_ones(block_info):
        assert block_info[None]["chunk-shape"] == (30, 30)
        return np.ones((30, 30))

    chunks = (*[40_000] * 2, 30, 30), (*[40_000] * 2, 30, 30)
    cost = da.map_blocks(small_ones, chunks=chunks, meta=np.ones((0, 0)))
    surface = cost_distance(cost, [(80_020, 80_020)], until=(80_033, 80_033), max_distance=19)
    assert surface.path((80_033, 80_033)).tolist() == [[at, at] for at in range(80_020, 80_034)]
    assert surface.distance[80_020, 80_035].compute() == 15
    assert surface.source[80_033, 80_033].compute() == 0


def test_errors_name_cells_of_the_whole_raster():
    cost = np.ones((9, 9))
    cost[7, 5] = -3
    with pytest.raises(MazeError, match=r"cost at \(7, 5\) is -3"):
        cost_distance(da.from_array(cost, 4), (0, 0))
    cost[7, 5] = np.nan
    mask = np.isnan(cost) | np.eye(9, 9, 8, bool)
    for sources in np.argwhere(mask), da.from_array(mask, 4):
        with pytest.raises(CellError, match=r"sources\[1\]=\(7, 5\) is on a wall"):
            cost_distance(da.from_array(cost, 4), sources, max_distance=0)


def test_bad_chunks_are_refused_at_once():
    with pytest.raises(MazeError, match=r"chunks of 50000x50000.*rechunk\(2048\)"):
        cost_distance(da.ones((50_000, 100_000), chunks=50_000), (0, 0))
    cost = da.ones((4, 4), chunks=2)
    with pytest.raises(MazeError, match="compute_chunk_sizes"):
        cost_distance(cost[cost[:, 0] > 0], (0, 0))


def test_workers_go_to_each_search(monkeypatch):
    def explore(*arguments, workers, **options):
        asked.append(workers)
        return fastmaze.explore(*arguments, workers=workers, **options)

    asked = []
    monkeypatch.setattr("fastmaze._rasters.search.explore", explore)
    for cost in np.ones((2, 4)), da.ones((2, 4), chunks=2):
        assert cost_distance(cost, (0, 0), workers=2).distance[0, 3] == 3
    assert asked == [2] * 4


def test_the_result_pickles():
    surface = repickled(cost_distance(da.from_array(np.ones((2, 6)), 2), (0, 0)))
    assert surface.distance[0].compute().tolist() == [0, 1, 2, 3, 4, 5]
    assert len(surface.path((0, 5))) == 6
    assert repr(surface) == "<CostSurface of a 2x6 raster, in chunks>"


def test_the_progress_bar_counts_visits(capsys):
    pytest.importorskip("tqdm")
    cost_distance(da.ones((2, 6), chunks=2), (0, 0), progress=True)
    assert "3/3" in capsys.readouterr().err.split("\r")[-1]


@needs_timers
def test_ctrl_c_stops_the_visits():
    read = []

    def interrupt(key):
        read.append(key)
        if len(read) == 3:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGALRM)

    # Not SIGINT itself, which a process in the background ignores.
    with pytest.raises(KeyboardInterrupt), ctrl_c_after(60):
        cost_distance(watched(np.ones((2, 100)), 2, interrupt), (0, 0))
    time.sleep(0.05)
    assert len(read) == 3
