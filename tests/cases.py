"""Seeded random queries for the property tests."""

from dataclasses import dataclass

import numpy as np

from tests import grids
from tests.reference import World


@dataclass
class Case:
    grid: np.ndarray
    ends: list  # six cells that are valid as a start, source or goal
    rules: dict
    query: dict

    @property
    def options(self):
        return self.rules | self.query

    def world(self, ends):
        return World(self.grid, ends, **self.options)


def pick(rng, *choices):
    return choices[rng.integers(len(choices))]


KNIGHT = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
HEX = [(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)]


def random_moves(rng):
    offsets = {tuple(move) for move in rng.integers(-3, 4, (rng.integers(1, 7), 2)).tolist()}
    return [*sorted(offsets - {(0, 0)}), pick(rng, (0, 5), (-30, 1), (10**30, 0))]


def random_cost(rng, shape):
    floats = rng.random(shape) * 3 + pick(rng, 0, 0.1, 1)
    return pick(
        rng,
        rng.integers(pick(rng, 0, 1, 3), 10, shape, np.uint8),
        rng.integers(200, 256, shape, np.uint8),
        rng.integers(1, 400, shape),
        np.ones(shape, int),
        floats,
        floats.astype(np.float32),
        rng.choice([0, 0.5, 1, 2, np.inf], shape),
    )


def random_rules(rng, shape):
    rules = {"moves": pick(rng, 4, 8, 8, 8, KNIGHT, HEX, HEX[::-1], random_moves(rng))}
    if rules["moves"] == 8:
        if rng.random() < 0.5:
            rules["diagonal_cost"] = pick(rng, 1, 1, 1.25, 1.5, 2)
        if rng.random() < 0.5:
            rules["corners"] = pick(rng, "avoid", "cut", "ignore")
    if rng.random() < 0.4:
        rules["cost"] = random_cost(rng, shape)
    if rng.random() < 0.3:
        rules["wrap"] = pick(rng, True, (True, False), (False, True))
    return rules


def random_case(rng, rules=None):
    largest = pick(rng, 4, 12, 24)
    shape = tuple(rng.integers(1, largest, 2, endpoint=True).tolist())
    grid = grids.random_grid(*shape, pick(rng, 0, 0.1, 0.25, 0.45), rng)
    anywhere = grids.open_grid(*shape)
    case = Case(grid, [], random_rules(rng, shape) if rules is None else rules, {})
    if rng.random() < 0.4:
        case.query["blocked"] = grids.open_cells(anywhere, rng.integers(6), rng)
    if rng.random() < 0.4:
        case.query["max_distance"] = pick(rng, 0, 1, 2.5, 4, 7, 15, 40)
    allowed = sorted(case.world(()).open)
    if rng.random() < 0.3 or not allowed:
        case.query["open_ends"] = True
        allowed = case.world(()).cells
    case.ends = [pick(rng, *allowed) for _ in range(6)]
    return case


def random_cases(seed, count=200):
    """A quarter of them have the default rules, which the fastest kernels serve."""
    rng = np.random.default_rng(seed)
    return [random_case(rng, rules={} if i % 4 == 0 else None) for i in range(count)]
