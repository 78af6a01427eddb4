"""The limits at full scale: huge grids, Ctrl-C and a million calls. Needs Linux and 16 GB."""

import contextlib
import signal
import time

import numpy as np

import fastmaze
from bench.tables import duration, print_header, print_row
from tests import grids, memory, workloads


def corner_to_corner(rows, cols):
    grid, found = grids.open_grid(rows, cols), []

    def solve():
        began = time.perf_counter()
        path = fastmaze.solve(grid, (0, 0), (rows - 1, cols - 1))
        found.extend([len(path), time.perf_counter() - began])

    peak, kept = memory.peak_and_kept(solve)
    assert found[0] == rows + cols - 1
    print_row(
        f"`solve` across an open {rows:,}×{cols:,}",
        f"{found[0]:,} cells in {duration(found[1])}; {peak / grid.size:.2f} bytes a cell at the "
        f"peak, list included; {kept / 2**20:.0f} MiB kept",
    )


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


def ctrl_c():
    grid = fastmaze.generate(10_001, 10_001, seed=0, loops=0.5)
    maze, starts, goal = fastmaze.Maze(grid), np.ones((1000, 2), int), (9999, 9999)
    wide = grid.astype(np.int64)
    calls = workloads.searches(grid, (1, 1), goal) | {
        "solve, int64 grid": lambda: fastmaze.solve(wide, (1, 1), goal),
        "Maze": lambda: fastmaze.Maze(grid),
        "solve_many": lambda: maze.solve_many(starts, goal),
        "solve_many on threads": lambda: maze.solve_many(starts, goal, workers=2),
    }
    wait, name = max(
        (wait_for_ctrl_c(call, after), name)
        for name, call in calls.items()
        for after in (0.02, 0.3, 1)
    )
    print_row(
        f"Ctrl-C in {len(calls)} kinds of call on a 10,001×10,001 maze",
        f"{duration(wait)} at worst ({name})",
    )


def extremes():
    print_header("Extremes", "Job", "Measured")
    for shape in (13_000, 43_000), (1, 10**8), (10**8, 1):
        corner_to_corner(*shape)
    ctrl_c()
    grown = memory.growth_over(1_000_000)
    print_row(
        "A million calls, three in ten failing, and 10,000 threads", f"{grown / 1024:+.0f} KiB"
    )
