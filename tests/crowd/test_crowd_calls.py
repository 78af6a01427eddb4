"""A crowd's arguments and errors, and what it does with memory, threads and signals."""

import pickle
import subprocess
import sys
import sysconfig
import threading

import numpy as np
import pytest

import fastmaze
from fastmaze import CellError, Crowd, MazeError
from tests.support import ROOT, memory
from tests.support.crowds import cells_of
from tests.support.marks import measures_memory
from tests.support.signals import interrupt, needs_timers, ticking

GRID = [[0, 0, 0, 0], [0, 1, 0, 0]]
STARTS, GOALS = [(0, 0), (0, 1), (0, 2)], [(1, 3), (1, 2), (1, 0)]


@pytest.fixture
def crowd():
    return Crowd(GRID, STARTS, GOALS)


def test_arrays_are_read_only_snapshots(crowd):
    positions, goals = crowd.positions, crowd.goals
    stepped = crowd.step()
    crowd.retarget(0, (0, 0))
    assert np.array_equal(stepped, crowd.positions)
    assert (cells_of(positions), cells_of(goals)) == (STARTS, GOALS)
    for array in positions, goals, stepped:
        assert array.dtype == np.int32
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.setflags(write=True)
    assert repr(crowd) == "<Crowd of 3 on 2x4 cells>"


def test_it_keeps_its_own_map():
    grid, exits = np.zeros((1, 3), np.uint8), np.ones((1, 3, 4), bool)
    crowd = Crowd(grid, (0, 0), (0, 2), exits=exits)
    grid[:], exits[:] = 1, False
    assert cells_of(pickle.loads(pickle.dumps(crowd)).step()) == cells_of(crowd.step()) == [(0, 1)]


def test_an_empty_crowd(crowd):
    crowd.remove(range(3))
    crowd.retarget([], [])
    crowd.retarget(crowd.arrived, (0, 0))
    assert crowd.step().shape == crowd.goals.shape == (0, 2) and crowd.arrived.shape == (0,)
    crowd.add(np.equal(GRID, 0), (0, 0))
    assert len(crowd) == 7 and crowd.arrived.sum() == 1


@pytest.mark.parametrize(
    "agents",
    [
        [0, 2],
        (0, 2),
        {0, 2},
        [0, 2, 2],
        range(0, 3, 2),
        np.array([0, 2]),
        np.array([0, 2], ">u2"),
        np.array([0, 1, 2])[::2],
        [True, False, True],
        np.array([True, False, True]),
        np.array([True, False, False, False, True])[::2],
        np.nonzero([1, 0, 1]),
    ],
    ids=repr,
)
def test_forms_of_agents(crowd, agents):
    crowd.retarget(agents, (0, 3))
    assert cells_of(crowd.goals) == [(0, 3), (1, 2), (0, 3)]
    crowd.remove(agents)
    assert (cells_of(crowd.positions), cells_of(crowd.goals)) == ([(0, 1)], [(1, 2)])


@pytest.mark.parametrize("agent", [1, np.int8(1), np.array(1)], ids=repr)
def test_one_agent(crowd, agent):
    crowd.remove(agent)
    assert cells_of(crowd.positions) == [(0, 0), (0, 2)]


def test_goals_go_to_agents_in_the_order_given(crowd):
    crowd.retarget(np.array([2, 0]), [(0, 0), (0, 3)])
    assert cells_of(crowd.goals) == [(0, 3), (1, 2), (0, 0)]


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"starts": [(0, 0), (0, 1), (0, 0)]}, CellError, r"starts\[2\].* taken by starts\[0\]"),
        ({"starts": [(0, 0), (1, 1), (0, 2)]}, CellError, r"starts\[1\]=\(1, 1\) is on a wall"),
        ({"starts": (0, 0)}, MazeError, "goals has 3 cells for 1 agent;"),
        ({"goals": (1, 1)}, CellError, r"goals=\(1, 1\) is on a wall; 0 is open"),
        ({"goals": (2, 0)}, CellError, "outside the 2x4 grid"),
        ({"goals": [(0, 0)]}, MazeError, "goals has 1 cell for 3 agents"),
        ({"goals": fastmaze.flow(GRID, (0, 0))}, TypeError, r"call crowd\.follow"),
        ({"grid": [GRID, GRID]}, MazeError, "must be 2-D"),
        ({"grid": ["..", ".."]}, TypeError, "parse"),
        ({"seed": 0.5}, TypeError, "seed must be an integer"),
        ({"wrap": "yes"}, TypeError, "wrap must be"),
        ({"exits": [True] * 8}, MazeError, "exits has shape"),
        ({"moves": 16}, MazeError, "moves=16 would take agents through"),
        ({"moves": [(1, col) for col in range(33)]}, MazeError, "33 offsets"),
        ({"corners": "cut"}, MazeError, "applies only to"),
    ],
)
def test_bad_crowds(changes, error, message):
    with pytest.raises(error, match=message):
        Crowd(**{"grid": GRID, "starts": STARTS, "goals": GOALS} | changes)


