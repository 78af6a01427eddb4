"""Many queries on one prepared map, beside a contraction hierarchy. Neither set-up is timed."""

from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

import fastmaze
from bench import cases, peers
from bench.contest import Entry
from bench.tables import against_peers


@dataclass
class Prepared(cases.Case):
    maze: fastmaze.Maze | None = None
    hierarchy: peers.Hierarchy | None = None


@cache  # a hierarchy takes seconds to build, and serves both tables
def prepare(make_case):
    case = make_case()
    maze, hierarchy = fastmaze.Maze(case.grid), peers.Hierarchy(case.grid)
    return Prepared(case.grid, case.queries, maze=maze, hierarchy=hierarchy)


def as_one_batch(make_case):
    case = prepare(make_case)
    starts, goals = np.array(case.queries).swapaxes(0, 1).copy()
    return replace(case, queries=[(starts, goals)])


def distances(case):
    return {"`distance_many`": Entry(case.maze.distance_many)}, case.hierarchy.distances()


def paths(case):
    price = case.price()
    return {"`solve_array`": Entry(case.maze.solve_array, price)}, case.hierarchy.paths(price)


def prepared(settings):
    maps = cases.prepared_maps(settings)
    for title, make, contenders in [
        ("A prepared map, four moves: all the distances", as_one_batch, distances),
        ("A prepared map, four moves: one path", prepare, paths),
    ]:
        rows = {name: partial(make, make_case) for name, make_case in maps.items()}
        against_peers(title, rows, contenders, settings)
    prepare.cache_clear()
