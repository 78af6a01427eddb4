"""Inputs chosen to defeat the fast kernels, each beside a yardstick of fastmaze's own."""

from functools import partial

import numpy as np

import fastmaze
from bench import cases
from bench.cases import Case
from bench.contest import Entry, race, take_turns, time_calls
from bench.tables import against_itself
from tests.support import grids

KINGS = {"moves": 8, "diagonal_cost": 1, "corners": "ignore"}


def corridor_and_hall(settings, outward):
    """Between a corridor of 8,000 cells and the nearby part of the large hall that it leads to."""
    grid, rng = grids.corridor_into_hall(2000, 8), settings.rng()
    ends = [
        [(0, col), (8 + row, col)][:: 1 if outward else -1]
        for row, col in rng.integers(30, size=(settings.count(8), 2)).tolist()
    ]
    return Case(grid, ends).oriented(settings.variant)


def auto(settings):
    def scattered(make, *arguments):
        return lambda: cases.with_random_queries(make(*arguments), 12, settings)

    def measure(make_case, draw_costs=None, **rules):
        case = make_case()
        unit_steps = draw_costs is None and rules in ({}, KINGS)
        if draw_costs:
            case.cost = rules["cost"] = draw_costs(case.grid.shape)
        price = case.price(np.inf if "diagonal_cost" in rules else 2)

        def entry(method):
            return Entry(partial(fastmaze.solve, case.grid, method=method, **rules), price)

        rivals = {name: entry(name) for name in (["bfs"] if unit_steps else ["astar", "dijkstra"])}
        ours, _, rival = race({"auto": entry("auto")}, rivals, case.queries, settings.passes)
        return rival, ours["auto"]

    into_hall, out_of_hall = (partial(corridor_and_hall, settings, way) for way in (True, False))
    snake, comb = scattered(grids.snake, 501, 501), scattered(grids.comb, 501, 501)
    maze = scattered(partial(fastmaze.generate, seed=settings.variant), 501, 501)
    rubble = scattered(grids.random_grid, 501, 501, 0.35, settings.variant)
    field = scattered(grids.open_grid, 501, 501)
    dearest_byte = partial(np.full, fill_value=255, dtype=np.uint8)
    jobs = {
        "from a long corridor into a hall": partial(measure, into_hall),
        "from a hall into a long corridor": partial(measure, out_of_hall),
        "snake": partial(measure, snake),
        "comb": partial(measure, comb),
        "H-tree": partial(measure, scattered(grids.h_tree, 511)),
        "maze": partial(measure, maze),
        "king's moves, from a long corridor into a hall": partial(measure, into_hall, **KINGS),
        "king's moves, 35% walls": partial(measure, rubble, **KINGS),
        "eight moves, 35% walls": partial(measure, rubble, moves=8),
        "eight moves, open ground": partial(measure, field, moves=8),
        "eight moves, maze": partial(measure, maze, moves=8),
        "snake of cost 255": partial(measure, snake, dearest_byte),
        "open ground of cost 255": partial(measure, field, dearest_byte),
        "open ground of cost 0.5": partial(measure, field, partial(np.full, fill_value=0.5)),
        "snake of costs from 0 to 1": partial(measure, snake, settings.rng().random),
    }
    columns = "The fastest `method` with the same guarantee", '`"auto"`'
    against_itself("The choice of kernel", columns, jobs, settings, "worst 2×")


def roads(rng, shape):
    cost = rng.uniform(500, 1000, shape)
    cost[rng.integers(shape[0], size=4)] = cost[:, rng.integers(shape[1], size=4)] = 0.001
    return cost


HOSTILE_COSTS = {
    "0 everywhere": lambda rng, shape: np.zeros(shape),
    "0 on half the cells": lambda rng, shape: rng.random(shape) * rng.integers(2, size=shape),
    "18 orders of magnitude": lambda rng, shape: 10 ** rng.uniform(-9, 9, shape),
    "cheap roads through dear land": roads,
    "cheap land, 55% of it dear": lambda rng, shape: (
        rng.uniform(1, 2, shape) * np.where(rng.random(shape) < 0.55, 1e6, 1)
    ),
}


