"""Maps that change: a `LiveFlow` beside a new `flow`, and what an edit costs."""

from functools import partial
from time import perf_counter

import numpy as np

import fastmaze
from bench.cases import read_grid
from bench.contest import Entry, check, take_turns
from bench.locality import SMALL, hops, tiled
from bench.tables import against_itself, duration, print_header, print_row, times
from tests.support import grids
from tests.support.crowds import largest_region
from tests.support.datasets import DATA

MAPS = "Paris_0_1024", "Boston_0_512", "8room_000", "brc202d", "random512-40-0", "maze512-1-0"
TICKS = 1000  # most are cheap and a few are not, so a mean needs many
LARGE = 2000


def maps(settings):
    if DATA:
        return {name: partial(read_grid, f"movingai/{name}.map") for name in MAPS}
    return {
        "random-512": partial(grids.random_grid, 512, 512, 0.1, settings.variant),
        "maze-511": partial(fastmaze.generate, 511, 511, seed=settings.variant),
    }


def live_ticks(grid, goal, ticks, rules):
    """The seconds of each, and the distances after the last."""
    maze = fastmaze.MutableMaze(grid, **rules)
    live, clock, last = maze.live_flow(goal), [], ticks[0][0]
    live.next_step(goal)
    for closed, asked in ticks:
        began = perf_counter()
        maze.set(last, wall=False)
        maze.set(closed, wall=True)
        live.next_step(asked)
        clock.append(perf_counter() - began)
        last = closed
    return clock, live.distance


def compare(grid, rules, settings):
    """For a new flow, a mean tick and the worst tick over that flow, each from its fastest pass."""
    cells, rng, laps = largest_region(grid), settings.rng(), []
    maze = fastmaze.Maze(grid, **rules)
    for _ in range(4):
        goal, *others = map(tuple, rng.choice(cells, settings.count(TICKS) // 2 + 3).tolist())
        others = [cell for cell in others if cell != goal]
        ticks = list(zip(others[::2], others[1::2], strict=False))
        expected, news, lives = maze.flow(goal, blocked=ticks[-1][0]).distance, [], []
        for _ in range(settings.passes):
            began = perf_counter()
            maze.flow(goal)
            news.append(perf_counter() - began)
            clock, found = live_ticks(grid, goal, ticks, rules)
            assert np.allclose(found, expected, rtol=1e-9, atol=0)
            lives.append(clock)
        clock = np.min(lives, axis=0)
        laps.append((min(news), clock.mean(), clock.max() / min(news)))
    new, mean, worst = np.transpose(laps)
    return new.mean(), mean.mean(), worst.max()


def repairs(settings):
    for title in "four moves", "eight moves and costs":
        for place, (name, make_grid) in enumerate(settings.chosen(maps(settings))):
            if place == 0:
                columns = "Grid", "A new `flow`", "A tick", "Times as fast", "Worst tick, in flows"
                print_header(f"A tick that moves a wall and reads a live flow: {title}", *columns)
            grid, rules = make_grid(), {}
            if "costs" in title:
                rules = {"moves": 8, "cost": settings.rng().uniform(1, 9, grid.shape)}
            new, mean, worst = compare(grid, rules, settings)
            print_row(name, duration(new), duration(mean), times(new / mean), times(worst))


def moved_wall(maze, start, tick):
    maze.set((start[0] - 1, start[1]), wall=tick % 2)


def ever_cheaper(maze, start, tick):
    maze.set(start, cost=1 / (2 + tick))


def joined_regions(maze, start, tick):
    maze.set((1, 0), wall=tick % 2)


EDITS = {
    "a wall": moved_wall,
    "a cost below all others": ever_cheaper,
    "a door between two regions": joined_regions,
}


def edits_and_trips(settings):
    pattern = grids.random_grid(SMALL, SMALL, 0.1, settings.variant)
    queries = hops(pattern, (65, 130), settings.count(30), settings.rng())
    pattern[:3, :2] = [0, 1], [1, 1], [0, 0]
    cost = settings.rng().uniform(1, 9, pattern.shape)

    def entry(edit, side):
        maze = fastmaze.MutableMaze(tiled(pattern, side), cost=tiled(cost, side))
        ticks = iter(range(10**9))

        def tick(start, goal):
            edit(maze, start, next(ticks))
            return maze.solve(start, goal, open_ends=True)

        return Entry(tick, lambda path, *_: len(path or ()))

    def measure(edit):
        entries = {side: entry(edit, side) for side in (SMALL, LARGE)}
        check({"the large map": entries[LARGE]}, entries[SMALL], queries)
        return take_turns(entries, queries, settings.passes).values()

    jobs = {name: partial(measure, edit) for name, edit in EDITS.items()}
    columns = f"{SMALL}×{SMALL}", f"{LARGE}×{LARGE}"
    against_itself("An edit and a trip of seven steps, with costs", columns, jobs, settings, "2×")


def crowd_ticks(grid, lasting, by_edits, settings):
    """The mean seconds, if ten cells close on each and stay closed for so many; and the end."""
    cells, rng, maze = largest_region(grid), settings.rng(), fastmaze.MutableMaze(grid)
    starts, goals, closed = np.split(rng.choice(cells, 1300, replace=False), [500, 1000])
    crowd = fastmaze.Crowd(maze if by_edits else grid, starts, goals)
    crowd.step()
    began = perf_counter()
    for end in range(10, len(closed) + 1, 10):
        first = max(0, end - 10 * lasting)
        if by_edits:
            maze.set(closed[max(0, first - 10) : first], wall=False)
            maze.set(closed[end - 10 : end], wall=True)
        else:
            crowd.block(closed[first:end])
        crowd.step()
    return (perf_counter() - began) / (len(closed) / 10), crowd.positions


def edits_under_a_crowd(settings):
    def measure(side, lasting):
        grid = grids.random_grid(side, side, 0.1, settings.variant)
        laps = [
            [crowd_ticks(grid, lasting, by_edits, settings) for by_edits in (False, True)]
            for _ in range(settings.passes)
        ]
        assert all(np.array_equal(blocked[1], edited[1]) for blocked, edited in laps)
        return [min(seconds for seconds, _ in column) for column in zip(*laps, strict=True)]

    jobs = {
        f"random-{side}, {name}": partial(measure, side, lasting)
        for side in (128, 512)
        for name, lasting in {"they stay closed": 30, "closed for one step": 1}.items()
    }
    title = "A step of 500 agents, with ten new closed cells"
    against_itself(title, ["`block`", "`MutableMaze.set`"], jobs, settings)


SECTIONS = {"repairs": repairs, "edits": edits_and_trips, "crowd-edits": edits_under_a_crowd}
