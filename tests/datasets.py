"""The public maps in the folder that FASTMAZE_DATA names."""

import os
from pathlib import Path

import numpy as np

DATA = Path(os.environ["FASTMAZE_DATA"]) if os.environ.get("FASTMAZE_DATA") else None
MAP_NAMES = sorted(path.stem for path in DATA.glob("movingai/*.map")) if DATA else []


def classic_maze():
    lines = (DATA / "text" / "classic_15x27.txt").read_text().split()
    return np.array([list(map(int, line)) for line in lines], np.uint8)


def moving_ai(name, count):
    """A map, and `count` of its (start, goal, distance) queries, spread evenly over the file."""
    lines = (DATA / "movingai" / f"{name}.map").read_text().splitlines()[4:]
    grid = np.array([[tile not in ".GS" for tile in line] for line in lines], np.uint8)
    queries = []
    for line in (DATA / "movingai" / f"{name}.map.scen").read_text().strip().splitlines()[1:]:
        x, y, goal_x, goal_y, distance = line.split()[4:]
        queries.append(((int(y), int(x)), (int(goal_y), int(goal_x)), float(distance)))
    queries = [query for query in queries if not grid[query[0]] and not grid[query[1]]]
    count = min(count, len(queries))
    return grid, [queries[(2 * i + 1) * len(queries) // (2 * count)] for i in range(count)]
