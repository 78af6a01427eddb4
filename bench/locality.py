"""A short query costs what it touches, whatever the size of the map."""

from functools import partial

import numpy as np

import fastmaze
from bench.cases import as_queries
from bench.contest import Entry, check, take_turns
from bench.tables import against_itself
from fastmaze import Maze
from tests.support import grids

# The large map repeats the small one, so that a query meets the same cells on both.
SMALL, LARGE = 200, 3000


def tiled(pattern, side):
    return np.tile(pattern, (side // SMALL,) * 2)


def chase(grid, rng):
    maze = Maze(grid)
    return lambda s, g: maze.solve(s, g, blocked=[g], partial=True)


def one_cheap_cell(grid, rng):
    cost = np.ones(grid.shape)
    cost[-1, -1] = 0.01
    return Maze(grid, cost=cost).solve


def byte_costs(grid, rng):
    cost = rng.integers(1, 256, (SMALL, SMALL), np.uint8)
    return Maze(grid, cost=tiled(cost, len(grid))).solve


def surroundings(grid, rng):
    maze = Maze(grid, cost=tiled(rng.random((SMALL, SMALL)), len(grid)))
    return lambda s, g: maze.explore(s, max_distance=2).order


def two_long_rows(grid, rng):
    maze, middle = Maze(grids.open_grid(2, grid.size // 2)), grid.size // 4
    return lambda s, g: maze.solve((0, middle + s[1]), (1, middle + s[1] + 1))


def sealed_start(grid, rng):
    grid = grid.copy()
    grid[[59, 140], 59:141] = grid[59:141, [59, 140]] = 1
    goal = len(grid) - 1, len(grid) - 1
    return lambda s, g: fastmaze.solve(grid, s, goal)


def nearest_in_range(grid, rng):
    maze = Maze(grid)
    return lambda s, g: maze.nearest(s, [g, (SMALL - 1, SMALL - 1)], max_distance=20)


def flow_in_range(grid, rng):
    maze = Maze(grid)
    return lambda s, g: maze.flow(g, max_distance=20).path_from(s)


def nearby_matrix(grid, rng):
    maze, around = Maze(grid), np.argwhere(np.ones((4, 5)))
    return lambda s, g: maze.distance_matrix(around + s, open_ends=True)


SHORT_QUERIES = {
    "`solve`": lambda grid, rng: partial(fastmaze.solve, grid),
    "`solve`, start sealed in 80×80": sealed_start,
    "`Maze.solve`": lambda grid, rng: Maze(grid).solve,
    "`Maze.solve`, `partial` toward an occupied goal": chase,
    "`Maze.solve`, one far cell costs 0.01": one_cheap_cell,
    "`Maze.solve`, costs from 1 to 255": byte_costs,
    "`Maze.solve`, two steps on the same cells in two rows": two_long_rows,
    "`Maze.explore(max_distance=2).order`, costs from 0 to 1": surroundings,
    "`Maze.nearest(max_distance=20)`": nearest_in_range,
    "`Maze.flow(max_distance=20).path_from`": flow_in_range,
    "`Maze.distance_matrix`, 20 cells close together": nearby_matrix,
}


def hops(grid, within, count, rng):
    """Queries of seven steps from `within` a range of rows and columns; clears a way for each."""
    starts = rng.integers(*within, size=(count, 2))
    for row, col in starts:
        grid[row, col : col + 5] = grid[row : row + 4, col + 4] = 0
    return as_queries(np.stack([starts, np.add(starts, (3, 4))], axis=1))


def short_queries(settings):
    pattern = grids.random_grid(SMALL, SMALL, 0.1, settings.variant)
    pattern[-3:, -3:] = 0
    queries = hops(pattern, (65, 130), settings.count(30), settings.rng())

    def measure(set_up):
        small, large = (
            Entry(set_up(tiled(pattern, side), settings.rng()), lambda cells, *_: cells is None)
            for side in (SMALL, LARGE)
        )
        check({"the large map": large}, small, queries)
        return take_turns({SMALL: small, LARGE: large}, queries, settings.passes).values()

    jobs = {name: partial(measure, set_up) for name, set_up in SHORT_QUERIES.items()}
    columns = f"{SMALL}×{SMALL}", f"{LARGE}×{LARGE}"
    against_itself("Queries of seven steps", columns, jobs, settings, "worst 3×")


def many_links(settings):
    """Ten times the links may take ten times as long in `components`, and no longer in a query."""
    grid, rng = grids.open_grid(2000, 2000), settings.rng()
    queries = hops(grid, (65, 130), settings.count(30), rng)

    def far_links(count):
        return rng.integers(SMALL, len(grid), (count, 2, 2))

    def one_hub(count):
        spokes = far_links(count)
        spokes[:, 0] = 0
        both_ways = np.concatenate([spokes, spokes[:, ::-1]])
        return Entry(lambda: fastmaze.components(grid, links=both_ways)[1])

    def short_query(count):
        return Entry(Maze(grid, links=far_links(count)).solve)

    def measure(set_up, counts, queries):
        few, many = map(set_up, counts)
        check({"many": many}, few, queries)
        return take_turns({"few": few, "many": many}, queries, settings.passes).values()

    jobs = {
        "`components`, 50,000 and 500,000 links at one cell": partial(
            measure, one_hub, (50_000, 500_000), [()]
        ),
        "seven steps on a `Maze`, 10 and 1,000,000 links": partial(
            measure, short_query, (10, 1_000_000), queries
        ),
    }
    against_itself("Many links on 2000×2000", ["Few", "Many"], jobs, settings)


def blocked_batches(settings):
    mask = grids.random_grid(1000, 1000, 0.1, settings.variant).astype(bool)
    starts, goals = np.swapaxes(hops(mask, (0, 990), settings.count(400), settings.rng()), 0, 1)
    maze = Maze(grids.open_grid(*mask.shape))

    def measure(batch, blocked):
        rebuilt = Entry(lambda: batch(Maze(mask), starts, goals))
        passed = Entry(lambda: batch(maze, starts, goals, blocked=blocked))
        check({"blocked": passed}, rebuilt, [()])
        return take_turns({"rebuilt": rebuilt, "passed": passed}, [()], settings.passes).values()

    jobs = {
        f"`{batch.__name__}`, {form}": partial(measure, batch, blocked)
        for batch in (Maze.solve_many, Maze.distance_many)
        for form, blocked in {"a mask": mask, "an array of cells": np.argwhere(mask)}.items()
    }
    title = f"A batch of {len(starts)} short routes, with a tenth of 1000×1000 blocked"
    against_itself(title, ["A new `Maze` with those walls", "`blocked`"], jobs, settings)


SECTIONS = {"short-queries": short_queries, "many-links": many_links, "batches": blocked_batches}
