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


def random_rules(rng, shape):
    return {}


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


def random_cases(seed, count=150):
    """A third of them have the default rules, which the fastest kernels serve."""
    rng = np.random.default_rng(seed)
    return [random_case(rng, rules={} if i % 3 == 0 else None) for i in range(count)]
