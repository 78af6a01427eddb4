"""Measuring this process's memory, on Linux."""

import contextlib
import ctypes
import gc
import re
import threading
from pathlib import Path

import numpy as np

import fastmaze


def status_bytes(field):
    return 1024 * int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1])


def resident():
    gc.collect()
    getattr(ctypes.CDLL(None), "malloc_trim", int)(0)
    return status_bytes("VmRSS")


def peak_and_kept(call):
    """The extra bytes at the peak of `call`, and once it has returned, from new scratch memory."""
    measured = []

    def measure():
        before = resident()
        Path("/proc/self/clear_refs").write_text("5")  # resets the peak
        call()
        measured.extend([status_bytes("VmHWM") - before, resident() - before])

    thread = threading.Thread(target=measure)
    thread.start()
    thread.join()
    return measured


def growth_over(calls):
    """Bytes gained over this many mixed calls, with failing ones and short-lived threads."""
    grid = np.zeros((3, 270), np.uint8)
    cost, maze = np.ones(grid.shape), fastmaze.Maze(grid)
    start, goal = (0, 250), (2, 265)
    indexed, tiny = maze.indexed(), fastmaze.Maze([[0, 0]])
    mix = [
        lambda: fastmaze.solve(grid, start, goal),
        lambda: fastmaze.solve(grid, start, goal, moves=8, blocked=[(1, 255)]),
        lambda: fastmaze.distance(grid, start, goal, cost=cost),
        lambda: maze.flow(goal, max_distance=20).path_from(start),
        lambda: maze.explore(start, until=goal).path_to(goal),
        lambda: maze.solve_many(start, [goal]),
        lambda: fastmaze.components(grid),
        lambda: fastmaze.solve(grid, start, goal, turn_cost=1, exits=[True, True, True, False]),
        lambda: fastmaze.explore(grid[None], (0, *start), spacing=1, max_distance=3).order,
        lambda: fastmaze.solve(grid, start, goal, move_cost=[1, 2, 3, 4], links=[(goal, start)]),
        lambda: indexed.distance_matrix([start, goal]),
        lambda: tiny.indexed(),
        lambda: fastmaze.geodesic(grid, start, max_distance=3).path_from((1, 251)),
        lambda: maze.smooth([start, (0, 251), (1, 251)]),
        lambda: fastmaze.solve(grid, start, (9, 9)),
        lambda: fastmaze.solve(grid, start, goal, cost=-cost),
        lambda: fastmaze.solve(grid, start, None),
    ]

    def run(rounds):
        for number in range(rounds):
            for call in mix:
                with contextlib.suppress(fastmaze.MazeError, TypeError):
                    call()
            if number % 10 == 0:
                thread = threading.Thread(target=mix[2])
                thread.start()
                thread.join()

    run(300)
    before = resident()
    run(calls // len(mix))
    return resident() - before
