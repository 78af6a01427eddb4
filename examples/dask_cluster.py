"""Batches of queries over Dask. For a real cluster, give `Client` its scheduler's address."""

import numpy as np
from dask.distributed import Client, LocalCluster, progress

import fastmaze


def measure(batch, maze):
    return maze.distance_many(batch[:, 0], batch[:, 1])


if __name__ == "__main__":
    grid = fastmaze.generate(201, 201, seed=1, loops=0.5)
    maze = fastmaze.Maze(grid)
    queries = np.random.default_rng(0).choice(np.argwhere(grid == 0), (4000, 2))

    local = LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with local, Client(local) as client:
        shared = client.scatter(maze, broadcast=True)  # sent once, not with every batch
        futures = client.map(measure, np.array_split(queries, 20), maze=shared)
        progress(futures)
        distances = np.concatenate(client.gather(futures))
    print(f"\n{distances.sum()} steps on the cluster")
    print(measure(queries, maze).sum(), "steps in this process")
