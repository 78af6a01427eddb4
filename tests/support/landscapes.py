"""Large grids and costs that steer a search to different kernels, and trips across them."""

import numpy as np
import pytest

from fastmaze import generate
from tests.support import grids
from tests.support.cases import random_grid

VOLUME = 56, 58, 61


def by_name(argument, table):
    return pytest.mark.parametrize(argument, table.values(), ids=table)


def seeded():
    """Not with the grids' seed, which would put their walls on the cheapest cells."""
    return np.random.default_rng(7)


def halls_in_a_maze():
    grid = generate(451, 501, seed=1, loops=0.05)
    for row, col, rows, cols in seeded().integers([1, 1, 10, 10], [330, 380, 120, 120], (9, 4)):
        grid[row : row + rows, col : col + cols] = 0
    return grid


def sealed_rooms():
    """Rooms of 80x80 cells, of which some have no door."""
    grid = grids.random_grid(568, 568, 0.02)
    grid[::81] = grid[:, ::81] = 1
    grid[81:-1:81, 40::81] = seeded().random((6, 7)) < 0.4
    grid[40::81, 81:-1:81] = seeded().random((7, 6)) < 0.4
    return grid


def floors():
    grid = random_grid(seeded(), VOLUME, 0.1)
    grid[3::4] = seeded().random(grid[3::4].shape) > 0.003
    return grid


PLANS = {
    "open": lambda: grids.open_grid(400, 450),
    "sparse walls": lambda: grids.random_grid(500, 600, 0.1),
    "dense walls": lambda: grids.random_grid(600, 530, 0.37),
    "perfect maze": lambda: generate(401, 451, seed=0),
    "maze with loops": lambda: generate(513, 513, seed=0, loops=0.3),
    "wide corridors": lambda: grids.widened(generate(281, 301, seed=2, loops=0.1), 2),
    "halls in a maze": halls_in_a_maze,
    "corridor into a hall": lambda: grids.corridor_into_hall(480, 100),
    "sealed rooms": sealed_rooms,
}
VOLUMES = {"noise": lambda: random_grid(seeded(), VOLUME, 0.45), "floors": floors}


def roads(shape):
    cost = seeded().uniform(400, 500, shape).astype(np.float32)
    cost[..., 20::90, :] = cost[..., 35::110] = 0.05
    return cost


def one_far_cheap_cell(shape):
    cost = np.ones(shape)
    cost.flat[-1] = 0.01
    return cost


COSTS = {
    "1 to 9": lambda shape: seeded().integers(1, 10, shape, np.uint8),
    "1 to 255": lambda shape: seeded().integers(1, 256, shape, np.uint8),
    "float32": lambda shape: seeded().uniform(1, 9, shape).astype(np.float32),
    "down to 0": lambda shape: seeded().random(shape),
    "patches of 0": lambda shape: seeded().choice([0, 0.3, 7], shape),
    "all 0.1": lambda shape: np.full(shape, 0.1),
    "18 orders of magnitude": lambda shape: 10 ** seeded().uniform(-9, 9, shape),
    "cheap roads": roads,
    "land cover": lambda shape: grids.land_cover(*shape),
    "one far cheap cell": one_far_cheap_cell,
}


def cell_near(rng, shape, cell, reach):
    moved = cell + rng.integers(-reach, reach, len(shape), endpoint=True)
    return tuple(moved.clip(0, np.subtract(shape, 1)).tolist())


def trips(grid, count):
    """Pairs of open cells: the first and the last both ways, then near and far ones by turns."""
    rng, cells = seeded(), np.argwhere(grid == 0)
    pairs = [(cells[0], cells[-1]), (cells[-1], cells[0])]
    while len(pairs) < count:
        start, goal = cells[rng.integers(len(cells), size=2)]
        if len(pairs) % 2 == 0:  # in the same layer, for the moves that stay in one
            goal = np.array([*start[:-2], *cell_near(rng, grid.shape, start, 25)[-2:]])
        if not grid[tuple(goal)]:
            pairs.append((start, goal))
    return [(tuple(start.tolist()), tuple(goal.tolist())) for start, goal in pairs]
