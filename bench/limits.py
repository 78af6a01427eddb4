"""The promises of docs/limits.md at full scale: time, memory and Ctrl-C. Needs Linux and 4 GB."""

import contextlib
import os
import signal
import time
from collections import defaultdict
from functools import partial
from multiprocessing import get_context
from unittest import mock

import numpy as np

import fastmaze
from bench.contest import time_calls
from bench.tables import against_itself, duration, print_header, print_row
from tests.support import grids, memory, workloads

# An allocator that keeps no freed pages, whose reuse would hide a call's peak.
EXACT_ALLOCATION = {
    "MALLOC_MMAP_THRESHOLD_": "16384",
    "MALLOC_TRIM_THRESHOLD_": "16384",
    "MALLOC_TOP_PAD_": "0",
    "NUMPY_MADVISE_HUGEPAGE": "0",
}


def far_apart(grid):
    labels, sizes = fastmaze.components(grid)
    start = np.argwhere(labels == sizes[1:].argmax() + 1)[0]
    return tuple(start.tolist()), tuple(fastmaze.explore(grid, start).order[-1].tolist())


def growth(settings):
    sides = 127, 1023
    rubble = partial(grids.random_grid, seed=settings.variant)
    calls = defaultdict(lambda: defaultdict(list))
    for side in sides:
        for grid in rubble(side, side), grids.spiral(side), grids.h_tree(side):
            for name, call in workloads.searches(grid, *far_apart(grid)).items():
                calls[name][side].append(call)

    def measure(by_side):
        return [max(time_calls(by_side[side], 2)) / side**2 for side in sides]

    jobs = {name: partial(measure, by_side) for name, by_side in calls.items()}
    title = "Growth: time a cell, on the worst of a random grid, a spiral and an H-tree"
    against_itself(title, [f"{side}×{side}" for side in sides], jobs, settings)


def peak_bytes_a_cell(search, shape, dtype=None, **options):
    """Of a call from corner to corner of open ground, with costs of this type if any."""
    grid, ends = np.zeros(shape, np.uint8), [(0,) * len(shape), tuple(np.subtract(shape, 1))]
    if dtype:
        cost = 1 + 8 * np.random.default_rng(0).random(shape, np.float32)
        options["cost"] = cost.astype(dtype, copy=False)
    call = {
        fastmaze.solve: lambda: search(grid, *ends, **options),
        fastmaze.components: lambda: search(grid, **options),
    }.get(search, lambda: search(grid, ends[0], **options).distance)
    return memory.peak_and_kept(call)[0] / grid.size


def peak_memory(settings):
    solve, explore, flow = fastmaze.solve, fastmaze.explore, fastmaze.flow
    square, cube, huge = (2000, 2000), (128,) * 3, (4000 if settings.quick else 10_000,) * 2
    jobs = {  # a search, a shape, options and a target
        "`solve`": (solve, (13_000, 43_000), {}, 1),
        '`solve`, `method="bfs"`': (solve, square, {"method": "bfs"}, ""),
        "`solve`, eight moves": (solve, square, {"moves": 8}, ""),
        "`solve`, `uint8` costs": (solve, square, {"dtype": "uint8"}, ""),
        "`solve`, `float32` costs": (solve, square, {"dtype": "float32"}, ""),
        "`explore`": (explore, square, {}, ""),
        "`explore`, `float32` costs": (explore, square, {"dtype": "float32"}, ""),
        "`flow`": (flow, square, {}, ""),
        "`flow`, `float32` costs, eight moves": (flow, huge, {"dtype": "float32", "moves": 8}, 16),
        "`components`": (fastmaze.components, square, {}, ""),
        "`solve`, `uint8` costs, turns": (
            solve,
            (700, 700),
            {"dtype": "uint8", "turn_cost": 1},
            "",
        ),
        "`solve` in 3-D": (solve, cube, {}, ""),
        "`explore` in 3-D, `float32` costs": (explore, cube, {"dtype": "float32"}, ""),
    }
    print_header("Peak memory, result included", "Call", "Open grid", "Bytes a cell", "Target")
    with mock.patch.dict(os.environ, EXACT_ALLOCATION), get_context("spawn").Pool(1) as pool:
        for name, (search, shape, options, target) in settings.chosen(jobs):
            peak = pool.apply(peak_bytes_a_cell, (search, shape), options)
            print_row(name, "×".join(f"{side:,}" for side in shape), f"{peak:.3g}", target)


def corner_to_corner(rows, cols):
    grid, began = grids.open_grid(rows, cols), time.perf_counter()
    path = fastmaze.solve(grid, (0, 0), (rows - 1, cols - 1))
    seconds = time.perf_counter() - began
    assert len(path) == rows + cols - 1
    return f"{len(path):,} cells in {duration(seconds)}"


def wait_for_ctrl_c(call, after):
    """Seconds from the signal to the exception, or to the end of a call that was nearly done."""
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    began = time.perf_counter()
    with contextlib.suppress(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_REAL, after)
        call()
        signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, previous)
    return time.perf_counter() - began - after


def ctrl_c(delays):
    grid = fastmaze.generate(6001, 6001, seed=0, loops=0.5)
    maze, starts, goal = fastmaze.Maze(grid), np.ones((1000, 2), int), (5999, 5999)
    wide, tree = grid.astype(np.int64), fastmaze.explore(grid, goal)
    calls = workloads.searches(grid, (1, 1), goal) | {
        "solve, int64 grid": lambda: fastmaze.solve(wide, (1, 1), goal),
        "Exploration.order": lambda: tree.order,
        "Maze": lambda: fastmaze.Maze(grid),
        "solve_many": lambda: maze.solve_many(starts, goal),
        "solve_many on threads": lambda: maze.solve_many(starts, goal, workers=2),
    }
    wait, name = max(
        (wait_for_ctrl_c(call, after), name) for name, call in calls.items() for after in delays
    )
    return f"{duration(wait)} at worst of {len(calls)} kinds of call ({name})"


def extremes(settings):
    jobs = {
        f"`solve` across an open {rows:,}×{cols:,}": partial(corner_to_corner, rows, cols)
        for rows, cols in [(13_000, 43_000), (1, 5_000_000), (5_000_000, 1)]
    }
    jobs["Ctrl-C on a 6,001×6,001 maze"] = partial(ctrl_c, [0.02, 0.3][: settings.count(2)])
    calls = settings.count(1_000_000)
    jobs[f"Memory gained over {calls:,} calls, failing ones and threads among them"] = lambda: (
        f"{memory.growth_over(calls) / 1024:+.0f} KiB"
    )
    print_header("Extremes", "Job", "Measured")
    for name, measure in settings.chosen(jobs):
        print_row(name, measure())


SECTIONS = {"growth": growth, "memory": peak_memory, "extremes": extremes}
