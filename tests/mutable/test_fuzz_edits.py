"""Mutable mazes and live flows under drawn edits, junk arguments and too little memory."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

import fastmaze
from tests.support import ROOT
from tests.support.edits import assert_as_new, random_model
from tests.support.fuzzing import fuzz, st
from tests.support.marks import measures_memory
from tests.support.refusals import is_refusal
from tests.support.strategies import DTYPES, arrays, junk


@fuzz
@pytest.mark.slow
def test_any_edits_under_any_rules(data):
    rng = np.random.default_rng(data.draw(st.integers(0, 9999)))
    model = random_model(rng, (1, 7))
    cells, goals = st.sampled_from(list(np.ndindex(model.grid.shape))), model.open_cells(rng, 2)
    live = model.maze.live_flow(goals)
    prices = st.sampled_from([0, 1, 255, 256, 0.1, 1e-9, 1e9, np.inf])
    values = {"wall": st.booleans(), "exits": st.booleans(), "cost": prices, "move_cost": prices}
    names = st.sampled_from([name for name in values if name == "wall" or name in model.rules])
    for name in data.draw(st.lists(names, max_size=6)):
        live.next_steps([])
        model.set(data.draw(st.lists(cells, max_size=3)), **{name: data.draw(values[name])})
    assert_as_new(live, model, goals, cells=[data.draw(cells)])


@fuzz
@pytest.mark.slow
def test_invalid_calls(data):
    shapes = st.sampled_from([(), (0,), (1,), (2,), (4,), (1, 2), (2, 2), (2, 3), (2, 4)])
    values = junk | arrays(st.sampled_from([*DTYPES, "U1", "m8[s]"]), shapes)
    rules = {"grid": [[0, 0, 1], [0, 0, 0]], "cost": [[1] * 3] * 2, "exits": True, "move_cost": 1}
    maze = fastmaze.MutableMaze(**rules)
    live = maze.live_flow((0, 0))
    edit = {"cells": [(0, 1), (0, 2)], "wall": False, "cost": 2, "exits": True, "move_cost": 3}
    call, arguments = data.draw(
        st.sampled_from(
            [
                *[(maze.set, edit)] * 3,
                (fastmaze.MutableMaze, rules | {"moves": 4, "links": None}),
                (maze.live_flow, {"goals": (1, 1), "initial": None, "max_distance": None}),
                (live.retarget, {"goals": [(1, 1), (1, 2)], "initial": [0, 1]}),
            ]
        )
    )
    before = pickle.dumps([maze.flow((1, 0)), live.distance])
    try:
        call(**arguments | {data.draw(st.sampled_from(list(arguments))): data.draw(values)})
    except Exception as error:
        if not is_refusal(error, arguments):
            raise
        assert pickle.dumps([maze.flow((1, 0)), live.distance]) == before
    if call != live.retarget:
        new = maze.snapshot().flow([(0, 0)] * int(live.reached[0, 0]))
        assert np.allclose(live.distance, new.distance, rtol=1e-11, atol=0)


UNDER_A_CAP = """
import resource, numpy as np, pytest, fastmaze
from tests.support import memory

grid = np.zeros((3000, 3000), np.uint8)
grid[1:, 9] = 1
maze = fastmaze.MutableMaze(grid, cost=np.ones(grid.shape, np.uint8))
live = maze.live_flow((0, 0))
live.next_step((0, 0))
maze.set([(0, 9), (2, 9)], wall=[True, False])
resource.setrlimit(resource.RLIMIT_AS, (memory.status_bytes("VmSize") + 2**19, -1))
with pytest.raises(MemoryError):
    live.next_step((0, 0))
with pytest.raises(MemoryError):
    maze.set((2, 9), wall=True, cost=0.1)  # which needs an array of floats
resource.setrlimit(resource.RLIMIT_AS, (-1, -1))
assert len(live.path_from((0, 10))) == 15
assert np.array_equal(live.distance, maze.snapshot().flow((0, 0)).distance)
"""


@pytest.mark.slow
@measures_memory
def test_the_read_after_a_memory_error_is_right():
    command = [sys.executable, "-c", UNDER_A_CAP]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
