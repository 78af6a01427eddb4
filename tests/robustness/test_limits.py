"""Size and memory. `python -m bench extremes` runs these at full scale."""

import multiprocessing
import subprocess
import sys

import numpy as np
import pytest

import fastmaze
from tests.support import ROOT, grids, memory
from tests.support.marks import measures_memory

pytestmark = pytest.mark.slow


def test_a_million_step_corridor():
    grid = grids.spiral(1421)
    tree = fastmaze.explore(grid, (0, 0))
    path = fastmaze.solve(grid, (0, 0), tree.order[-1])
    assert len(path) > 1_000_000
    assert np.array_equal(path, tree.order)


@pytest.mark.parametrize("shape", [(1, 10**6), (10**6, 1), (2, 10**6), (10**6, 2)])
@pytest.mark.parametrize("rules", [{}, {"moves": 8, "diagonal_cost": 1.5}])
def test_long_thin_grids(shape, rules):
    steps = fastmaze.distance(
        grids.open_grid(*shape), (0, 0), (shape[0] - 1, shape[1] - 1), **rules
    )
    assert steps == 10**6 - 1 + (min(shape) - 1) * (0.5 if rules else 1)


@measures_memory
def test_solve_needs_under_a_byte_a_cell_and_gives_it_back():
    grid = grids.open_grid(13_000, 13_000)
    peak, kept = memory.peak_and_kept(lambda: fastmaze.solve(grid, (0, 0), (12_999, 12_999)))
    assert grid.size / 10 < peak < grid.size
    assert kept < grid.size / 20


@measures_memory
@pytest.mark.parametrize(
    ("shape", "options", "bytes_a_cell"),
    [
        ((3000, 3000), {"exits": np.ones(4, bool)}, 5.1 + 4),
        ((200, 200, 200), {}, 1.8),
        ((700, 700), {"turn_cost": 1}, 92),
    ],
    ids=["exits", "3-D", "turns"],
)
def test_the_bytes_a_cell_that_the_manual_states(shape, options, bytes_a_cell):
    # In a new process, since pages that earlier tests have freed would serve the search unseen.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert (
            0 < pool.apply(bytes_a_cell_the_long_way_round, (shape, options)) < 1.1 * bytes_a_cell
        )


def bytes_a_cell_the_long_way_round(shape, options):
    grid, ends = np.zeros(shape, np.uint8), [(0,) * len(shape), np.subtract(shape, 1)]
    grid[..., shape[-2] // 2, 1:] = grid[..., -2, :-1] = grid[..., 1, :-1] = 1
    return memory.peak_and_kept(lambda: fastmaze.distance(grid, *ends, **options))[0] / grid.size


@measures_memory
def test_memory_stays_flat():
    assert memory.growth_over(60_000) < 180_000  # one leaked int in a tenth of them is more


UNDER_A_CAP = """
import resource, sysconfig, numpy as np, pytest, fastmaze
from tests.support import memory, workloads

grid = np.zeros((6000, 6000), np.uint8)
calls = workloads.searches(grid, (0, 0), (5999, 5999))
calls |= workloads.readings(grid[:3000, :3000], (0, 0))
if not sysconfig.get_config_var("Py_GIL_DISABLED"):  # whose allocator reserves space in advance
    calls["list"] = lambda: fastmaze.solve(grid.reshape(1, -1)[:, :400_000], (0, 0), (0, 399_999))
resource.setrlimit(resource.RLIMIT_AS, (memory.status_bytes("VmSize") + 12 * 2**20, -1))
with pytest.raises(fastmaze.MazeError, match="size limit"):
    fastmaze.solve(np.broadcast_to(0.0, (60000, 60000)), (0, 0), (1, 1))
for call in calls.values():
    with pytest.raises(MemoryError):
        call()
    assert fastmaze.solve([[0, 0]], (0, 0), (0, 1)) == [(0, 0), (0, 1)]
"""


@measures_memory
def test_running_out_of_memory_raises_and_the_next_call_works():
    done = subprocess.run(
        [sys.executable, "-c", UNDER_A_CAP], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
