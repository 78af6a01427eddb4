"""The grids and queries that are measured. Each family maps names to functions that make one."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import ndimage

import fastmaze
from tests.support import grids
from tests.support.datasets import DATA, MAP_NAMES


@dataclass
class Case:
    grid: np.ndarray
    queries: list  # of (start, goal)
    cost: np.ndarray | None = None

    def weights(self, dtype=float):
        """What it costs to enter each cell; `inf` at a wall."""
        return np.where(self.grid, np.inf, 1 if self.cost is None else self.cost).astype(dtype)

    def price(self, norm=1, charge="entry"):
        """A function that gives a path's cost. A move's length is this norm of its offset."""
        weights = self.weights()

        def price(path, start, goal):
            if path is None:
                return np.inf
            cells = np.array(path, int)[:, : weights.ndim]
            moves = np.diff(cells, axis=0)
            assert {tuple(cells[0]), tuple(cells[-1])} == {start, goal}, "a path has wrong ends"
            assert (abs(moves) <= 1).all(), "a path jumps"
            passed = weights[tuple(cells.T)]
            paid = (passed[:-1] + passed[1:]) / 2 if charge == "mean" else passed[1:]
            return np.linalg.norm(moves, norm, axis=1) @ paid

        return price

    def oriented(self, variant):
        """The variant's lowest bits transpose the case, then flip its first and its last axis."""
        ends, arrays = np.array(self.queries), [self.grid, self.cost]
        if variant & 1:
            ends, arrays = ends[..., ::-1], [a if a is None else a.T for a in arrays]
        for bit, axis in (2, 0), (4, -1):
            if variant & bit:
                ends[..., axis] = arrays[0].shape[axis] - 1 - ends[..., axis]
                arrays = [a if a is None else np.flip(a, axis) for a in arrays]
        grid, cost = (a if a is None else np.ascontiguousarray(a) for a in arrays)
        return Case(grid, as_queries(ends), cost)


def as_queries(ends):
    return [(tuple(start), tuple(goal)) for start, goal in np.asarray(ends).tolist()]


def with_random_queries(grid, count, settings):
    """Pairs of different cells from the largest region."""
    labels, sizes = fastmaze.components(grid)
    cells, rng = np.argwhere(labels == sizes[1:].argmax() + 1), settings.rng()
    ends = [rng.choice(cells, 2, replace=False) for _ in range(settings.count(count))]
    return Case(grid, as_queries(ends)).oriented(settings.variant)


def with_listed_queries(grid, listed, count, settings):
    """Queries spread evenly over a list; each variant takes others."""
    count = min(settings.count(count), len(listed))
    phase = settings.rng().random() if settings.variant else 0.5
    queries = [listed[int((i + phase) * len(listed) / count)] for i in range(count)]
    return Case(grid, queries).oriented(settings.variant)


def family(makers, count, settings):
    """Cases with random queries, from functions that make grids."""
    return {
        name: lambda make=make: with_random_queries(make(), count, settings)
        for name, make in makers.items()
    }


def read_grid(file):
    return fastmaze.load(DATA / file).grid