@pytest.mark.parametrize(
    ("name", "arguments", "error", "message"),
    [
        ("add", ([(1, 0), (0, 1)], (0, 0)), CellError, r"starts\[1\]=\(0, 1\) is taken by agent 1"),
        ("add", ([(1, 0), (1, 0)], (0, 0)), CellError, r"taken by starts\[0\]"),
        ("add", ((0, 3), (0, 0)), CellError, r"starts=\(0, 3\) is closed"),
        ("add", ((1, 0), (1, 1)), CellError, "on a wall"),
        ("retarget", ([0, 1], [(0, 0), (1, 1)]), CellError, r"goals\[1\]=\(1, 1\) is on a wall"),
        ("retarget", ([0, 1], GOALS), MazeError, "3 cells for 2 agents"),
        ("retarget", ([0, 3], (0, 0)), MazeError, "agent 3, but the crowd has 3"),
        ("remove", (np.array([0, -1]),), MazeError, "agent -1"),
        ("remove", (np.array([2**32]),), MazeError, "agent 4294967296"),
        ("remove", (np.array([True, False]),), MazeError, "mask of length 2"),
        ("remove", (np.ma.array([0, 1], mask=[0, 1]),), TypeError, "must be an index"),
        *[
            ("remove", (junk,), TypeError, "must be an index")
            for junk in (True, None, 1.0, "", b"\0", [0, True], np.array([[0, 1]]))
        ],
        ("follow", (0, GRID), TypeError, "flow must be a Flow"),
        ("follow", (0, fastmaze.explore(GRID, (0, 0))), TypeError, "got Exploration"),
        ("follow", (0, fastmaze.flow([GRID], (0, 0, 0))), MazeError, "flow is of a 1x2x4 grid"),
        ("follow", (3, fastmaze.flow(GRID, (0, 0))), MazeError, "agent 3"),
        ("block", ([(0, 0), (5, 5)],), CellError, "outside"),
    ],
)
def test_a_bad_call_changes_nothing(crowd, name, arguments, error, message):
    crowd.block((0, 3))
    before = pickle.dumps(crowd)
    with pytest.raises(error, match=message):
        getattr(crowd, name)(*arguments)
    assert pickle.dumps(crowd) == before
    assert np.array_equal(crowd.step(), pickle.loads(before).step())


def large_crowd(count, side=601):
    grid = fastmaze.generate(side, side, seed=0, loops=1)
    floor = np.random.default_rng(0).permutation(np.argwhere(grid == 0))
    return Crowd(grid, floor[:count], floor[-count:])


def test_calls_from_several_threads_take_turns():
    crowd, alone = large_crowd(500, 101), large_crowd(500, 101)
    threads = [threading.Thread(target=lambda: [crowd.step() for _ in range(50)]) for _ in range(4)]
    for thread in threads:
        thread.start()
    for _ in range(200):
        alone.step()
    for thread in threads:
        thread.join()
    assert np.array_equal(crowd.positions, alone.positions)


@needs_timers
@pytest.mark.parametrize("busy_with", ["tables", "pushing"])
def test_ctrl_c_leaves_the_crowd_as_it_was(busy_with):
    crowd = large_crowd(40)
    if busy_with == "pushing":
        crowd = Crowd(np.zeros((400, 400)), np.argwhere(np.ones((300, 400))), (399, 0))
    goals, states = crowd.goals, []

    def step():
        if busy_with == "tables":
            crowd.retarget(range(40), crowd.positions)
            crowd.retarget(range(40), goals)
        states[:] = [crowd.__getstate__()]
        crowd.step()

    assert interrupt(step)
    assert crowd.__getstate__() == states[0]
    twin = pickle.loads(pickle.dumps(crowd))
    assert all(np.array_equal(crowd.step(), twin.step()) for _ in range(5))


@needs_timers
def test_ctrl_c_undoes_even_a_step_too_short_to_stop():
    crowd, fuse, interrupted, kept = large_crowd(3000, 101), [], 0, 0

    def handler(number, frame):
        if fuse and frame.f_code.co_filename == Crowd.step.__code__.co_filename:
            raise fuse.pop()

    with ticking(handler):
        while interrupted < 30:
            before, fuse[:] = crowd.positions, [KeyboardInterrupt]
            try:
                crowd.step()
            except KeyboardInterrupt:
                interrupted, kept = interrupted + 1, kept + np.array_equal(crowd.positions, before)
            fuse.clear()
    assert kept >= 27  # a signal may also fall in the instant when the call returns


