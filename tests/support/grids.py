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


def kruskal_maze(rows, cols, seed=0):
    """A perfect maze of short dead ends: doors open in random order if they join two parts."""
    grid = np.ones((rows, cols), np.uint8)
    grid[1:-1:2, 1:-1:2] = 0
    rooms = [(row, col) for row, col in np.argwhere(grid == 0).tolist()]
    leader = {room: room for room in rooms}

    def part(room):
        while leader[room] != room:
            leader[room] = leader[leader[room]]
            room = leader[room]
        return room

    doors = [((r, c), far) for r, c in rooms for far in [(r, c + 2), (r + 2, c)] if far in leader]
    for index in np.random.default_rng(seed).permutation(len(doors)):
        near, far = doors[index]
        if part(near) != part(far):
            leader[part(near)] = part(far)
            grid[(near[0] + far[0]) // 2, (near[1] + far[1]) // 2] = 0
    return grid


def widened(maze, width):
    """A maze with rooms at (odd, odd), its corridors made `width` cells wide and its walls kept."""
    for axis in 0, 1:
        maze = maze.repeat(np.where(np.arange(maze.shape[axis]) % 2, width, 1), axis)
    return maze


def snake(rows, cols):
    """One corridor that runs from (0, 0) along every other row, to and fro."""
    grid = open_grid(rows, cols)
    grid[1::4, :-1] = grid[3::4, 1:] = 1
    return grid


def corridor_into_hall(side, corridor_rows):
    """A snake from (0, 0) over the first rows (an even number), then open ground."""
    return np.vstack([snake(corridor_rows, side), open_grid(side - corridor_rows, side)])


def random_volume(side, walls, seed=0):
    return (np.random.default_rng(seed).random((side,) * 3) < walls).astype(np.uint8)


def hills(rows, cols, seed=0):
    """Smooth heights from 0 to 1: noise without its short waves."""
    noise = np.fft.rfft2(np.random.default_rng(seed).random((rows, cols)))
    frequency = np.hypot(np.fft.fftfreq(rows)[:, None], np.fft.rfftfreq(cols))
    heights = np.fft.irfft2(noise * np.exp(-((60 * frequency) ** 2)), (rows, cols))
    return (heights - heights.min()) / np.ptp(heights)


def land_cover(rows, cols, seed=0):
    """Costs in patches of six classes, from 0.05 to 500, each with a sixth of the cells."""
    heights = hills(rows, cols, seed)
    classes = np.digitize(heights, np.quantile(heights, np.arange(1, 6) / 6))
    return np.array([5, 0.05, 50, 1, 500, 15], np.float32)[classes]
