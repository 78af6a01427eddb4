"""The grids and queries that are measured."""

import numpy as np

from fastmaze import solve
from tests import datasets, grids

QUERIES_A_MAP = 24
GENERATED = [
    f"{kind}-{size}"
    for size in ["15x27", "128x128", "512x512", "2048x2048"]
    for kind in ["open", "random", "corridors"]
]
MAPS = datasets.MAP_NAMES
CLASSIC = ["classic_15x27"] if datasets.DATA else []


def random_queries(grid, count):
    """Pairs of different cells with a route between them."""
    rng = np.random.default_rng(0)
    queries = []
    while len(queries) < count:
        start, goal = grids.open_cells(grid, 2, rng)
        if start != goal and solve(grid, start, goal):
            queries.append((start, goal))
    return queries


def load_case(name):
    """A grid and its (start, goal) queries."""
    if name in MAPS:
        grid, queries = datasets.moving_ai(name, QUERIES_A_MAP)
        return grid, [(start, goal) for start, goal, _ in queries]
    if name in CLASSIC:
        grid = datasets.classic_maze()
    else:
        kind, size = name.split("-")
        make = {"open": grids.open_grid, "random": grids.random_grid}.get(kind, grids.corridor_maze)
        grid = make(*map(int, size.split("x")))
    return grid, random_queries(grid, max(2, min(1000, 2_000_000 // grid.size)))
