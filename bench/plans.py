"""`plan` on the MAPF benchmarks (Stern et al., 2019). Every plan is checked for collisions."""

import math
import sys
from pathlib import Path
from statistics import geometric_mean, median
from time import perf_counter

import numpy as np

import fastmaze
from bench.cases import read_grid
from bench.contest import time_calls
from bench.tables import duration, print_header, print_row, times
from tests.support import grids, memory
from tests.support.crowds import arrival_times, check_plan, hopeless, largest_region
from tests.support.datasets import DATA
from tests.support.signals import ctrl_c_after

AGENTS = {
    "random-32-32-10": 400,
    "random-32-32-20": 400,
    "maze-32-32-2": 300,
    "maze-32-32-4": 300,
    "room-64-64-8": 1000,
    "warehouse-10-20-10-2-1": 1000,
    "maze-128-128-1": 400,
}
HARD = {"random-32-32-20": 737, "maze-128-128-1": 400}
MOST_STEPS = 2000  # a crowd that has not arrived by then is taken to be stuck


def scenario(name, count):
    queries = fastmaze.load_scenarios(DATA / "mapf" / f"{name}-random-1.scen")[:count]
    starts, goals, _ = map(np.array, zip(*queries, strict=True))
    return read_grid(f"mapf/{name}.map"), starts, goals


def random_task(grid, count, rng):
    cells = largest_region(grid)
    return grid, rng.permutation(cells)[:count], rng.permutation(cells)[:count]


def crowd_arrives(task, seed):
    crowd = fastmaze.Crowd(*task, seed=seed)
    for _ in range(MOST_STEPS):
        crowd.step()
        if crowd.arrived.all():
            return True
    return False


def quality(task, **options):
    """The sum of the arrival times over the sum of the distances."""
    steps = fastmaze.plan(*task, **options)
    check_plan(steps, *task)
    return arrival_times(steps).sum() / fastmaze.Maze(task[0]).distance_many(*task[1:]).sum()


def scenarios(settings):
    seed, improve, rows = settings.variant, 0.3 if settings.quick else 3, []
    for name, count in settings.chosen(AGENTS if DATA else {"random-32": 400}):
        if not rows:
            columns = "`Crowd`", "`plan`", "Times as long", "First plan", f"`improve={improve}`"
            print_header("Plans: arrival times over distances", "Map", "Agents", *columns)
        if DATA:
            task = scenario(name, count)
        else:
            task = random_task(grids.random_grid(32, 32, 0.1, seed), count, settings.rng())
        stepping, planning = time_calls(
            [
                lambda task=task: crowd_arrives(task, seed),
                lambda task=task: fastmaze.plan(*task, seed=seed),
            ],
            settings.passes,
        )
        speeds = duration(stepping), duration(planning), times(planning / stepping)
        if not crowd_arrives(task, seed):
            speeds = "sticks", speeds[1], ""
        rows.append([quality(task, seed=seed, improve=seconds) for seconds in (0, improve)])
        print_row(name, count, *speeds, *(f"{ratio:.2f}" for ratio in rows[-1]))
    if rows:
        means = (f"{geometric_mean(column):.2f}" for column in zip(*rows, strict=True))
        print_row("**Geometric mean**", "", "", "", "", *means)
        print_row("Target", "", "", "", "3×", "3.5", "2.9")


def hard_tasks(settings):
    for place, (name, count) in enumerate(settings.chosen(HARD if DATA else {})):
        if place == 0:
            print_header("Plans for random tasks", "Map", "Agents", "Solved", "Median", "Longest")
        grid, rng, seconds = read_grid(f"mapf/{name}.map"), settings.rng(), []
        for _ in range(settings.count(20)):
            task, began = random_task(grid, count, rng), perf_counter()
            try:
                steps = fastmaze.plan(*task)
            except TimeoutError:
                continue
            seconds.append(perf_counter() - began)
            check_plan(steps, *task)
        solved = f"{len(seconds)} of {settings.count(20)}"
        print_row(name, count, solved, *(duration(of(seconds or [0])) for of in (median, max)))


def sealed_corridor(settings):
    """Two agents cannot pass in a corridor, which is sealed off from a floor with many others."""
    jobs = {f"deadlock beside {count:,}": count for count in (100, 1000, 10_000)}
    for place, (name, count) in enumerate(settings.chosen(jobs)):
        if place == 0:
            print_header("Plans that do not exist", "Agents", "Answer", "Time")
        side = math.isqrt(4 * count)
        grid, starts, goals = random_task(np.zeros((side, side)), count, settings.rng())
        grid, pair = np.pad(grid, [(0, 2), (0, 0)]), [(side + 1, 0), (side + 1, 1)]
        grid[side] = 1
        starts, goals, began = (
            np.vstack([starts, pair]),
            np.vstack([goals, pair[::-1]]),
            perf_counter(),
        )
        answer = fastmaze.plan(grid, starts, goals)
        print_row(name, str(answer), duration(perf_counter() - began))


def stopped_search(count, max_bytes, seconds):
    """How a search with no end stops: its error, the delay after Ctrl-C, and its memory."""
    task, before = hopeless(count), memory.resident()
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    began = perf_counter()
    try:
        with ctrl_c_after(seconds):
            fastmaze.plan(**task, time_limit=math.inf, max_bytes=max_bytes)
    except KeyboardInterrupt:
        ending = f"{duration(perf_counter() - began - seconds)} after Ctrl-C"
    except MemoryError:
        ending = "`MemoryError`"
    # Not `memory.resident`, which asks the C library to give back what it has kept.
    sizes = (memory.status_bytes(field) - before for field in ("VmHWM", "VmRSS"))
    return ending, *(f"{size / 1e6:.0f} MB" for size in sizes)


def endless_searches(settings):
    long = 0.2 if settings.quick else 10
    jobs = {f"max_bytes={size:,}": (100, size, 60) for size in (10**7, 10**8)[: 2 - settings.quick]}
    for count, seconds in (100, long / 10), (100, long), (8, long):
        jobs[f"Ctrl-C after {seconds:g} s, {count} agents"] = count, math.inf, seconds
    for place, (name, job) in enumerate(settings.chosen(jobs if sys.platform == "linux" else {})):
        if place == 0:
            print_header("Searches with no end", "Limit", "Stops", "Peak memory", "Memory kept")
        print_row(name, *stopped_search(*job))


def plans(settings):
    scenarios(settings)
    hard_tasks(settings)
    sealed_corridor(settings)
    endless_searches(settings)


SECTIONS = {"plans": plans}
