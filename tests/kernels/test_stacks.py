"""A stack of grids answers as its layers do, and by the same kernels."""

import pickle

import numpy as np
import pytest

import fastmaze
from tests.support.cases import pick, random_cell, random_grid
from tests.support.kernels import traced
from tests.support.signals import interrupt, needs_timers

LAYERS = 4
RULES = {
    "four": lambda rng, shape: {"moves": 4},
    "eight": lambda rng, shape: {"moves": 8},
    "king": lambda rng, shape: {"moves": 8, "diagonal_cost": 1, "corners": "ignore"},
    "sixteen": lambda rng, shape: {"moves": 16, "wrap": True},
    "costs": lambda rng, shape: {"moves": 4, "cost": rng.integers(1, 9, shape, np.uint8)},
    "mean": lambda rng, shape: {"moves": 8, "cost": rng.random(shape) + 1, "charge": "mean"},
    "exits": lambda rng, shape: {"moves": 4, "exits": rng.random((*shape, 4)) < 0.9},
    "move_cost": lambda rng, shape: {"moves": 4, "move_cost": rng.random((*shape, 4)) + 1},
}


def of_layer(rules, layer):
    return {name: rule[layer] if np.ndim(rule) else rule for name, rule in rules.items()}


def in_layer(cells, layer):
    return [cell[1:] for cell in cells if cell[0] == layer]


def on_layer(path, layer):
    return path and [(layer, *cell) for cell in path]


def stacks(name):
    rng = np.random.default_rng(0)
    for shape in (LAYERS, 9, 13), (LAYERS, 32, 32), (LAYERS, 100, 150):
        stack = random_grid(rng, shape[::-1], 0.2).T  # strided
        blocked = [random_cell(rng, shape) for _ in range(20)]
        yield rng, stack, RULES[name](rng, shape), blocked


@pytest.mark.parametrize("name", RULES)
def test_routes(name):
    for rng, stack, rules, blocked in stacks(name):
        maze = fastmaze.Maze(stack, **rules)
        for layer in range(LAYERS):
            start, goal = (random_cell(rng, stack.shape[1:]) for _ in range(2))
            options = {"open_ends": True, "partial": pick(rng, False, True)}
            flat = fastmaze.Maze(stack[layer], **of_layer(rules, layer))
            path, kernels = traced(
                flat.solve, start, goal, blocked=in_layer(blocked, layer), **options
            )
            ends = (layer, *start), (layer, *goal)
            found, ran = traced(maze.solve, *ends, blocked=blocked, **options)
            assert found == on_layer(path, layer)
            assert ran == kernels
            assert maze.solve(ends[0], (layer ^ 1, *goal), open_ends=True) is None


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("layers", [[2], [3, 0, 2, 0]])
@pytest.mark.parametrize("options", [{}, {"max_distance": 6}, {"initial": [3, 0, -1, 2]}])
def test_flows(name, layers, options):
    for rng, stack, rules, blocked in stacks(name):
        goals = [(layer, *np.add(random_cell(rng, (4, 4)), 3).tolist()) for layer in layers]
        initial = np.array(options.get("initial", [0] * 4)[: len(goals)])
        given = options | {"open_ends": True} | ({"initial": initial} if initial.any() else {})
        field = fastmaze.flow(stack, goals, blocked=blocked, **rules, **given)
        field = pickle.loads(pickle.dumps(field))
        for layer in range(LAYERS):
            given |= {"initial": initial[np.equal(layers, layer)]} if initial.any() else {}
            given |= of_layer(rules, layer) | {"blocked": in_layer(blocked, layer)}
            flat = fastmaze.flow(stack[layer], in_layer(goals, layer), **given)
            np.testing.assert_allclose(field.distance[layer], flat.distance, rtol=1e-9)
            assert ((field.goal[layer] // flat.goal.size == layer) == flat.reached).all()
            for cell in (0, 0), (8, 5), tuple(np.subtract(flat.goal.shape, 1)):
                path, expected = field.path_from((layer, *cell)), flat.path_from(cell)
                if flat.distance.dtype.kind == "i":
                    assert path == on_layer(expected, layer)
                else:  # either may be another of the cheapest
                    assert path is None if expected is None else path[-1] in goals


def test_a_flow_reaches_the_kernels_of_one_grid():
    stack = np.zeros((3, 20, 20), np.uint8)
    goals = [(layer, 5, 5) for layer in range(3)]
    kernels = traced(fastmaze.flow, stack[0], (5, 5))[1]
    assert traced(fastmaze.flow, stack, goals, moves=4)[1] == kernels != {"bfs"}


def test_a_link_joins_layers():
    stack, lift = np.zeros((2, 1, 3), np.uint8), [((0, 0, 2), (1, 0, 2))]
    assert fastmaze.distance(stack, (0, 0, 0), (1, 0, 0), moves=4, links=lift) == 5
    assert fastmaze.flow(stack, (1, 0, 0), moves=4, links=lift).distance[0, 0, 0] == 5


@needs_timers
def test_ctrl_c_between_small_layers():
    stack = np.zeros((20_000, 16, 16), np.uint8)
    goals = np.argwhere(stack[:, :1, :1] == 0)
    assert interrupt(lambda: fastmaze.flow(stack, goals, moves=4))
