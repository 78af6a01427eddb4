"""Generated grids for the tests and the benchmarks."""

import numpy as np


def open_grid(rows, cols):
    return np.zeros((rows, cols), np.uint8)


def random_grid(rows, cols, walls=0.25, seed=0):
    return (np.random.default_rng(seed).random((rows, cols)) < walls).astype(np.uint8)


def corridor_maze(rows, cols, seed=0):
    """A sidewinder maze: runs of rooms along each row, each with one door to the row above."""
    rng = np.random.default_rng(seed)
    grid = np.ones((rows, cols), np.uint8)
    rooms = (cols - 1) // 2
    grid[1, 1 : 2 * rooms] = 0
    for row in range(3, rows - 1, 2):
        ends = np.append(np.flatnonzero(rng.random(rooms - 1) < 0.4), rooms - 1)
        grid[row, 1 : 2 * rooms] = 0
        grid[row, 2 * ends + 2] = 1
        grid[row - 1, 2 * rng.integers(np.append(0, ends[:-1] + 1), ends + 1) + 1] = 0
    return grid


def h_tree(side):
    """Nested H shapes, all of whose tips are equally far from the centre; side is 2**n - 1."""
    if side == 3:
        return np.pad(open_grid(1, 1), 1, constant_values=1)
    half, quarter = side // 2, side // 4
    grid = np.ones((side, side), np.uint8)
    for rows in slice(half), slice(half + 1, None):
        grid[rows, :half] = grid[rows, half + 1 :] = h_tree(half)
    grid[half, quarter : side - quarter] = 0
    grid[quarter : side - quarter, [quarter, side - 1 - quarter]] = 0
    return grid


def spiral(side):
    """One corridor that winds from (0, 0) to the middle."""
    grid = open_grid(side, side)
    for near in range(1, side // 2, 2):
        far = side - 1 - near
        grid[near, near - 1 : far + 1] = grid[near : far + 1, far] = 1
        grid[far, near : far + 1] = grid[near + 2 : far + 1, near] = 1
    return grid


def comb(rows, cols):
    """Dead ends that hang from the top row."""
    grid = open_grid(rows, cols)
    grid[1:, 1::2] = 1
    return grid


def open_cells(grid, count, rng):
    cells = np.argwhere(grid == 0)
    return [tuple(cell) for cell in cells[rng.integers(len(cells), size=count)].tolist()]
