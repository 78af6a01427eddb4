"""Threads share one `Maze`. Searches release the GIL, so they run side by side."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

import fastmaze

grid = fastmaze.generate(201, 201, seed=1, loops=0.5)
maze = fastmaze.Maze(grid)
starts, goals = np.random.default_rng(0).choice(np.argwhere(grid == 0), (2, 500))

with ThreadPoolExecutor(8) as pool:
    print(sum(pool.map(maze.distance, starts, goals)), "steps from a pool of your own")
print(maze.distance_many(starts, goals, workers=-1).sum(), "steps from one batch")
