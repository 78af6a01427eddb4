"""`cost_distance` on Dask: beside itself in memory, beside xarray-spatial, and at full scale.

The last three sections start worker processes on 127.0.0.1, and need Linux. `--quick` makes their
rasters much smaller.
"""

import contextlib
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from time import perf_counter

import numpy as np

from bench.contest import time_calls
from bench.tables import against_itself, duration, print_header, print_row, times
from fastmaze import cost_distance, generate
from tests.support import grids, memory

CHUNK = 2048


def terrains(side, settings):
    seed = settings.variant
    return {
        "hills": lambda: (1 + 8 * grids.hills(side, side, seed)).astype(np.float32),
        "land cover": lambda: grids.land_cover(side, side, seed),
    }


def some_cells(cost, count, settings):
    cells = settings.rng().integers(cost.shape, size=(100 * count, 2))
    return cells[np.isfinite(cost[tuple(cells.T)])][: settings.count(count)]


def chunks(settings):
    import dask.array as da

    def measure(make_cost):
        cost = make_cost()
        lazy, sources = da.from_array(cost, side // 4), some_cells(cost, 3, settings)
        calls = [
            lambda: [cost_distance(cost, source).distance for source in sources],
            lambda: [cost_distance(lazy, source).distance.compute() for source in sources],
        ]
        np.testing.assert_allclose(calls[0](), calls[1](), 1e-11)
        return [seconds / len(sources) for seconds in time_calls(calls, 1)]

    side = 1024 if settings.quick else 4096
    jobs = {name: partial(measure, make) for name, make in terrains(side, settings).items()}
    title = f"Rasters of {side}×{side} in 4×4 chunks, on one thread, result computed"
    with one_thread():
        against_itself(title, ["In memory", "In chunks"], jobs, settings, "6× on hills")


def one_thread():
    import dask

    return dask.config.set(scheduler="synchronous")


def chunk_visits(settings):
    import dask.array as da

    def visits(cost, source):
        def count(block):
            read.append(1)
            return block

        read = []
        cost_distance(da.from_array(cost, 128).map_blocks(count, meta=cost[:0, :0]), source)
        return len(read) / 64

    costs = terrains(1024, settings) | {
        "level ground": lambda: np.ones((1024, 1024)),
        "maze": lambda: np.where(generate(1024, 1024, seed=settings.variant), np.nan, 1),
    }
    print_header("Visits to each of 8×8 chunks, from one source", "Raster of 1024×1024", "Visits")
    for name, make_cost in settings.chosen(costs):
        cost = make_cost()
        with one_thread():
            counts = [visits(cost, source) for source in some_cells(cost, 4, settings)]
        print_row(name, f"{np.mean(counts):.1f}")


def beside_xarray_spatial(settings):
    import xarray as xr
    import xrspatial

    title = "Rasters of 1024×1024 in chunks of 256×256, on Dask's threads, result computed"
    print_header(title, "Raster", "xarray-spatial", "Its wrong cells", "Ours", "Faster", "Target")
    coords = {"y": np.arange(1024.0), "x": np.arange(1024.0)}
    for name, make_cost in settings.chosen(terrains(1024, settings)):
        cost, seconds, wrong = xr.DataArray(make_cost(), coords), [], []
        lazy = cost.chunk(256)
        for place, source in enumerate(some_cells(cost.data, 4, settings)):
            targets = xr.zeros_like(cost)
            targets[tuple(source)] = 1
            calls = [
                partial(computed, xrspatial.cost_distance, targets.chunk(256), lazy),
                partial(computed, lambda *both: cost_distance(*both).distance, lazy, source),
            ]
            with warnings.catch_warnings(action="ignore"):  # it warns that it will be slow
                if place == 0:
                    calls[0]()  # Numba compiles it
                (theirs, their_time), (ours, our_time) = map(timed, calls)
            np.testing.assert_allclose(ours, cost_distance(cost, source).distance, 1e-11)
            wrong.append(1 - np.isclose(theirs, ours, 1e-4).mean())
            seconds.append((their_time, our_time))
        theirs, ours = np.mean(seconds, axis=0)
        ratio, target = times(theirs / ours), "8×" * (name == "hills")
        print_row(name, duration(theirs), f"{np.mean(wrong):.1%}", duration(ours), ratio, target)


def computed(function, *arguments):
    return function(*arguments).compute()


def timed(call):
    began = perf_counter()
    return call(), perf_counter() - began


def hills_block(rows, cols, seed):
    """Costs from 1 to 9 that depend only on the position: waves of 300 to 3,000 cells."""
    rng = np.random.default_rng(seed)
    down, across = (
        np.sin(np.outer(at, 2 * np.pi / rng.uniform(300, 3000, 12)) + rng.uniform(0, 7, 12))
        for at in (rows, cols)
    )
    cost = (down / 1.2).astype(np.float32) @ across.T.astype(np.float32)
    cost += 5
    return cost.clip(1, 9, out=cost)


def land(side, seed, chunk=CHUNK):
    """Hills whose chunks are made whenever they are read."""
    import dask.array as da

    def block(block_info):
        rows, cols = (np.arange(*span) for span in block_info[None]["array-location"])
        return hills_block(rows, cols, seed)

    chunks = da.core.normalize_chunks(chunk, (side, side))
    return da.map_blocks(block, chunks=chunks, meta=np.empty((0, 0), np.float32))


@contextlib.contextmanager
def cluster(workers):
    from distributed import Client, LocalCluster

    local = LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with local, Client(local) as client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # the borders
        farthest(land(256, 0, 64), (0, 0))  # so that the workers have imported everything
        yield client


def farthest(cost, source):
    return float(cost_distance(cost, source).distance.max().compute())


def on_a_cluster(workers, side, chunk, seed):
    """The greatest distance, the seconds, and the peak bytes of the caller and of a worker."""
    source = np.random.default_rng(seed).integers(side, size=2)
    with cluster(workers) as client:
        found, seconds = timed(partial(farthest, land(side, seed, chunk), source))
        worker_peak = max(client.run(memory.status_bytes, "VmHWM").values())
    return found, seconds, memory.status_bytes("VmHWM"), worker_peak


def in_a_new_process(*arguments):
    """`on_a_cluster`, whose peak memory then owes nothing to other sections."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(on_a_cluster, *arguments).result()


def two_workers(settings):
    side = 4096 if settings.quick else 8192
    title = f"Hills of {side}×{side} on worker processes, result reduced to its maximum"
    print_header(title, "Chunks", "One worker", "Two workers", "Faster", "Target")
    for name, chunk in settings.chosen({"1024×1024": 1024, "2048×2048": 2048}):
        one, two = (in_a_new_process(workers, side, chunk, settings.variant) for workers in (1, 2))
        assert one[0] == two[0] < np.inf
        print_row(name, duration(one[1]), duration(two[1]), times(one[1] / two[1]), "1.5×")


def at_scale(title, sides, settings):
    columns = "Time", "Time a cell", "Peak of the caller and scheduler", "Peak of a worker"
    print_header(f"{title}, in chunks of {CHUNK}×{CHUNK} on two workers", "Hills", *columns)
    for side in sides:
        found, seconds, *peaks = in_a_new_process(2, side, CHUNK, settings.variant)
        assert side / 2 < found < 13 * side
        sizes = (f"{peak / 1e6:.0f} MB" for peak in peaks)
        print_row(f"{side:,}×{side:,}", duration(seconds), duration(seconds / side**2), *sizes)


def ten_times_the_cells(settings):
    at_scale("Ten times the cells", (2500, 7906) if settings.quick else (8192, 25_905), settings)


def past_int32(settings):
    at_scale("A raster past `int32`", [5000 if settings.quick else 50_000], settings)


SECTIONS = {
    "chunks": chunks,
    "chunks-visits": chunk_visits,
    "chunks-peer": beside_xarray_spatial,
    "chunks-workers": two_workers,
    "chunks-growth": ten_times_the_cells,
    "chunks-huge": past_int32,
}
