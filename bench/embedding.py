"""fastmaze inside other programs: from compiled code, on threads, in Gymnasium, and on import."""

import subprocess
import sys
from collections import deque

import numpy as np

import fastmaze
from bench.cases import CLASSIC, MAPS, load_case, random_queries
from bench.contest import Entry, race
from bench.tables import duration, print_header, print_row, times
from tests.textbook import textbook_bfs


def compiled_calls():
    from examples.numba_loop import total_steps

    name = CLASSIC[0] if CLASSIC else "corridors-15x27"
    grid, queries = load_case(name)
    table = np.array(queries, np.int64)
    entries = {
        "C": Entry(lambda: total_steps(grid, table)),
        "Python": Entry(lambda: sum(len(fastmaze.solve(grid, s, g)) - 1 for s, g in queries)),
    }
    each = {name: seconds / len(queries) for name, seconds in race(entries, [()]).items()}
    compared = f"{duration(each['Python'])} from Python"
    print_row(
        f"`capi.solve` from Numba, {name}",
        duration(each["C"]),
        compared,
        times(each["Python"] / each["C"]),
    )


def threads():
    name = "8room_000" if MAPS else "random-512x512"
    grid = load_case(name)[0]
    maze, (starts, goals) = fastmaze.Maze(grid), np.array(random_queries(grid, 2000)).swapaxes(0, 1)
    for call, answer in (maze.distance_many, np.sum), (maze.solve_many, lambda p: sum(map(len, p))):
        entries = {
            n: Entry(lambda n=n, call=call: call(starts, goals, workers=n), answer) for n in (1, 2)
        }
        one, two = race(entries, [()], rounds=20).values()
        label = f"`{call.__name__}(workers=2)`, 2,000 queries on {name}"
        print_row(label, duration(two), f"{duration(one)} with one worker", times(one / two))


def gymnasium_steps():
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
    entries = {env: Entry(lambda env=env: play(env())) for env in (MazeEnv, PurePythonEnv)}
    ours, theirs = (count / seconds for seconds in race(entries, [()]).values())
    label = "Gymnasium example, 32×32, a reset every 200 steps"
    print_row(label, f"{ours:,.0f} steps/s", f"{theirs:,.0f} on pure Python", times(ours / theirs))


def import_time():
    timer = "import numpy; from time import perf_counter as now; began = now(); import fastmaze"
    timer += "; print(now() - began)"
    seconds = min(float(subprocess.check_output([sys.executable, "-c", timer])) for _ in range(10))
    print_row("`import fastmaze`, after NumPy", duration(seconds), "", "")


def embedding():
    print_header("Embedding", "Job", "Measured", "Beside", "Ratio")
    for job in compiled_calls, threads, gymnasium_steps, import_time:
        try:
            job()
        except ModuleNotFoundError as error:
            print_row(job.__name__, f"skipped without {error.name}", "", "")
