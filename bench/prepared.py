"""Many queries on one prepared map: an index beside a contraction hierarchy, and what it costs.

Neither set-up is in the times of the first three tables.
"""

import re
from dataclasses import dataclass, replace
from functools import cache, partial
from time import perf_counter

import numpy as np

import fastmaze
from bench import cases, peers
from bench.contest import Entry, check, take_turns
from bench.tables import against_itself, against_peers, duration, print_header, print_row, times
from tests.support import grids


@dataclass
class Prepared(cases.Case):
    mazes: dict | None = None
    hierarchy: peers.Hierarchy | None = None


@cache  # a hierarchy takes seconds to build, and serves three tables
def prepare(make_case):
    case = make_case()
    plain = fastmaze.Maze(case.grid)
    mazes = {"With an index": plain.indexed(), "Without": plain}
    return Prepared(case.grid, case.queries, mazes=mazes, hierarchy=peers.Hierarchy(case.grid))


def ends_of(case):
    return tuple(np.array(case.queries).swapaxes(0, 1).copy())


def as_one_batch(make_case, size=None):
    case = prepare(make_case)
    return replace(case, queries=[tuple(ends[:size] for ends in ends_of(case))])


def entries(case, method, *arguments):
    return {name: Entry(getattr(maze, method), *arguments) for name, maze in case.mazes.items()}


def distances(case):
    return entries(case, "distance_many"), case.hierarchy.distances()


def paths(case):
    return entries(case, "solve_array", case.price()), case.hierarchy.paths(case.price())


def matrix(case):
    return entries(case, "distance_matrix"), case.hierarchy.matrix()


def prepared(settings):
    maps = cases.prepared_maps(settings)
    for title, make, contenders, target in [
        ("`distance_many`", as_one_batch, distances, "60×, worst 20×"),
        ("`solve_array`", prepare, paths, "4×, worst 2×"),
        ("a 200×200 `distance_matrix`", partial(as_one_batch, size=200), matrix, "5×, worst 1×"),
    ]:
        rows = {name: partial(make, make_case) for name, make_case in maps.items()}
        against_peers(f"A prepared map, four moves: {title}", rows, contenders, settings, [target])
    prepare.cache_clear()


def print_costs(name, case, settings, **rules):
    """A search can take milliseconds, so the plain maze gets only some of the pairs."""
    plain, ends, began = fastmaze.Maze(case.grid, **rules), ends_of(case), perf_counter()
    maze = plain.indexed(max_bytes=2**32)
    building = perf_counter() - began
    size = int(re.search(r"([\d,]+) bytes", repr(maze))[1].replace(",", ""))
    few = tuple(cells[: 40 if rules else 400] for cells in ends)
    calls = {"index": Entry(maze.distance_many), "search": Entry(plain.distance_many)}
    check({"index": calls["index"]}, calls["search"], [few])
    calls["search"].arguments = lambda *_: few
    seconds = take_turns(calls, [ends], settings.passes)
    lookup, search = seconds["index"] / len(ends[0]), seconds["search"] / len(few[0])
    print_row(
        name,
        duration(building),
        f"{size / 1e6:.3g} MB",
        duration(lookup),
        duration(search),
        times(search / lookup),
        f"{building / (search - lookup):,.0f}",
    )


def index_costs(settings):
    columns = "Build", "Size", "A distance", "By a search", "Times faster", "Queries to break even"
    for charge in None, "mean", "entry":
        title = f"eight moves, {charge} costs from 1 to 9" if charge else "four moves"
        print_header(f"What an index costs: {title}", "Grid", *columns)
        for name, make_case in settings.chosen(cases.prepared_maps(settings)):
            case = make_case()
            cost = settings.rng().uniform(1, 9, case.grid.shape)
            rules = {"moves": 8, "cost": cost, "charge": charge} if charge else {}
            print_costs(name, case, settings, **rules)
    print_header("How an index grows: four moves", "Grid", *columns)
    kinds = {
        "maze": lambda side: fastmaze.generate(side + 1, side + 1, seed=settings.variant),
        "40% walls": lambda side: grids.random_grid(side, side, 0.4, settings.variant),
        "open ground": lambda side: grids.open_grid(side, side),
    }
    for name, make in settings.chosen(kinds):
        for side in 128, 256, 512:
            case = cases.with_random_queries(make(side), 2000, settings)
            print_costs(f"{name}, {side}×{side}", case, settings)


def index_overhead(settings):
    def measure(make_case, call, short):
        case = make_case()
        plain, queries = fastmaze.Maze(case.grid), case.queries[:500]
        if short:
            queries = [(path[0], path[:9][-1]) for path in plain.solve_many(*ends_of(case))]
        mazes = {"plain": plain, "indexed": plain.indexed()}
        calls = {name: Entry(getattr(maze, call)) for name, maze in mazes.items()}
        return take_turns(calls, queries, settings.passes).values()

    maps = dict(list(cases.prepared_maps(settings).items())[:2]) | cases.small_maps(settings)
    jobs = {
        f"{name}, `{call}`{', eight steps' * short}": partial(measure, make_case, call, short)
        for name, make_case in maps.items()
        for call in ("solve", "distance")
        for short in (False, True)
    }
    against_itself("Where a search is quick", ["Plain", "With an index"], jobs, settings, "1.1×")


SECTIONS = {"prepared": prepared, "index-costs": index_costs, "index-overhead": index_overhead}
