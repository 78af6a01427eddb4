"""What move costs, links, mean costs and many goals add, each beside the same job without them."""

from functools import partial

import numpy as np

import fastmaze
from bench import cases
from bench.contest import Entry, take_turns
from bench.tables import against_itself
from tests.support import grids


def compare(yardstick, job, queries, settings):
    entries = {"yardstick": Entry(yardstick), "job": Entry(job)}
    return take_turns(entries, queries, settings.passes).values()


def public_map(name, settings):
    maps = cases.maps(settings, 6)
    return maps[name if name in maps else "random-512"]()


def smooth_costs(shape, settings):
    return (1 + 4 * grids.hills(*shape, settings.variant)).astype(np.float32)


def field_beside(yardstick, job, search, settings):
    cost = smooth_costs((1200, 1200), settings)
    case = cases.open_ground(cost, 2, settings)
    calls = [
        lambda start, _, rules=rules: search(case.grid, start, **rules).distance
        for rules in (yardstick(case.cost), job(case.cost))
    ]
    return compare(*calls, case.queries, settings)


def move_costs(settings):
    lengths = np.hypot(*fastmaze.offsets(8).T).astype(np.float32)

    def full(cost):
        slopes = np.stack([np.roll(cost, -offset, (0, 1)) - cost for offset in fastmaze.offsets(8)])
        return {"moves": 8, "move_cost": np.moveaxis(np.exp(slopes) * cost, 0, -1).copy() * lengths}

    def by_row(cost):
        return {"moves": 8, "move_cost": cost[:, :1, None] * lengths}

    jobs = {
        f"`{search.__name__}`, {name}": partial(
            field_beside, lambda cost: {"moves": 8, "cost": cost}, rules, search, settings
        )
        for name, rules in [("a full `float32` array", full), ("by row", by_row)]
        for search in (fastmaze.explore, fastmaze.flow)
    }
    title = "Eight-move fields on 1200×1200"
    against_itself(title, ["`cost`", "`move_cost`"], jobs, settings, "2× full, 1.5× by row")


def sixteen_mean(settings):
    def charged(charge):
        return lambda cost: {"moves": 16, "cost": cost, "charge": charge}

    job = partial(field_beside, charged("entry"), charged("mean"), fastmaze.explore, settings)
    title = "A field with 16 moves on 1200×1200"
    against_itself(title, ["Entry costs", "Mean costs"], {"`explore`": job}, settings, "1.43×")


def links(settings):
    case = public_map("Boston_0_512", settings)

    def measure(count):
        ends = np.reshape(grids.open_cells(case.grid, 2 * count, settings.rng()), (count, 2, 2))
        portals = cases.as_queries(ends)
        return compare(
            lambda start, _: fastmaze.explore(case.grid, start).distance,
            lambda goal, _: fastmaze.flow(case.grid, goal, links=portals).distance,
            case.queries,
            settings,
        )

    jobs = {f"{count:,} links": partial(measure, count) for count in (20, 5000)}
    columns = ["Plain `explore`", "`flow` with links"]
    against_itself("Links on 512×512", columns, jobs, settings, "1.5× with 20")


def nearest(settings):
    grid = public_map("Paris_0_1024", settings).grid
    cost, rng = smooth_costs(grid.shape, settings), settings.rng()

    def measure(cost, **rules):
        queries = []
        while len(queries) < settings.count(30):
            start, *goals = map(tuple, np.array(grids.open_cells(grid, 31, rng)).tolist())
            if path := fastmaze.nearest(grid, start, goals, cost=cost, **rules):
                queries.append((start, goals, path[-1]))
        return compare(
            lambda start, _, winner: fastmaze.solve(grid, start, winner, cost=cost, **rules),
            lambda start, goals, _: fastmaze.nearest(grid, start, goals, cost=cost, **rules),
            queries,
            settings,
        )

    jobs = {
        "`float32` costs": partial(measure, cost),
        "`uint8` costs": partial(measure, cost.round().astype(np.uint8)),
        "`float32` costs, eight moves": partial(measure, cost, moves=8),
    }
    columns = ["`solve` to the winner", "`nearest`"]
    against_itself("30 goals, and smooth costs from 1 to 5", columns, jobs, settings, "2×")


def even_ground(settings):
    """Pairs of calls that ask for nearly the same."""
    floors, city = np.zeros((4, 800, 800), np.uint8), public_map("Boston_0_512", settings)
    margins = settings.rng().integers([2, 50, 50], size=(settings.count(4), 2, 3))
    trips = cases.as_queries(abs(margins - [[0, 0, 0], [3, 799, 799]]))

    def across(**rules):
        return partial(fastmaze.solve, floors, **rules)

    def field(**options):
        return lambda start, goal: fastmaze.flow(city.grid, [start, goal], **options).distance

    jobs = {
        "`move_cost` for each move, beside `spacing`, across an open 4×800×800": partial(
            compare, across(spacing=(10, 1, 1)), across(move_cost=[1, 1, 1, 1, 10, 10]), trips
        )
    } | {
        f"`flow` with `initial`, {moves} moves": partial(
            compare, field(moves=moves), field(moves=moves, initial=[0, 20]), city.queries
        )
        for moves in (4, 8)
    }
    jobs = {name: partial(job, settings) for name, job in jobs.items()}
    against_itself("On even ground", ["Its neighbour", "This call"], jobs, settings, "3×")


SECTIONS = {
    "move-costs": move_costs,
    "links": links,
    "nearest": nearest,
    "sixteen-mean": sixteen_mean,
    "even-ground": even_ground,
}
