"""What a `Maze` promises: the cost of a query follows the cells that it touches."""

import numpy as np

from bench.contest import Entry, race
from bench.tables import duration, print_header, print_row, times
from fastmaze import Maze
from tests import grids


def local_entries(side):
    """The same neighbourhood in the corner of maps of any size, and a sealed cell."""
    grid = np.tile(grids.random_grid(256, 256, 0.1), (side // 256,) * 2)
    grid[199:202, 199:202] = 1
    grid[200, 200] = grid[100, 100] = grid[106, 108] = 0
    maze, start, goal = Maze(grid), (100, 100), (106, 108)
    near = {"max_distance": 20}
    return {
        "`solve(max_distance=20)`": Entry(lambda: maze.solve(start, goal, **near), len),
        "the same with `blocked`": Entry(
            lambda: maze.solve(start, goal, blocked=[(100, 101)], **near), len
        ),
        "`nearest(max_distance=20)`": Entry(lambda: maze.nearest(start, [goal] * 2, **near), len),
        "`explore(max_distance=20).order`": Entry(lambda: maze.explore(start, **near).order, len),
        "`flow(max_distance=20).path_from`": Entry(
            lambda: maze.flow(goal, **near).path_from(start), len
        ),
        "`solve` with no route": Entry(lambda: maze.solve((200, 200), start), bool),
    }


def local_queries():
    print_header("Local queries on a `Maze`", "Query", "256×256", "4096×4096", "Ratio")
    small, large = local_entries(256), local_entries(4096)
    for name in small:
        seconds = race({"small": small[name], "large": large[name]}, [()] * 100, rounds=20)
        print_row(
            name, *map(duration, seconds.values()), times(seconds["large"] / seconds["small"])
        )
