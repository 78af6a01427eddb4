"""Each rule, option, layout and dtype beside its nearest plain call."""

from functools import partial
from statistics import geometric_mean

import numpy as np

import fastmaze
from bench import cases
from bench.contest import Entry, take_turns, time_calls
from bench.tables import against_itself, print_header, print_row, times
from tests.support import grids
from tests.support.cases import HEX

KING = {"moves": 8, "diagonal_cost": 1}
WORST_SHOWN = 10


def route(grid, call=fastmaze.solve, **options):
    return Entry(partial(call, grid, **options))


def neighbours_on(case, rng):
    """By name: the plain call, then the one beside it, and the target for their ratio."""
    grid, plain = case.grid, route(case.grid)
    blocked = rng.random(grid.shape) < 0.01
    blocked[tuple(np.reshape(case.queries, (-1, 2)).T)] = False
    return {
        "king's moves, beside ignoring corners": (
            route(grid, corners="ignore", **KING),
            route(grid, **KING),
            1.5,
        ),
        "their distance, beside moves=8": (
            route(grid, fastmaze.distance, moves=8),
            route(grid, fastmaze.distance, **KING),
            2,
        ),
        "hex moves": (plain, route(grid, moves=HEX), 4),
        "wrap": (plain, route(grid, wrap=True), 3),
        "exits": (plain, route(grid, exits=np.ones((*grid.shape, 4), bool)), 3),
        "Fortran order": (plain, route(np.asfortranarray(grid)), 1.5),
        "a mask of blocked cells, beside walls": (
            route(grid | blocked),
            route(grid, blocked=blocked),
            1.5,
        ),
    }


def seconds_of(pair, queries, settings):
    return tuple(take_turns(dict(enumerate(pair)), queries, settings.passes).values())


def routes_on_maps(settings):
    ratios, targets = {}, {}
    for _, make_case in settings.chosen(cases.maps(settings, count=16)):
        case = make_case()
        for name, (*pair, targets[name]) in neighbours_on(case, settings.rng()).items():
            plain, other = seconds_of(pair, case.queries, settings)
            ratios.setdefault(name, []).append(other / plain)
    print_header("Routes: times as long", "Call", "Geometric mean", "Worst map", "Target")
    for name, each in ratios.items():
        print_row(name, times(geometric_mean(each)), times(max(each)), targets[name])


def short_trips(rng, count=40):
    starts = rng.integers(20, 1000, (count, 2))
    return cases.as_queries(np.stack([starts, starts + rng.integers(-5, 6, starts.shape)], 1))


def fortran_cost(settings):
    grid, cost = grids.open_grid(1024, 1024), settings.rng().uniform(1, 9, (1024, 1024))
    pair = [route(grid, cost=each) for each in (cost, np.asfortranarray(cost))]
    return seconds_of(pair, short_trips(settings.rng()), settings)


def goal_mask(settings):
    rng, grid = settings.rng(), grids.open_grid(1024, 1024)
    goals, starts = rng.random(grid.shape) < 0.01, [start for start, _ in short_trips(rng, 200)]
    queries = [(start, fastmaze.nearest(grid, start, goals)[-1]) for start in starts]
    nearest = Entry(lambda start, _: fastmaze.nearest(grid, start, goals))
    return seconds_of([route(grid), nearest], queries, settings)


def costly_layers(settings):
    grid = np.zeros((4, 800, 800), np.uint8)
    corners = settings.rng().integers(100, size=(8, 2, 2)) + np.array([[0], [700]])
    queries = [((0, *start), (3, *goal)) for start, goal in corners.tolist()]
    pair = route(grid, spacing=(10, 1, 1)), route(grid, move_cost=[1, 1, 1, 1, 10, 10])
    return seconds_of(pair, queries, settings)


