"""For each job, who takes part: fastmaze first, then the installed peers."""

from importlib.util import find_spec

import numpy as np

import fastmaze
from bench.contest import Entry, fingerprint, steps
from fastmaze._native.paths import path_from_array
from fastmaze._native.workspace import use_avx2
from tests.textbook import textbook_bfs

HAVE_PEERS = find_spec("nano_astar") is not None
if HAVE_PEERS:
    from bench import peers


def four_moves(grid):
    rows = grid.tolist()
    return {
        "fastmaze": Entry(lambda s, g: fastmaze.solve(grid, s, g), steps),
        "bfs": Entry(lambda s, g: fastmaze.solve(grid, s, g, method="bfs"), steps),
        "python": Entry(lambda s, g: textbook_bfs(rows, s, g), steps),
        **(peers.four_moves(grid) if HAVE_PEERS else {}),
    }


def other_forms(grid, queries):
    """Four moves again: the list alone, and `solve` at less than its best."""
    rows, wide = grid.tolist(), grid.astype(np.int64)
    points = {query: np.array(fastmaze.solve(grid, *query), np.int32) for query in queries}

    def portable(start, goal):
        use_avx2(False)
        path = fastmaze.solve(grid, start, goal)
        use_avx2(True)
        return path

    return {
        "floor": Entry(lambda *query: path_from_array(points[query]), steps),
        "portable": Entry(portable, steps),
        "int64": Entry(lambda s, g: fastmaze.solve(wide, s, g), steps),
        "lists": Entry(lambda s, g: fastmaze.solve(rows, s, g), steps),
    }


def fast_four_moves(grid):
    """Without those who are never the fastest."""
    ours = Entry(lambda s, g: fastmaze.solve(grid, s, g), steps)
    return {"fastmaze": ours, **peers.fast_four_moves(grid)}


def eight_moves(grid):
    def length(path, *query):
        return np.hypot(*np.diff(path, axis=0).T).sum()

    ours = Entry(lambda s, g: fastmaze.solve(grid, s, g, moves=8), length)
    return {"fastmaze": ours, **peers.eight_moves(grid)}


def with_costs(grid, cost):
    def total(path, *query):
        return cost[tuple(np.array(path)[1:, :2].T)].sum(dtype=float)

    ours = Entry(lambda s, g: fastmaze.solve(grid, s, g, cost=cost), total)
    return {"fastmaze": ours, **peers.with_costs(grid, cost, total)}


def integer_costs(grid):
    return with_costs(grid, np.random.default_rng(0).integers(1, 10, grid.shape, np.uint8))


def float_costs(grid):
    return with_costs(grid, np.random.default_rng(0).uniform(1, 9, grid.shape))


def fields(grid):
    ours = Entry(lambda s, g: fastmaze.flow(grid, g).distance, lambda d, *_: fingerprint(d[d >= 0]))
    return {"fastmaze": ours, **peers.fields(grid)}


def components(grid):
    ours = Entry(lambda *_: fastmaze.components(grid).labels, fingerprint)
    return {"fastmaze": ours, **peers.components(grid)}
