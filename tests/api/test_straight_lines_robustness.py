"""`geodesic`, `smooth` and `line_of_sight` under bad pickles, signals, threads and low memory."""

import contextlib
import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fastmaze
from tests.support import ROOT, grids, memory
from tests.support.fuzzing import fuzz, st
from tests.support.marks import measures_memory
from tests.support.signals import interrupt, needs_timers

GRID = np.array([[0, 0, 0], [0, 1, 0]])
FIELD = fastmaze.geodesic(GRID, (0, 0), spacing=(2, 1))


@fuzz
def test_a_pickle_full_of_noise(data):
    state, copy = FIELD.__getstate__(), fastmaze.Geodesic.__new__(fastmaze.Geodesic)
    name = data.draw(st.sampled_from(["distance", "heading"]))
    dtype, shape, stored = state[name]
    noise = data.draw(st.binary(min_size=len(stored), max_size=len(stored)))
    with contextlib.suppress(fastmaze.MazeError):
        copy.__setstate__(state | {name: (dtype, shape, noise)})
        assert copy.directions(GRID == 0).shape == (5, 2)
        for cell in np.ndindex(GRID.shape):
            line = copy.path_from(cell)
            assert line is None or np.isfinite(line).all()
        assert (copy.source < GRID.size).all()


def test_headings_that_lead_in_a_circle_are_refused():
    copy = fastmaze.Geodesic.__new__(fastmaze.Geodesic)
    circle = ("int16", (1, 2, 2), np.array([0, 9, 0, -9], "<i2").tobytes())
    copy.__setstate__(fastmaze.geodesic([[0, 0]], (0, 0)).__getstate__() | {"heading": circle})
    with pytest.raises(fastmaze.MazeError, match="damaged"):
        copy.path_from((0, 0))
    with pytest.raises(fastmaze.MazeError, match="damaged"):
        _ = copy.source


@needs_timers
@pytest.mark.parametrize("name", ["geodesic", "path_from", "source", "line_of_sight"])
def test_ctrl_c_stops_it_and_leaves_the_library_usable(name):
    grid = np.zeros((1, 10**6) if name == "path_from" else (1500, 1500), np.uint8)
    far = np.subtract(grid.shape, 1)
    field = fastmaze.geodesic(grid, (0, 0)) if name in ("path_from", "source") else None
    calls = {
        "geodesic": lambda: fastmaze.geodesic(grid, (0, 0)),
        "path_from": lambda: field.path_from(far),
        "source": lambda: field.source,
        "line_of_sight": lambda: fastmaze.line_of_sight(grid, (0, 0), np.tile(far, (10**5, 1))),
    }
    assert interrupt(calls[name])
    assert np.array_equal(fastmaze.geodesic(GRID, (0, 0), spacing=(2, 1)).distance, FIELD.distance)


def test_threads_share_a_maze_and_a_field():
    grid = grids.random_grid(120, 120, 0.05)
    cells = grids.open_cells(grid, 12, np.random.default_rng(0))
    maze, shared = fastmaze.Maze(grid, moves=8), fastmaze.geodesic(grid, cells[0])

    def answers(cell):
        return (
            fastmaze.geodesic(grid, cell).distance.tobytes(),
            shared.path_from(cell).tobytes(),
            maze.line_of_sight(cell, grid == 0).tobytes(),
            maze.smooth(maze.solve(cell, cells[0])),
        )

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answers, cells)) == list(map(answers, cells))


def test_a_racing_writer_causes_no_nan_or_hang():
    grid, cost, done = np.zeros((150, 150), np.uint8), np.ones((150, 150)), threading.Event()
    rng, answered = np.random.default_rng(0), 0

    def scribble():
        while not done.is_set():
            for choices in [np.nan, -5, np.inf, 0, 1e308], [1, 2], [1, 3]:
                cost[1:] = rng.choice(choices, cost[1:].shape)
                grid[1:] = rng.random(grid[1:].shape) < 0.1

    writer = threading.Thread(target=scribble)
    writer.start()
    try:
        while answered < 15:
            with contextlib.suppress(fastmaze.MazeError):  # a bad cost
                field = fastmaze.geodesic(grid, (0, 0), cost=cost)
                assert (field.distance >= 0).all()
                assert not field.path_from(np.argwhere(field.reached)[-1])[-1].any()
                answered += 1
    finally:
        done.set()
        writer.join()


def bytes_a_cell(shape, has_costs):
    grid, source = np.zeros(shape, np.uint8), (0,) * len(shape)
    cost = np.random.default_rng(0).integers(1, 3, shape, np.uint8) if has_costs else None
    return memory.peak_and_kept(lambda: fastmaze.geodesic(grid, source, cost=cost))[0] / grid.size


@pytest.mark.slow
@measures_memory
def test_the_bytes_a_cell_that_the_manual_states():
    stated = {((1000, 1000), False): 12, ((1000, 1000), True): 20, ((100, 100, 100), False): 14}
    with multiprocessing.get_context("spawn").Pool(1) as pool:  # with no freed pages to use
        for case, size in stated.items():
            assert 0.8 * size < pool.apply(bytes_a_cell, case) < 1.15 * size


UNDER_A_CAP = """
import resource, numpy as np, pytest, fastmaze
from tests.support import memory

grid = np.zeros((6000, 6000), np.uint8)
corridor = fastmaze.geodesic(grid.reshape(1, -1)[:, :2_000_000], (0, 0))
resource.setrlimit(resource.RLIMIT_AS, (memory.status_bytes("VmSize") + 12 * 2**20, -1))
for call in [
    lambda: fastmaze.geodesic(grid, (0, 0)),
    lambda: corridor.path_from((0, 1_999_999)),
    lambda: fastmaze.line_of_sight(grid, (0, 0), (5999, 5999), blocked=(1, 5)),
]:
    with pytest.raises(MemoryError):
        call()
assert fastmaze.geodesic(grid, (0, 0), max_distance=9).path_from((0, 9)).shape == (10, 2)
"""


@pytest.mark.slow
@measures_memory
def test_running_out_of_memory_raises_and_leaves_the_library_usable():
    subprocess.run([sys.executable, "-c", UNDER_A_CAP], cwd=ROOT, check=True, timeout=60)