def stack_of_mazes(settings):
    stack = np.stack([fastmaze.generate(19, 19, seed=seed) for seed in range(2048)])
    starts, goals = ([(layer, at, at) for layer in range(len(stack))] for at in (1, 17))
    calls = [
        lambda: [fastmaze.solve(maze, (1, 1), (17, 17)) for maze in stack],
        lambda: fastmaze.solve_many(stack, starts, goals, moves=4),
    ]
    return time_calls(calls, settings.passes)


def neighbours(settings):
    routes_on_maps(settings)
    jobs = {
        "cost in Fortran order, a short trip on 1024² (target 1.5)": fortran_cost,
        "nearest in a mask of 1% of 1024², beside solve (target 20)": goal_mask,
        "move_cost across 4x800x800, beside spacing (target 3)": costly_layers,
        "solve_many on 2,048 mazes, beside a loop of solve (target 1)": stack_of_mazes,
    }
    against_itself(
        "Other calls beside their neighbours",
        ["Neighbour", "Call"],
        {name: partial(job, settings) for name, job in jobs.items()},
        settings,
    )


def variations(grid, rng):
    """One change each to the plain call: by name, the grid and the options."""
    rough, full = rng.uniform(1, 9, grid.shape), (*grid.shape, 4)
    options = {
        "moves=8": {"moves": 8},
        "moves=16": {"moves": 16},
        "king's moves": KING,
        "hex moves": {"moves": HEX},
        "four moves in another order": {"moves": fastmaze.offsets()[::-1].tolist()},
        "wrap": {"wrap": True},
        "exits": {"exits": np.ones(full, bool)},
        "exits in Fortran order": {"exits": np.ones(full, bool, order="F")},
        "spacing=2": {"spacing": 2},
        "spacing=(1, 2)": {"spacing": (1, 2)},
        "cost, all 1": {"cost": np.ones(grid.shape)},
        "cost, uint8": {"cost": rough.astype(np.uint8)},
        "cost, int64": {"cost": rough.astype(np.int64)},
        "cost, float64": {"cost": rough},
        "move_cost, four numbers": {"move_cost": [1, 2, 1, 2]},
        "one link": {"links": [((0, 0), (1, 1))]},
        "blocked, an empty mask": {"blocked": np.zeros(grid.shape, bool)},
        "open_ends": {"open_ends": True},
        "max_distance": {"max_distance": 10_000},
    }
    layouts = {
        **{dtype: grid.astype(dtype) for dtype in ("bool", "int64", "float32", ">i4")},
        "Fortran order": np.asfortranarray(grid),
        "every second column": np.repeat(grid, 2, axis=1)[:, ::2],
        "nested lists": grid.tolist(),
    }
    return {name: (grid, each) for name, each in options.items()} | {
        f"grid: {name}": (each, {}) for name, each in layouts.items()
    }


def cliffs(settings):
    """Most of the worst change the problem, such as costs; the others are worth a look."""
    maps = cases.maps(settings, count=8)
    case = maps.get("Boston_0_512", next(iter(maps.values())))()
    calls = {
        "solve": fastmaze.solve,
        "flow": lambda grid, _, goal, **options: fastmaze.flow(grid, goal, **options),
        "explore": lambda grid, start, _, **options: fastmaze.explore(grid, start, **options),
    }
    ratios = {}
    for call_name, call in calls.items():
        queries = case.queries if call_name == "solve" else case.queries[:2]
        entries = {"plain": route(case.grid, call)} | {
            name: route(grid, call, **options)
            for name, (grid, options) in variations(case.grid, settings.rng()).items()
        }
        seconds = take_turns(entries, queries, settings.passes)
        ratios |= {
            f"{call_name}, {name}": each / seconds["plain"] for name, each in seconds.items()
        }
    shown = sorted(settings.chosen(ratios), key=lambda row: -row[1])
    print_header("The worst beside the plain call", "Call", "Times as long")
    for name, ratio in shown if settings.only else shown[:WORST_SHOWN]:
        print_row(name, times(ratio))


SECTIONS = {"neighbours": neighbours, "cliffs": cliffs}
