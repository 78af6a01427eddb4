"""A whole job in one call, beside the best loop of single calls."""

from functools import partial

import numpy as np

import fastmaze
from bench.contest import Entry, check, take_turns
from bench.tables import duration, print_header, print_row, times
from tests.support.datasets import DATA

STACKED = 4096


def warehouse_picks(settings, count):
    """The warehouse, and several sets of picks."""
    grid = fastmaze.load(DATA / "mapf" / "warehouse-10-20-10-2-1.map").grid
    rng, cells = settings.rng(), np.argwhere(grid == 0)
    return grid, [(rng.permutation(cells)[:count],) for _ in range(settings.count(6))]


def loop_of_flows(grid, picks):
    matrix = np.empty((len(picks), len(picks)), np.int32)
    flat = np.ravel_multi_index(picks.T, grid.shape)
    for row, pick in zip(matrix, picks.tolist(), strict=True):
        fastmaze.flow(grid, pick).distance.take(flat, out=row)
    return matrix


def matrix(settings):
    grid, queries = warehouse_picks(settings, 500)
    return partial(loop_of_flows, grid), partial(fastmaze.distance_matrix, grid), queries


def matrix_on_two_threads(settings):
    _, call, queries = matrix(settings)
    return call, partial(call, workers=2), queries


def one_start(settings):
    grid, queries = warehouse_picks(settings, 500)
    starts = queries[0][0][:20].tolist()
    return (
        lambda start, goals: fastmaze.flow(grid, start).distance,
        partial(fastmaze.distance_many, grid),
        [(start, goals) for start in starts for (goals,) in queries],
        lambda field, start, goals: field[tuple(goals.T)],
    )


def random_stack(settings, side):
    """Grids with a fifth of walls, and two open cells in each: as arrays, and as a loop wants."""
    rng = settings.rng()
    stack = (rng.random((STACKED, side, side)) < 0.2).view(np.uint8)
    ends = rng.integers(side, size=(2, STACKED, 3))
    ends[..., 0] = range(STACKED)
    stack[tuple(ends.reshape(-1, 3).T)] = 0
    return stack, ends, list(zip(stack, *ends[..., 1:].tolist(), strict=True))


def stacked_routes(side, settings):
    stack, (starts, goals), singles = random_stack(settings, side)
    return (
        lambda: [fastmaze.distance(grid, start, goal) for grid, start, goal in singles],
        lambda: fastmaze.distance_many(stack, starts, goals, moves=4),
        [()],
        lambda found: [-1 if distance is None else distance for distance in found],
    )


def stacked_flows(side, settings):
    stack, (_, goals), singles = random_stack(settings, side)
    return (
        lambda: [fastmaze.flow(grid, goal).distance for grid, _, goal in singles],
        lambda: fastmaze.flow(stack, goals, moves=4).distance,
        [()],
    )


def one_tick(settings):
    """Short trips on a map whose costs have just changed."""
    rng = settings.rng()
    grid, cost = np.zeros((512, 512), np.uint8), rng.uniform(1, 5, (512, 512))
    starts = rng.integers(10, 502, (500, 2))
    trips = np.stack([starts, starts + rng.integers(-8, 9, starts.shape)], axis=1).tolist()

    def by_a_new_maze():
        maze = fastmaze.Maze(grid, cost=cost)
        return [maze.distance(*trip) for trip in trips]

    return (
        lambda: [fastmaze.distance(grid, *trip, cost=cost) for trip in trips],
        by_a_new_maze,
        [()],
    )


JOBS = {  # what each is timed beside, its target, and its set-up
    "500×500 matrix on the warehouse": ("a loop of `flow`", "1.2×", matrix),
    "the same with two workers": ("one worker", "1.7×", matrix_on_two_threads),
    "`distance_many`, one start and 500 goals": ("one `flow`", "0.5×", one_start),
    **{
        f"`{call}` on {STACKED:,} grids of {side}×{side}": (
            f"a loop of `{single}`",
            "3×",
            partial(set_up, side),
        )
        for call, single, set_up in [
            ("distance_many", "distance", stacked_routes),
            ("flow", "flow", stacked_flows),
        ]
        for side in (13, 32)
    },
    "a new `Maze` for 500 short trips with costs": ("a loop of `distance`", "", one_tick),
}


def whole_jobs(settings):
    print_header("Whole jobs", "Job", "Beside", "Time", "Times as fast", "Target")
    for name, (beside, target, set_up) in settings.chosen(JOBS):
        loop, call, queries, *answer = set_up(settings)
        entries = {"loop": Entry(loop, *answer), "call": Entry(call)}
        check({name: entries["call"]}, entries["loop"], queries)
        before, after = take_turns(entries, queries, settings.passes).values()
        print_row(
            name, f"{beside}, {duration(before)}", duration(after), times(before / after), target
        )


SECTIONS = {"whole-jobs": whole_jobs}
