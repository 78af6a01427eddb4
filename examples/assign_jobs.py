"""Gives each colonist the job that makes the total travel time least."""

import numpy as np
from scipy.optimize import linear_sum_assignment

import fastmaze


def assign(times):
    """Pair as many colonists with jobs as possible, at the least total time."""
    # SciPy refuses a matrix in which someone has no route, so use a time above any real total.
    reachable = np.isfinite(times)
    rows, cols = linear_sum_assignment(np.where(reachable, times, times[reachable].sum() + 1))
    return [(row, col) for row, col in zip(rows, cols, strict=True) if reachable[row, col]]


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    grid = rng.random((80, 80)) < 0.25
    grid[:3, :3], grid[0, 0] = True, False  # one colonist is walled in
    mud = rng.integers(1, 4, grid.shape)
    places = rng.permutation(np.argwhere(~grid)[1:])
    colonists, jobs = np.vstack([(0, 0), places[:19]]), places[19:49]

    maze = fastmaze.Maze(grid, moves=8, cost=mud)
    times = maze.distance_matrix(colonists, jobs)
    pairs = assign(times)
    for colonist, job in pairs:
        path = maze.solve(colonists[colonist], jobs[job])
        print(f"colonist {colonist} takes job {job} at {path[-1]}, in {times[colonist, job]:.1f}")
    total = sum(times[pair] for pair in pairs)
    print(f"{len(pairs)} of {len(colonists)} colonists have a job, and travel for {total:.1f}")
