"""The public maps in the folder that FASTMAZE_DATA names."""

import functools
import os
from pathlib import Path

import numpy as np

import fastmaze

DATA = Path(os.environ["FASTMAZE_DATA"]) if os.environ.get("FASTMAZE_DATA") else None
MAP_NAMES = sorted(path.stem for path in DATA.glob("movingai/*.map")) if DATA else []


def classic_maze():
    return fastmaze.load(DATA / "text" / "classic_15x27.txt").grid


@functools.cache
def read_moving_ai(name):
    grid = fastmaze.load(DATA / "movingai" / f"{name}.map").grid
    grid.flags.writeable = False  # tests share it
    queries = fastmaze.load_scenarios(DATA / "movingai" / f"{name}.map.scen")
    return grid, [query for query in queries if not grid[query.start] and not grid[query.goal]]


def moving_ai(name, count):
    """A map, and `count` of its (start, goal, distance) queries, spread evenly over the file."""
    grid, queries = read_moving_ai(name)
    count = min(count, len(queries))
    return grid, [queries[(2 * i + 1) * len(queries) // (2 * count)] for i in range(count)]


def voxels(name, count):
    """A voxel map with the file's axes, and the first `count` (start, goal, distance) queries."""
    file = DATA / "voxels" / f"{name}.3dmap"
    header, *walls = file.read_text().splitlines()
    grid = np.zeros([int(size) for size in header.split()[1:]], np.uint8)
    grid[tuple(np.loadtxt(walls, int).T)] = 1
    rows = np.loadtxt(f"{file}.3dscen", skiprows=2)[:count].tolist()
    return grid, [(tuple(map(int, row[:3])), tuple(map(int, row[3:6])), row[6]) for row in rows]