def moving_ai(name, count, settings):
    grid = read_grid(f"movingai/{name}.map")
    labels = fastmaze.components(grid).labels
    scenarios = fastmaze.load_scenarios(DATA / f"movingai/{name}.map.scen")
    with_route = [(s, g) for s, g, _ in scenarios if labels[s] == labels[g] != 0]
    # A small map gets more queries, as the processor would learn a few short searches by heart.
    return with_listed_queries(grid, with_route, count * max(1, 512**2 // grid.size), settings)


def maps(settings, count=32):
    if DATA:
        return {name: partial(moving_ai, name, count, settings) for name in MAP_NAMES}
    seed = settings.variant
    stand_ins = {
        "open-512": lambda: grids.open_grid(512, 512),
        "random-64": lambda: grids.random_grid(64, 64, 0.25, seed),
        "random-512": lambda: grids.random_grid(512, 512, 0.25, seed),
        "islands-1024": lambda: (grids.hills(1024, 1024, seed) > 0.55).astype(np.uint8),
        "maze-513": lambda: fastmaze.generate(513, 513, seed=seed),
        "wide-maze-514": lambda: grids.widened(fastmaze.generate(115, 115, seed=seed), 8),
    }
    return family(stand_ins, count, settings)


def small_maps(settings):
    makers = {
        "classic_15x27": lambda: read_grid("text/classic_15x27.txt"),
        "random-32-32-10": lambda: read_grid("mapf/random-32-32-10.map"),
    }
    stand_ins = {
        "maze-15x27": lambda: fastmaze.generate(15, 27, seed=settings.variant, loops=0.2),
        "random-32": lambda: grids.random_grid(32, 32, 0.1, settings.variant),
    }
    return family(makers if DATA else stand_ins, 1000, settings)


def prepared_maps(settings):
    files = [
        "mapf/warehouse-10-20-10-2-1",
        "movingai/den520d",
        "movingai/brc202d",
        "movingai/maze512-1-0",
        "movingai/Berlin_0_256",
        "movingai/8room_000",
        "movingai/random512-40-0",
    ]
    makers = {file.split("/")[1]: partial(read_grid, f"{file}.map") for file in files}
    stand_ins = {
        "random-256": lambda: grids.random_grid(256, 256, 0.25, settings.variant),
        "maze-513": lambda: fastmaze.generate(513, 513, seed=settings.variant),
    }
    return family(makers if DATA else stand_ins, 2000, settings)


def mazes(settings):
    generate = partial(fastmaze.generate, seed=settings.variant)
    makers = {
        "kruskal-513": lambda: grids.kruskal_maze(513, 513, settings.variant),
        "generate-513": lambda: generate(513, 513),
        "generate-513-loops": lambda: generate(513, 513, loops=0.3),
        "two-wide-514": lambda: grids.widened(generate(343, 343), 2),
    }
    small, published = {"generate-101": lambda: generate(101, 101)}, {}
    if DATA:
        small["mikepound_braid200"] = lambda: read_grid("images/mikepound_braid200.png")
        published["maze512-1-0"] = partial(moving_ai, "maze512-1-0", 64, settings)
    return published | family(makers, 64, settings) | family(small, 256, settings)


def warframe(name, count, settings):
    file = DATA / f"voxels/{name}.3dmap"
    grid = np.zeros(np.loadtxt(file, int, usecols=(1, 2, 3), max_rows=1), np.uint8)
    grid[tuple(np.loadtxt(file, int, skiprows=1).T)] = 1
    ends = np.loadtxt(f"{file}.3dscen", int, skiprows=2, usecols=range(6))
    return with_listed_queries(grid, as_queries(ends.reshape(-1, 2, 3)), count, settings)


def volumes(settings, count=30):
    published = {"Complex": partial(warframe, "Complex", count, settings)} if DATA else {}
    makers = {"random-128³": lambda: grids.random_volume(128, 0.45, settings.variant)}
    return published | family(makers, count, settings)


def open_ground(cost, count, settings):
    """A raster of `float32` costs without walls."""
    ends = settings.rng().integers(cost.shape, size=(settings.count(count), 2, cost.ndim))
    return Case(np.zeros(cost.shape, np.uint8), as_queries(ends), cost.astype(np.float32))


def rasters(settings, side=1200, count=2):
    shape, seed = (side, side), settings.variant
    costs = {
        "noise": lambda: settings.rng().uniform(1, 9, shape),
        "hills": lambda: 1 + 8 * grids.hills(*shape, seed),
        "land cover": lambda: grids.land_cover(*shape, seed),
    }
    return on_open_ground(costs, count, settings)


def cost_volumes(settings):
    def hills():
        heights = ndimage.gaussian_filter(settings.rng().random(shape), 8, mode="wrap")
        return 1 + 8 * (heights - heights.min()) / np.ptp(heights)

    shape = (100, 100, 100)
    costs = {"noise": lambda: settings.rng().uniform(1, 9, shape), "hills": hills}
    return on_open_ground(costs, 2, settings)


def on_open_ground(costs, count, settings):
    return {
        name: lambda make=make: open_ground(make(), count, settings) for name, make in costs.items()
    }