def hostile_costs(settings):
    def explore(draw_costs, side):
        case = cases.open_ground(draw_costs(settings.rng(), (side, side)), 1, settings)
        start = case.queries[0][0]
        return lambda: fastmaze.explore(case.grid, start, moves=8, cost=case.cost).distance

    def beside_mild(draw_costs):
        mild = explore(lambda rng, shape: rng.uniform(1, 9, shape), 1000)
        return time_calls([mild, explore(draw_costs, 1000)], settings.passes)

    def by_size(draw_costs):
        small, large = time_calls([explore(draw_costs, n) for n in (250, 1000)], settings.passes)
        return small / 250**2, large / 1000**2

    for title, columns, measure in [
        ("Hostile costs: `explore` on 1000×1000", ["Costs from 1 to 9", "These"], beside_mild),
        ("Hostile costs: time a cell", ["250×250", "1000×1000"], by_size),
    ]:
        jobs = {name: partial(measure, draw) for name, draw in HOSTILE_COSTS.items()}
        against_itself(title, columns, jobs, settings)


def uniform_costs(settings):
    """Sums of 0.5 are exact, so equal routes tie. Sums of 0.1 are not."""
    grid = grids.open_grid(2000, 2000)
    margins = settings.rng().integers(200, size=(settings.count(4), 2, 2))
    queries = cases.as_queries(abs(margins - [[0], [1999]]))

    def measure(dtype, moves):
        entries = {
            cost: Entry(
                partial(fastmaze.solve, grid, moves=moves, cost=np.full(grid.shape, cost, dtype))
            )
            for cost in (0.5, 0.1)
        }
        return take_turns(entries, queries, settings.passes).values()

    jobs = {
        f"`{dtype}`, {moves} moves": partial(measure, dtype, moves)
        for dtype in ("float64", "float32")
        for moves in (4, 8)
    }
    against_itself("`solve` across an open 2000×2000", ["Cost 0.5", "Cost 0.1"], jobs, settings)


def weighted_flow(settings):
    case = cases.with_random_queries(grids.random_grid(1000, 1000, 0.1), 2, settings)
    cost = settings.rng().uniform(1, 10, case.grid.shape)

    def measure(**rules):
        entries = {
            "plain": Entry(lambda s, g: fastmaze.flow(case.grid, g).distance),
            "weighted": Entry(lambda s, g: fastmaze.flow(case.grid, g, **rules).distance),
        }
        return take_turns(entries, case.queries, settings.passes).values()

    jobs = {
        "eight moves": partial(measure, moves=8),
        "`uint8` costs": partial(measure, cost=cost.astype(np.uint8)),
        "`float32` costs": partial(measure, cost=cost.astype(np.float32)),
        "`float32` costs, eight moves": partial(measure, cost=cost.astype(np.float32), moves=8),
    }
    columns = "Four moves, no costs", "These rules"
    against_itself("`flow` on 1000×1000 with 10% walls", columns, jobs, settings)


def smooth(settings):
    def measure(slope=0.0, walls=0.0, moves=4, costs=False):
        calls, cells = [], []
        for length in 500, 4000:
            grid = grids.random_grid(max(20, int(slope * length)), length, walls, settings.variant)
            grid[:3, :3] = grid[-3:, -3:] = 0
            path = fastmaze.solve(grid, (0, 0), np.subtract(grid.shape, 1), moves=moves)
            options = {"cost": np.ones(grid.shape, np.float32)} if costs else {}
            calls.append(partial(fastmaze.smooth, grid, path, **options))
            cells.append(len(path))
        return np.divide(time_calls(calls, settings.passes), cells)

    jobs = {
        "an open strip": measure,
        "an open square, four moves": partial(measure, slope=1),
        "open ground, eight moves": partial(measure, slope=0.4, moves=8),
        "10% walls, eight moves": partial(measure, slope=0.4, walls=0.1, moves=8),
        "an open strip with `cost`": partial(measure, costs=True),
    }
    against_itself("`smooth`: time a cell of the path", ["500 wide", "4,000 wide"], jobs, settings)


SECTIONS = {
    "auto": auto,
    "hostile-costs": hostile_costs,
    "uniform-costs": uniform_costs,
    "weighted-flow": weighted_flow,
    "smooth": smooth,
}
