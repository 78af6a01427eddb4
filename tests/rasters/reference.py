"""`cost_distance` in plain Python, straight from its definition, and random jobs for it."""

import heapq
import itertools
import math

import numpy as np

from fastmaze import offsets


def tobler(gradient):
    return 6000 * np.exp(-3.5 * abs(gradient + 0.05))


class Land:
    def __init__(self, cost, moves=None, spacing=1, height=None, speed=tobler, **_):
        shape = np.shape(cost) or np.shape(height)
        cost = np.broadcast_to(np.asarray(cost, float), shape)
        is_open = np.isfinite(cost) & np.isfinite(0 if height is None else height)
        self.cost = {cell: float(cost[cell]) for cell in np.ndindex(shape) if is_open[cell]}
        moves = moves or (8 if len(shape) == 2 else 26)
        self.steps = list(map(tuple, offsets(moves, len(shape)).tolist()))
        self.shape, self.has_knights = shape, moves == 16
        self.spacing = np.broadcast_to(spacing, len(shape)).tolist()
        self.height, self.speed = height, speed

    def price(self, start, end):
        step = tuple(b - a for a, b in zip(start, end, strict=True))
        crossed = []
        if self.has_knights and max(map(abs, step)) == 2:
            halfway = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
            crossed = [tuple(map(way, halfway)) for way in (math.floor, math.ceil)]
        cells = [start, *crossed, end]
        if step not in self.steps or not all(cell in self.cost for cell in cells):
            return math.inf
        length = math.hypot(*(a * b for a, b in zip(step, self.spacing, strict=True)))
        if self.height is not None:
            levels = [float(self.height[cell]) for cell in cells]
            if crossed:
                levels[1:3] = [(levels[1] + levels[2]) / 2]
            run = length / (len(levels) - 1)
            speeds = [float(self.speed((b - a) / run)) for a, b in itertools.pairwise(levels)]
            if 0 in speeds:
                return math.inf
            length = sum(run / speed for speed in speeds)
        return length * sum(self.cost[cell] for cell in cells) / len(cells)

    def distances(self, sources, initial, toward):
        found = np.full(self.shape, np.inf)
        heap = sorted(zip(initial, sources, strict=True))
        while heap:
            distance, cell = heapq.heappop(heap)
            if distance < found[cell]:
                found[cell] = distance
                for step in self.steps:
                    other = tuple(
                        a - b if toward else a + b for a, b in zip(cell, step, strict=True)
                    )
                    if other in self.cost and found[other] == np.inf:
                        price = self.price(other, cell) if toward else self.price(cell, other)
                        heapq.heappush(heap, (distance + price, other))
        return found


def gentle_only(gradient):
    return np.where(gradient < 0.15, 2 - np.tanh(gradient), 0)


def random_job(seed):
    """A cost, sources and options, which between them mix every argument."""
    rng = np.random.default_rng(seed)

    def pick(*choices):
        return choices[rng.integers(len(choices))]

    shape = tuple(rng.integers(2, 7, 3) if seed % 4 == 0 else rng.integers(1, 15, 2))
    cost = pick(rng.uniform(0.1, 9, shape), rng.choice([0.0, 0, 1], shape), np.full(shape, 0.3))
    cost = cost.astype(pick(np.float32, np.float64))
    cost[rng.random(shape) < pick(0, 0.1, 0.35)] = pick(np.nan, np.inf)
    cost.flat[rng.integers(cost.size)] = 1
    options = {
        "spacing": pick(1, tuple(rng.uniform(1, 3, len(shape)))),
        "toward": pick(False, True),
    }
    if len(shape) == 3:
        options["moves"] = pick(None, 6, 18, 8, 16, [(1, 0, 0), (0, 1, -1), (-1, 0, 2), (0, -1, 0)])
    else:
        options["moves"] = pick(None, 4, 16, 16, [(0, 1), (3, -1), (-1, 0), (-2, -2)])
        if pick(False, True):
            options["height"] = rng.uniform(0, 0.5, shape)
            options["height"][np.isnan(cost)] = np.nan
            options |= pick({}, {"speed": gentle_only})
    cells = list(map(tuple, np.argwhere(np.isfinite(cost)).tolist()))
    sources = [pick(*cells) for _ in range(pick(1, 1, 2, 5))]
    if "height" in options and pick(False, True):
        cost = pick(1, 2.5, 0)
    if pick(False, False, True):
        options["initial"] = rng.uniform(-3, 3, len(sources))
    options |= pick({}, {}, {"until": pick(*cells)}, {"max_distance": rng.uniform(0, 9)})
    return cost, sources, options


def assert_right(surface, cost, sources, options, paths=None):
    """Checks every distance, and the paths and sources of all cells or of some."""
    land, toward = Land(cost, **options), options.get("toward", False)
    initial = list(options.get("initial", [0] * len(sources)))
    expected = land.distances(sources, initial, toward)
    limit = (
        expected[options["until"]] if "until" in options else options.get("max_distance", np.inf)
    )
    rounding = 2e-6 if "height" in options else 1e-12  # times are kept as float32
    distance, source = np.asarray(surface.distance), np.asarray(surface.source)
    reached = distance < np.inf
    assert distance.dtype == np.float64 and distance.shape == source.shape == land.shape
    np.testing.assert_allclose(distance[reached], expected[reached], rounding, rounding)
    assert (expected[reached] <= limit + rounding * (1 + abs(limit))).all()
    assert (expected[~reached] >= min(limit, 1e300) - rounding * (1 + min(abs(limit), 1e9))).all()
    assert ((source >= 0) == reached).all() and source.min() >= -1
    if "until" in options:
        assert reached[options["until"]] == (limit < np.inf)
    cells = list(np.ndindex(land.shape))
    for place in np.random.default_rng(0).permutation(len(cells))[:paths]:
        cell = cells[place]
        path = surface.path(cell)
        assert (path is not None) == reached[cell]
        if path is not None:
            assert path.dtype == np.int64
            steps = list(map(tuple, path.tolist()))
            ends = [sources[source[cell]], cell]
            assert [steps[0], steps[-1]] == (ends[::-1] if toward else ends)
            assert len(set(steps)) == len(steps)
            total = initial[source[cell]] + sum(
                itertools.starmap(land.price, itertools.pairwise(steps))
            )
            np.testing.assert_allclose(total, distance[cell], rounding, rounding)
