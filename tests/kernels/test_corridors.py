"""Where two searches meet head on in a corridor, neither may take the other for a dead end."""

import numpy as np
import pytest

from fastmaze import distance, explore, generate, nearest
from tests.support import grids
from tests.support.checks import close_to
from tests.support.landscapes import by_name, seeded

GRIDS = {
    "maze": generate(31, 31, seed=1),
    "maze with loops": generate(31, 41, seed=2, loops=0.2),
    "one row": grids.open_grid(1, 300),
    "corridor into a hall": grids.corridor_into_hall(40, 12),
}
RULES = {
    "wrap": lambda rng, shape: {"moves": 8, "wrap": True},
    "sixteen moves": lambda rng, shape: {"moves": 16},
    "cut corners": lambda rng, shape: {"moves": 8, "corners": "cut"},
    "spacing": lambda rng, shape: {"spacing": (1, 2)},
    "bytes": lambda rng, shape: {"cost": rng.integers(1, 10, shape)},
    "bytes from 0": lambda rng, shape: {"cost": rng.integers(0, 10, shape)},
    "bytes, eight moves": lambda rng, shape: {"cost": rng.integers(1, 10, shape), "moves": 8},
    "floats": lambda rng, shape: {"cost": rng.uniform(1, 9, shape)},
    "close floats": lambda rng, shape: {"cost": rng.uniform(1, 2, shape)},
    "mean": lambda rng, shape: {"cost": rng.uniform(1, 9, shape), "charge": "mean"},
    "exits": lambda rng, shape: {
        "cost": rng.integers(1, 4, shape),
        "exits": rng.random((*shape, 4)) < 0.998,
    },
}


def test_both_ends_offer_the_same_cell_at_once():
    assert distance(generate(21, 21, seed=1), (1, 1), (19, 19), moves=8, wrap=True) == 128


@by_name("grid", GRIDS)
@by_name("draw_rules", RULES)
@pytest.mark.many_cases
def test_routes_agree_with_the_field(grid, draw_rules):
    rng = seeded()
    for start in grids.open_cells(grid, 8, rng):
        rules = draw_rules(rng, grid.shape)
        field = explore(grid, start, **rules).distance
        for _ in range(15):
            goals = grids.open_cells(grid, 2, rng)
            least = field[goals[0]]
            for limit in {}, {"max_distance": least}:
                found = distance(grid, start, goals[0], **rules, **limit)
                assert found == (None if least == np.inf else close_to(least))
            path = nearest(grid, start, goals, **rules)
            nearer = min(field[goal] for goal in goals)
            assert (field[path[-1]] if path else np.inf) == close_to(nearer)
