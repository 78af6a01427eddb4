"""fastmaze inside other programs: from compiled code, on threads, in Gymnasium, and on import."""

import subprocess
import sys
from collections import deque
from functools import partial

import numpy as np

import fastmaze
from bench import cases
from bench.contest import Entry, check, take_turns
from bench.tables import duration, print_header, print_row, times
from tests.support import grids
from tests.support.textbook import textbook_bfs

FIRST_SOLVE = """
from time import perf_counter as now
began = now()
import numpy
between = now()
import fastmaze
fastmaze.solve([[0, 0]], (0, 0), (0, 1))
print(between - began, now() - between)
"""


def time_pair(first, second, passes):
    check({"the first": first}, second, [()])
    return take_turns({1: first, 2: second}, [()], passes).values()


def compiled_calls(settings):
    from examples.numba_loop import total_steps

    name, make_case = next(iter(cases.small_maps(settings).items()))
    case = make_case()
    grid, queries, table = case.grid, case.queries, np.array(case.queries, np.int64)
    both = time_pair(
        Entry(lambda: total_steps(grid, table)),
        Entry(lambda: sum(len(fastmaze.solve(grid, s, g)) - 1 for s, g in queries)),
        settings.passes,
    )
    compiled, python = (seconds / len(queries) for seconds in both)
    label = f"`capi.solve` from Numba, {name}"
    print_row(
        label, duration(compiled), f"{duration(python)} from Python", times(python / compiled)
    )


def threads(settings):
    case = cases.with_random_queries(grids.random_grid(512, 512), 2000, settings)
    maze, (starts, goals) = fastmaze.Maze(case.grid), np.swapaxes(case.queries, 0, 1)
    for call, answer in (maze.distance_many, np.sum), (maze.solve_many, lambda p: sum(map(len, p))):
        entries = (Entry(partial(call, starts, goals, workers=n), answer) for n in (1, 2))
        one, two = time_pair(*entries, 2 * settings.passes)
        label = f"`{call.__name__}(workers=2)`, {len(starts):,} queries on 512×512"
        print_row(label, duration(two), f"{duration(one)} with one worker", times(one / two))


def gymnasium_steps(settings):
    from examples.gymnasium_env import MOVES, MazeEnv, play

    class PurePythonEnv(MazeEnv):
        def is_solvable(self):
            return textbook_bfs(self.grid.tolist(), self.agent, self.goal) is not None

        def distances_to_goal(self):
            grid, found, queue = self.grid.tolist(), {self.goal: 0}, deque([self.goal])
            while queue:
                cell = queue.popleft()
                for drow, dcol in MOVES:
                    row, col = ahead = cell[0] + drow, cell[1] + dcol
                    inside = 0 <= row < self.side and 0 <= col < self.side
                    if inside and not grid[row][col] and ahead not in found:
                        found[ahead] = found[cell] + 1
                        queue.append(ahead)
            return found

    count = play(MazeEnv())[1]
    entries = (Entry(lambda env=env: play(env())) for env in (MazeEnv, PurePythonEnv))
    ours, theirs = (count / seconds for seconds in time_pair(*entries, settings.passes))
    label = "Gymnasium example, 32×32, a reset every 200 steps"
    print_row(label, f"{ours:,.0f} steps/s", f"{theirs:,.0f} on pure Python", times(ours / theirs))


def import_time(settings):
    runs = [subprocess.check_output([sys.executable, "-c", FIRST_SOLVE]).split() for _ in range(10)]
    numpy, ours = np.array(runs, float).min(axis=0)
    label = "`import fastmaze` and a first `solve`"
    print_row(label, duration(ours), f"{duration(numpy)} to import NumPy", times(numpy / ours))


def embedding(settings):
    print_header("Embedding", "Job", "Measured", "Beside", "Ratio")
    for job in compiled_calls, threads, gymnasium_steps, import_time:
        try:
            job(settings)
        except ModuleNotFoundError as error:
            print_row(job.__name__, f"skipped without {error.name}", "", "")


SECTIONS = {"embedding": embedding}
