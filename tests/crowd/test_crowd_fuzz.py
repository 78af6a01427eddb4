"""Crowds and plans under drawn calls, junk arguments and damaged pickles."""

import contextlib
import pickle

import numpy as np
import pytest

import fastmaze
from tests.support.crowds import (
    Watched,
    assert_no_collision,
    cells_of,
    check_plan,
    offsets_of,
    random_flow,
)
from tests.support.fuzzing import fuzz, st
from tests.support.refusals import is_refusal
from tests.support.stored import GRID, make_objects
from tests.support.strategies import DTYPES, arrays, damaged, junk

pytestmark = pytest.mark.slow

CROWDS = [item for item in make_objects().values() if isinstance(item, fastmaze.Crowd)]


def draw_floor(draw, moves):
    shape = draw(st.tuples(st.integers(1, 10), st.integers(1, 10)))
    grid = draw(arrays(bool, shape))
    grid[0, 0] = False
    exits = draw(st.none() | arrays(bool, (*shape, len(offsets_of(moves)))).map(np.logical_not))
    return grid, {"wrap": draw(st.tuples(st.booleans(), st.booleans())), "exits": exits}


@fuzz
def test_any_calls_on_any_floor(data):
    offsets = st.lists(st.tuples(*[st.integers(-3, 3)] * 2).filter(any), min_size=1, unique=True)
    moves = data.draw(st.sampled_from([4, 8]) | offsets.map(lambda drawn: tuple(drawn[:32])))
    corners = data.draw(st.sampled_from(["avoid", "cut", "ignore"])) if moves == 8 else None
    grid, rules = draw_floor(data.draw, moves)
    world = Watched(grid, moves=moves, corners=corners, **rules)
    rng = np.random.default_rng(data.draw(st.integers(0, 999)))
    cells = st.sampled_from(world.floor)

    def cells_for(items):
        return data.draw(st.lists(cells, min_size=len(items), max_size=len(items)))

    calls = st.sampled_from(["add", "remove", "retarget", "follow", "block", "renew_twin"])
    for name in ["add", *data.draw(st.lists(calls, max_size=8))]:
        agents = data.draw(st.lists(st.integers(0, 99), max_size=4))
        agents = [agent % len(world.cells) for agent in agents if world.cells]
        if name == "add":
            starts = data.draw(st.permutations(world.free_cells()))[data.draw(st.integers(0, 9)) :]
            world.add(starts, cells_for(starts))
        elif name == "renew_twin":
            world.renew_twin()
        elif name == "follow":
            world.follow(agents, random_flow(rng, world))
        elif name == "retarget":
            world.retarget(agents, cells_for(agents))
        else:
            getattr(world, name)(agents if name == "remove" else cells_for(agents))
        world.step()
        world.step(hold=np.flatnonzero(rng.random(len(world.cells)) < 0.3))
        world.step(priority=rng.integers(3, size=len(world.cells)))


@fuzz
def test_any_plan_is_valid(data):
    grid, rules = draw_floor(data.draw, 4)
    rng, floor = np.random.default_rng(data.draw(st.integers(0, 999))), np.argwhere(grid == 0)
    starts = rng.permutation(floor)[: data.draw(st.integers(1, 12))]
    crowd = fastmaze.Crowd(grid, starts, rng.choice(floor, len(starts)), **rules)
    goals = [crowd.step() for _ in range(12)][-1]  # so there is a plan
    with contextlib.suppress(TimeoutError):
        steps = fastmaze.plan(grid, starts, goals, time_limit=0.2, improve=0.001, **rules)
        check_plan(steps, grid, starts, goals, **rules)


def assert_it_moves_safely(crowd):
    for _ in range(4):
        assert_no_collision(cells_of(crowd.positions), cells_of(crowd.step()))


@fuzz
def test_invalid_calls(data):
    shapes = st.sampled_from([(), (0,), (2,), (4,), (1, 2), (2, 2), (3, 4), (3, 4, 4)])
    values = junk | arrays(st.sampled_from([*DTYPES, "U1", "m8[s]"]), shapes)
    usual = {"grid": GRID, "starts": [(0, 0), (2, 2)], "goals": (0, 3), "seed": 0, "wrap": False}
    crowd = fastmaze.Crowd(**usual)
    call, arguments = data.draw(
        st.sampled_from(
            [
                (fastmaze.Crowd, usual | {"exits": None, "moves": 8, "corners": None}),
                (crowd.step, {"hold": None, "priority": None}),
                (crowd.follow, {"agents": 0, "flow": fastmaze.flow(GRID, (0, 0))}),
                (crowd.retarget, {"agents": 0, "goals": (0, 1)}),
                (crowd.add, {"starts": (0, 1), "goals": (0, 1)}),
                (crowd.remove, {"agents": 0}),
                (crowd.block, {"cells": None}),
            ]
        )
    )
    before = pickle.dumps(crowd)
    try:
        made = call(**arguments | {data.draw(st.sampled_from(list(arguments))): data.draw(values)})
    except Exception as error:
        if not is_refusal(error, arguments):
            raise
        made = None
        assert pickle.dumps(crowd) == before
    assert_it_moves_safely(made if isinstance(made, fastmaze.Crowd) else crowd)


@fuzz
def test_a_damaged_pickle_is_refused_or_still_causes_no_collision(data):
    original = data.draw(st.sampled_from(CROWDS))
    crowd = fastmaze.Crowd.__new__(fastmaze.Crowd)
    with contextlib.suppress(fastmaze.MazeError):
        crowd.__setstate__(damaged(data.draw, original.__getstate__()))
        assert_it_moves_safely(crowd)
