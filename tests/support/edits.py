"""A `MutableMaze` beside plain arrays that get the same random edits."""

import numpy as np
import pytest

import fastmaze
from tests.support.cases import pick, random_cell, random_grid, random_rules
from tests.support.reference import World
from tests.support.reference_moves import offsets_of

ARRAYS = {"cost": float, "exits": bool, "move_cost": float}


class Model:
    def __init__(self, grid, **rules):
        self.maze = fastmaze.MutableMaze(grid, **rules)
        self.grid, self.rules = np.array(grid), dict(rules)
        self.move_count = len(offsets_of(self.grid.ndim, rules.get("moves", 2 * self.grid.ndim)))
        for name in ARRAYS.keys() & rules.keys():
            shape = self.grid.shape + (self.move_count,) * (name != "cost")
            self.rules[name] = np.array(np.broadcast_to(rules[name], shape), ARRAYS[name])

    def set(self, cells, **values):
        self.maze.set(cells, **values)
        for name, value in values.items():
            array = self.grid if name == "wall" else self.rules[name]
            items = np.broadcast_to(value, (len(cells), *array.shape[self.grid.ndim :]))
            for cell, item in zip(cells, items, strict=True):
                array[cell] = item

    def is_open(self, cell):
        return not self.grid[cell] and (
            "cost" not in self.rules or self.rules["cost"][cell] < np.inf
        )

    def open_cells(self, rng, count):
        """At most so many."""
        cells = [random_cell(rng, self.grid.shape) for _ in range(4 * count)]
        return list(filter(self.is_open, cells))[:count]

    def edit(self, rng, near=None):
        """Half of the edits lie within a few cells of `near`, if it is given."""
        count = pick(rng, 1, 1, 1, 2, 3, 9)
        cells = [random_cell(rng, self.grid.shape) for _ in range(count)]
        if near is not None and rng.random() < 0.5:
            cells = np.add(near, rng.integers(-4, 5, (count, len(near)))) % self.grid.shape
            cells = list(map(tuple, cells.tolist()))
        names = ["wall", *(name for name in ARRAYS if name in self.rules)]
        values = {}
        for name in pick(rng, names, *([name] for name in names)):
            shape = pick(rng, (), (count,)) + (self.move_count,) * (name in ("exits", "move_cost"))
            if name in ("wall", "exits"):
                values[name] = (rng.random(shape) < (0.4 if name == "wall" else 0.7)).tolist()
            else:
                prices = pick(rng, [1, 2, 5], [0, 1], [0.1, 0.5, 300, np.inf], rng.random(9) * 4)
                values[name] = rng.choice(prices, shape)
        self.set(cells, **values)


def random_model(rng, sides):
    """`sides` bounds the size of a 2-D map. A fifth of them have the default rules."""
    ndim = pick(rng, 2, 2, 2, 3)
    shape = rng.integers(*sides, 2) if ndim == 2 else rng.integers(1, sides[1] ** 0.67 + 1, 3)
    grid = random_grid(rng, tuple(shape.tolist()), pick(rng, 0, 0.1, 0.25, 0.4))
    return Model(grid, **({} if rng.random() < 0.2 else random_rules(rng, grid.shape)))


def assert_as_new(live, model, goals, initial=None, cells=(), **options):
    kept = [place for place, goal in enumerate(goals) if model.is_open(goal)]
    goals = [goals[place] for place in kept]
    if initial is not None:
        options["initial"] = [initial[place] for place in kept]
    new = fastmaze.flow(model.grid, goals, **model.rules, **options)
    assert live.distance.dtype == new.distance.dtype
    assert np.array_equal(live.reached, new.reached)
    assert np.array_equal(live.goal >= 0, new.reached)  # so no steps go round in a circle
    if new.distance.dtype == np.int32:
        everywhere = np.ones(model.grid.shape, bool)
        assert np.array_equal(live.distance, new.distance)
        assert np.array_equal(live.next_steps(everywhere), new.next_steps(everywhere))
        assert np.array_equal(live.goal, new.goal)
        return
    assert np.allclose(live.distance, new.distance, rtol=1e-11, atol=1e-13)
    world = World(model.grid, **model.rules, **options)
    for cell in cells:
        path = live.path_from(cell)
        if not new.reached[cell]:
            assert path is live.next_step(cell) is None
            continue
        total = world.cost_of(path) + world.head_starts(goals)[path[-1]]
        assert total == pytest.approx(new.distance[cell], rel=1e-11, abs=1e-13)
