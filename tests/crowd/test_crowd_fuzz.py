"""Crowds under drawn calls, junk arguments and damaged pickles."""

import contextlib
import pickle

import numpy as np

import fastmaze
from tests.support.crowds import Watched, assert_no_collision, cells_of
from tests.support.fuzzing import fuzz, st
from tests.support.refusals import is_refusal
from tests.support.stored import GRID, make_objects
from tests.support.strategies import DTYPES, arrays, damaged, junk


@fuzz
def test_any_calls_on_any_floor(data):
    shape = data.draw(st.tuples(st.integers(1, 10), st.integers(1, 10)))
    grid = data.draw(arrays(bool, shape))
    grid[0, 0] = False
    exits = data.draw(st.none() | arrays(bool, (*shape, 4)).map(np.logical_not))
    world = Watched(grid, 0, data.draw(st.tuples(st.booleans(), st.booleans())), exits)
    cells = st.sampled_from(world.floor)

    def cells_for(items):
        return data.draw(st.lists(cells, min_size=len(items), max_size=len(items)))

    calls = st.sampled_from(["add", "remove", "retarget", "block", "renew_twin"])
    for name in ["add", *data.draw(st.lists(calls, max_size=8))]:
        agents = data.draw(st.lists(st.integers(0, 99), max_size=4))
        agents = [agent % len(world.cells) for agent in agents if world.cells]
        if name == "add":
            starts = data.draw(st.permutations(world.free_cells()))[data.draw(st.integers(0, 9)) :]
            world.add(starts, cells_for(starts))
        elif name == "renew_twin":
            world.renew_twin()
        elif name == "retarget":
            world.retarget(agents, cells_for(agents))
        else:
            getattr(world, name)(agents if name == "remove" else cells_for(agents))
        for _ in range(3):
            world.step()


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
    original = make_objects()[data.draw(st.sampled_from(["crowd", "crowd with exits"]))]
    if data.draw(st.booleans()):
        original.follow(0, fastmaze.flow(GRID, (0, 3), initial=[1.5]))
    crowd = fastmaze.Crowd.__new__(fastmaze.Crowd)
    with contextlib.suppress(fastmaze.MazeError):
        crowd.__setstate__(damaged(data.draw, original.__getstate__()))
        assert_it_moves_safely(crowd)
