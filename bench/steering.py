"""Steering a `Crowd`, and what it costs when goals, flows and closed cells change."""

import math
import sys
from statistics import median
from time import perf_counter

import numpy as np

import fastmaze
from bench.cases import read_grid
from bench.tables import duration, print_header, print_row, times
from tests.support import grids, memory
from tests.support.crowds import largest_region
from tests.support.datasets import DATA


def late_deliveries(grid, count, slow, settings):
    """In the second half of 2,000 steps, with the first `slow` robots held on every other one."""
    cells, rng, made = largest_region(grid), settings.rng(), []
    crowd = fastmaze.Crowd(grid, rng.permutation(cells)[:count], rng.choice(cells, count))
    for tick in range(2000):
        crowd.step(hold=np.arange(slow * (tick % 2)))
        made.append(crowd.arrived.sum())
        crowd.retarget(crowd.arrived, rng.choice(cells, made[-1]))
    return sum(made[1000:])


def slow_robots(settings):
    name = "warehouse-10-20-10-2-1" if DATA else "random-80"
    for _ in settings.chosen({name: None}):
        grid = read_grid(f"mapf/{name}.map") if DATA else grids.random_grid(80, 80, 0.1)
        title = f"Robots held on every other step, on {name}"
        print_header(title, "Robots", "Held", "Deliveries", "With none held", "Share")
        for count, slow in (500, 150), (1000, 300):
            held, usual = (late_deliveries(grid, count, each, settings) for each in (slow, 0))
            print_row(count, slow, f"{held:,}", f"{usual:,}", f"{held / usual:.0%}")
        print_row("Target", "", "", "", "40%")


def scattered(side, settings):
    grid = grids.random_grid(side, side, 0.1, settings.variant)
    return grid, largest_region(grid), settings.rng()


def resident():
    return memory.resident() if sys.platform == "linux" else math.nan


def short_trips(side, settings):
    """The seconds of a step; the bytes of a new crowd, and those that it then gains."""
    grid, cells, rng = scattered(side, settings)
    is_floor = np.zeros(grid.shape, bool)
    is_floor[tuple(cells.T)] = True
    starts = rng.choice(cells, 500, replace=False)
    empty = resident()
    crowd, clock = fastmaze.Crowd(grid, starts, starts), []
    new = resident()
    for _ in range(200):
        who = crowd.arrived.nonzero()[0]
        goals = (crowd.positions[who] + rng.choice([-5, 5], (len(who), 2))).clip(0, side - 1)
        fits = is_floor[tuple(goals.T)]
        began = perf_counter()
        crowd.retarget(who[fits], goals[fits])
        crowd.step()
        clock.append(perf_counter() - began)
    return np.mean(clock), new - empty, resident() - new


def ground_covered(settings):
    for _ in settings.chosen({"short trips": None}):
        columns = "Map", "A step", "Memory for the map", "Memory gained in 200 steps"
        print_header("500 agents on trips of ten cells", *columns)
        short_trips(64, settings)  # so that neither pays for the first use of the code
        small, large = (short_trips(side, settings) for side in (256, 2560))
        for name, (seconds, *sizes) in ("random-256", small), ("random-2560", large):
            print_row(name, duration(seconds), *(f"{size / 1e6:.2f} MB" for size in sizes))
        print_row("Ratio", *(times(b / max(a, 1e-9)) for a, b in zip(small, large, strict=True)))
        print_row("Target", "4×", "", "4×")


def closing_cells(settings):
    """Ten more cells close on every step, and each stays closed for so many."""
    rows = {"nothing closes": 0, "they stay closed": 30, "for ten steps": 10, "for one step": 1}
    for place, (name, lasting) in enumerate(settings.chosen(rows)):
        if place == 0:
            title = "Ten new closed cells a step: 500 agents on random-1024"
            print_header(title, "Cells", "`block` and a step", "Making every table")
        grid, cells, rng = scattered(1024, settings)
        crowd = fastmaze.Crowd(grid, rng.choice(cells, 500, replace=False), rng.choice(cells, 500))
        closed, clock = rng.choice(cells, (30, 10)), [perf_counter()]
        for tick in range(31):
            crowd.block(closed[max(0, tick - lasting) : tick].reshape(-1, 2))
            crowd.step()
            clock.append(perf_counter())
        first, *later = np.diff(clock)
        print_row(name, duration(np.mean(later)), duration(first))


def new_flows(settings):
    sides = {f"flows on random-{side}": side for side in (256, 1024)}
    for place, (name, side) in enumerate(settings.chosen(sides)):
        if place == 0:
            title = "A new flow on every step: 1,000 agents, eight moves"
            print_header(title, "Map", "`flow`", "`follow`", "`step`")
        grid, cells, rng = scattered(side, settings)
        starts, exits = rng.choice(cells, 1000, replace=False), rng.choice(cells, 4)
        crowd, everyone, laps = fastmaze.Crowd(grid, starts, starts, moves=8), np.arange(1000), []
        for _ in range(9):
            cost = np.ones(grid.shape)
            cost[tuple(crowd.positions.T)] = 3
            clock = [perf_counter()]
            flow = fastmaze.flow(grid, exits, moves=8, cost=cost)
            clock.append(perf_counter())
            crowd.follow(everyone, flow)
            clock.append(perf_counter())
            crowd.step()
            laps.append(np.diff([*clock, perf_counter()]))
        print_row(name, *(duration(median(lap)) for lap in zip(*laps, strict=True)))


def steering(settings):
    slow_robots(settings)
    new_flows(settings)
    ground_covered(settings)
    closing_cells(settings)


SECTIONS = {"steering": steering}
