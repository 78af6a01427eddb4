"""`smooth` and `line_of_sight` in plain Python, written from the contract."""

import collections
import itertools
import math
from fractions import Fraction

import numpy as np

from fastmaze import offsets


def touches(a, b, walls):
    """Whether the segment meets the closed square of any wall: no axis separates them."""
    rows, cols = b[0] - a[0], b[1] - a[1]
    (top, bottom), (left, right) = map(sorted, zip(a, b, strict=True))
    return any(
        2 * abs(rows * (col - a[1]) - cols * (row - a[0])) <= abs(rows) + abs(cols)
        for row, col in walls
        if top <= row <= bottom and left <= col <= right
    )


def crossings(a, b):
    """The straight steps over each side that the segment crosses, both ways round a corner."""
    sign, cell = np.sign(np.subtract(b, a)), np.array(a)
    axes_at = collections.defaultdict(list)
    for axis in 0, 1:
        count = abs(b[axis] - a[axis])
        for border in range(count):
            axes_at[Fraction(2 * border + 1, 2 * count)].append(axis)
    for _, axes in sorted(axes_at.items()):
        for order in itertools.permutations(axes):
            here = cell.copy()
            for axis in order:
                yield tuple(here), tuple((sign * np.eye(2, dtype=int)[axis]).tolist())
                here[axis] += sign[axis]
        cell = here


def exits_allow(a, b, exits, moves):
    order = list(map(tuple, offsets(moves).tolist()))
    return all(exits[cell][order.index(step)] for cell, step in crossings(a, b))


def segment_cost(a, b, cost, spacing=1):
    """The length inside each cell, times that cell's cost."""
    offset = np.subtract(b, a)
    borders = [(np.arange(abs(along)) + 0.5) / abs(along) for along in offset if along]
    cuts = np.unique(np.concatenate([[0, 1], *borders]))
    cells = np.rint(a + np.outer((cuts[:-1] + cuts[1:]) / 2, offset)).astype(int)
    return math.hypot(*offset * spacing) * np.diff(cuts) @ cost[tuple(cells.T)]


def reference_smooth(grid, path, cost=None, spacing=1, exits=None, moves=4, links=(), wrap=False):
    walls = np.argwhere(grid if cost is None else (grid != 0) | np.isinf(cost)).tolist()
    kept = [0]
    if cost is not None:
        steps = [segment_cost(a, b, cost, spacing) for a, b in itertools.pairwise(path)]
    leaps = [
        (a, b) in links or (wrap and max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1)
        for a, b in itertools.pairwise(path)
    ]

    def may_join(first, last):
        a, b = path[first], path[last]
        if any(leaps[first:last]) or touches(a, b, walls):
            return False
        if exits is not None and not exits_allow(a, b, exits, moves):
            return False
        if cost is None:
            return True
        return segment_cost(a, b, cost, spacing) <= sum(steps[first:last]) * (1 + 1e-10)

    for place in range(1, len(path)):
        if place + 1 == len(path) or not may_join(kept[-1], place + 1):
            kept.append(place)
    return [path[place] for place in kept]


def reference_sight(closed, starts, ends, open_ends, exits=None, moves=4):
    walls = list(map(tuple, np.argwhere(closed).tolist()))
    return [
        not touches(a, b, [wall for wall in walls if not (open_ends and wall in (a, b))])
        and (exits is None or exits_allow(a, b, exits, moves))
        for a, b in zip(map(tuple, starts), map(tuple, ends), strict=True)
    ]