def test_a_call_inside_a_call_is_refused(crowd):
    def goals():
        yield crowd.positions[0]  # to read is fine
        crowd.step()

    with pytest.raises(MazeError, match="in the middle of another call"):
        crowd.retarget([0, 1], goals())
    assert (cells_of(crowd.positions), cells_of(crowd.goals)) == (STARTS, GOALS)


@pytest.mark.slow
@measures_memory
@pytest.mark.skipif(
    bool(sysconfig.get_config_var("Py_GIL_DISABLED")), reason="resident memory falls meanwhile"
)
def test_a_goal_takes_half_a_byte_a_cell_while_somebody_needs_it():
    side, cols = 2000, np.arange(20)
    table = side * side / 2
    crowd = Crowd(np.zeros((side, side), np.uint8), np.column_stack([0 * cols, cols]), (0, 0))
    far = np.column_stack([0 * cols + side - 1, side - 1 - cols])

    def tables_after(call, *arguments):
        call(*arguments)
        crowd.step()
        return (memory.resident() - before) / table

    crowd.retarget(cols, far[0])
    crowd.step()
    before = memory.resident() - table
    assert tables_after(crowd.retarget, cols, far[1]) == pytest.approx(1, abs=0.5)
    assert tables_after(crowd.retarget, cols, far) == pytest.approx(20, abs=0.5)
    assert tables_after(crowd.remove, cols[5:]) == pytest.approx(5, abs=0.5)


@pytest.mark.slow
@measures_memory
def test_short_trips_on_a_large_map_take_little_memory():
    starts = np.argwhere(np.ones((20, 20))) * 70
    crowd = Crowd(np.zeros((1500, 1500), bool), starts, starts + 5)
    before = memory.resident()
    for _ in range(3):
        crowd.step()
        crowd.retarget(range(400), crowd.positions + 5)
    assert memory.resident() - before < 5_000_000  # whole tables would take 450 MB


@needs_timers
def test_ctrl_c_while_cells_close_leaves_the_crowd_in_order():
    crowd, rng = large_crowd(40, 301), np.random.default_rng(0)

    def step():
        crowd.block(rng.integers(301, size=(1000, 2)))  # many more would leave no route to search
        crowd.step()

    assert interrupt(step)
    crowd.block((1, 1))
    twin = pickle.loads(pickle.dumps(crowd))
    assert all(np.array_equal(crowd.step(), twin.step()) for _ in range(5))


@pytest.mark.slow
@measures_memory
def test_memory_stays_flat_as_goals_come_and_go():
    crowd, before = Crowd(np.zeros((300, 300)), (0, 0), (0, 0)), None
    for place, cell in enumerate(np.ndindex(100, 300)):
        before = memory.resident() if place == 1000 else before
        crowd.retarget(0, cell)
        crowd.step()
    assert memory.resident() - before < 1_000_000


UNDER_A_CAP = """
import resource, numpy as np, pytest, fastmaze
from tests.support import memory

starts = [(0, col) for col in range(200)]
crowd = fastmaze.Crowd(np.zeros((2000, 2000), bool), starts, [(1999, 1999 - n) for n in range(200)])
resource.setrlimit(resource.RLIMIT_AS, (memory.status_bytes("VmSize") + 40 * 2**20, -1))
with pytest.raises(MemoryError, match="share goals"):
    crowd.step()
assert np.array_equal(crowd.positions, starts)
crowd.remove(range(1, 200))
assert crowd.step().sum() == 1
"""


@pytest.mark.slow
@measures_memory
def test_running_out_of_memory_raises_and_changes_nothing():
    done = subprocess.run([sys.executable, "-c", UNDER_A_CAP], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("kind", [set, frozenset])
def test_a_set_is_refused_where_its_order_would_pair_agents_with_goals(kind):
    grid, starts, goals = np.zeros((3, 3)), [(0, 0), (0, 1)], [(2, 0), (2, 1)]
    crowd = Crowd(grid, dict.fromkeys(starts).keys(), goals)
    for name, call in [
        ("starts", lambda: Crowd(grid, kind(starts), goals)),
        ("goals", lambda: Crowd(grid, starts, kind(goals))),
        ("starts", lambda: fastmaze.plan(grid, kind(starts), goals)),
        ("goals", lambda: fastmaze.plan(grid, starts, kind(goals))),
        ("starts", lambda: crowd.add(kind(goals), (1, 1))),
        ("goals", lambda: crowd.add(goals, kind(starts))),
        ("goals", lambda: crowd.retarget([0, 1], kind(starts))),
        ("agents", lambda: crowd.retarget(kind([0, 1]), starts)),
    ]:
        with pytest.raises(TypeError, match=f"{name} is a set, which has no order"):
            call()
    crowd.retarget(kind([0, 1]), (1, 1))
    crowd.block(kind(goals))
    crowd.remove(kind([0]))
    assert crowd.step(hold=kind([0])).tolist() == [[0, 1]] and crowd.goals.tolist() == [[1, 1]]
