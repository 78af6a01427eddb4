"""`Crowd` at work: each agent that arrives gets a new random goal."""

from statistics import geometric_mean, median
from time import perf_counter

import numpy as np

import fastmaze
from bench.cases import read_grid
from bench.contest import time_calls
from bench.python_pibt import PythonCrowd
from bench.tables import duration, print_header, print_row, times
from tests.support import grids
from tests.support.crowds import largest_region
from tests.support.datasets import DATA

STEPS = 300


class Shift:
    """Starts and a supply of goals, all in the largest region, and the same for every contender."""

    def __init__(self, grid, count, settings):
        cells, rng = largest_region(grid), settings.rng()
        self.grid, self.seed = grid, settings.variant
        self.starts = rng.choice(cells, count, replace=False)
        self.goals = rng.choice(cells, count * (STEPS + 1))

    def run(self, kind, after_step=lambda: None):
        """The number of deliveries."""
        count = used = len(self.starts)
        crowd = kind(self.grid, self.starts, self.goals[:count], seed=self.seed)
        for _ in range(STEPS):
            crowd.step()
            done = crowd.arrived.nonzero()[0]
            crowd.retarget(done, self.goals[used : used + len(done)])
            used += len(done)
            after_step()
        return used - count


def small_maps(seed):
    if not DATA:
        return {
            "random-32": (lambda: grids.random_grid(32, 32, 0.1, seed), 300),
            "wide-maze-66": (lambda: grids.widened(fastmaze.generate(27, 27, seed=seed), 4), 300),
        }
    counts = {"random-32-32-10": 300, "warehouse-10-20-10-2-1": 500, "room-64-64-8": 300}
    return {
        name: (lambda name=name: read_grid(f"mapf/{name}.map"), count)
        for name, count in counts.items()
    }


def beside_python(settings):
    title = f"Crowds: {STEPS} steps, distance tables included"
    columns = "Map", "Agents", "Python PIBT", "`Crowd`", "Times faster", "Deliveries"
    ratios = []
    for name, (make_grid, count) in settings.chosen(small_maps(settings.variant)):
        if not ratios:
            print_header(title, *columns)
        shift, made = Shift(make_grid(), count, settings), {}
        calls = [
            lambda kind=kind, shift=shift, made=made: made.update({kind: shift.run(kind)})
            for kind in (PythonCrowd, fastmaze.Crowd)
        ]
        theirs, ours = time_calls(calls, settings.passes)
        ratios.append(theirs / ours)
        plain, crowd = made.values()
        deliveries = f"{crowd:,}: {crowd / plain:.0%} of {plain:,}"
        print_row(name, count, duration(theirs), duration(ours), times(ratios[-1]), deliveries)
    if ratios:
        print_row("**Geometric mean**", "", "", "", times(geometric_mean(ratios)), "")
        print_row("Target", "", "", "", "15×", "95%")


def step_times(shift):
    clock = [perf_counter()]
    deliveries = shift.run(fastmaze.Crowd, lambda: clock.append(perf_counter()))
    first, *later = np.diff(clock)
    return duration(first), duration(np.mean(later)), f"{deliveries:,}"


def step_alone(shift):
    """The same goals throughout, and only a few, so that no table is made in a typical step."""
    goals = np.resize(shift.goals[:100], shift.starts.shape)
    crowd, clock = fastmaze.Crowd(shift.grid, shift.starts, goals), []
    for _ in range(32):
        crowd.step()
        clock.append(perf_counter())
    return duration(median(np.diff(clock)))


def at_scale(settings):
    def scattered(side):
        return lambda: grids.random_grid(side, side, 0.1, settings.variant)

    large = "Boston_0_512" if DATA else "random-512"
    make_large = (lambda: read_grid(f"movingai/{large}.map")) if DATA else scattered(512)
    jobs = {
        "random-256, 1,000 agents": (scattered(256), 1000),
        f"{large}, 1,000 agents": (make_large, 1000),
        f"{large}, 10,000 agents": (make_large, 10_000),
        "random-1024, 1,000 agents": (scattered(1024), 1000),
    }
    columns = "A step alone", "Set-up and first step", "A later step, new tables too", "Deliveries"
    for place, (name, (make_grid, count)) in enumerate(settings.chosen(jobs)):
        if place == 0:
            print_header("Large crowds", "Job", *columns)
        shift = Shift(make_grid(), count, settings)
        print_row(name, step_alone(shift), *step_times(shift))


def first_step(grid, starts, goals, moves):
    crowd, began = fastmaze.Crowd(grid, starts, goals, moves=moves), perf_counter()
    crowd.step()
    return perf_counter() - began


def other_moves(settings):
    """The first step makes a table for each goal."""
    maps = {
        "open-512": lambda: np.zeros((512, 512), np.uint8),
        "random-512": lambda: grids.random_grid(512, 512, 0.1, settings.variant),
    }
    if DATA:
        for name in "Boston_0_512", "AR0011SR", "8room_000", "32room_000", "maze512-8-0":
            maps[name] = lambda name=name: read_grid(f"movingai/{name}.map")
    ratios = []
    for name, make_grid in settings.chosen(maps):
        if not ratios:
            title = "The first step of 400 agents with their own goals"
            print_header(title, "Map", "Four moves", "Eight moves", "Times as long")
        shift = Shift(make_grid(), 400, settings)
        task = shift.grid, shift.starts, shift.goals[:400]
        laps = [[first_step(*task, moves) for moves in (4, 8)] for _ in range(settings.passes)]
        four, eight = np.min(laps, axis=0)
        ratios.append(eight / four)
        print_row(name, duration(four), duration(eight), times(ratios[-1]))
    if ratios:
        print_row("**Geometric mean**", "", "", times(geometric_mean(ratios)))
        print_row("Target", "", "", "4×")


def crowds(settings):
    beside_python(settings)
    at_scale(settings)
    other_moves(settings)


SECTIONS = {"crowds": crowds}
