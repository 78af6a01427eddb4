"""Signals and other threads, in the middle of a search."""

import contextlib
import gc
import sys
import threading

import numpy as np
import pytest

import fastmaze
from tests.support import grids, workloads
from tests.support.kernels import KERNELS
from tests.support.signals import ctrl_c_after, interrupt, needs_timers, ticking

pytestmark = pytest.mark.slow


def every_call(grid, start, goal):
    return workloads.searches(grid, start, goal) | workloads.readings(grid, start)


SMALL = every_call(fastmaze.generate(41, 41, seed=0), (1, 1), (39, 39))
# A signal that came while the input was being checked would show nothing of these kernels.
STOPPED_IN = {
    "solve, open ground": "bitboard",
    "flow, open ground": "bitboard",
    "solve": "dead_end_filling",
    "solve, king's moves": "bidirectional_bfs",
    "solve, 3-D": "bidirectional_bfs",
    "flow": "branchless_bfs",
    "solve, moves=8": "jps",
    "solve, uint8 costs": "dial",
    "solve, float costs": "dial",
    "solve, float costs, moves=8": "delta_stepping",
    "flow, float costs": "delta_stepping",
    "explore, 3-D, moves=26": "delta_stepping",
    "solve, open costs": "sweeps_trial",
    "flow, open costs": "sweeps_trial",
    "flow, open costs, three workers": "sweeps_trial",
    "flow, negative initial": "sweeps",
    "solve, exits": "masked_bitboard",
    "solve, links": "bfs",
    "geodesic": "fast_marching",
    "solve, turns": "astar",
    'solve, uint8 costs, method="dijkstra"': "dijkstra",
    "components": "union_find",
    "flow, moves=8": "canonical_dijkstra",
    # One search by these is too short to interrupt.
    "solve_many, small grid": "small_bitboard",
    "solve_many, even costs": "astar_trial",
    "distance_many, indexed": "hub_labels",
    "distance_matrix, indexed": "hub_labels",
    "distance_matrix": "branchless_bfs",
    "distance_matrix, float costs": "delta_stepping",
}


@pytest.fixture(scope="module")
def large():
    grid = fastmaze.generate(2001, 2001, seed=0, loops=0.5)
    leaps = np.tile([(0, 0), (2000, 1999)], (10**4, 1))  # with costs, each is walked cell by cell
    rubble = np.tile(grids.random_grid(500, 500, 0.2), (12, 12))
    rubble[:9, :9] = rubble[-9:, -9:] = 0
    mud = np.tile(np.random.default_rng(0).uniform(1, 9, (500, 500)).astype(np.float32), (6, 6))
    land = np.zeros(mud.shape, np.uint8)
    small = fastmaze.generate(201, 201, seed=0, loops=0.5)
    indexed, ends = fastmaze.Maze(small, spacing=2).indexed(), np.argwhere(small == 0)
    many, few = np.tile(ends, (100, 1)), ends[::100] * 10 + 1
    few = few[grid[tuple(few.T)] == 0]
    return every_call(grid, (1, 1), (1999, 1999)) | {
        "solve, open ground": lambda: fastmaze.distance(rubble, (0, 0), (5999, 5999)),
        "flow, open ground": lambda: fastmaze.flow(rubble, (0, 0)),
        "solve, open costs": lambda: fastmaze.solve(land, (0, 0), (2999, 2999), cost=mud),
        "flow, open costs": lambda: fastmaze.flow(land, (0, 0), cost=mud),
        "flow, open costs, three workers": lambda: fastmaze.flow(land, (0, 0), cost=mud, workers=3),
        "flow, negative initial": lambda: fastmaze.flow(grid, (1, 1), initial=[-1]),
        "geodesic": lambda: fastmaze.geodesic(land, (0, 0)),
        "generate": lambda: fastmaze.generate(2001, 2001),
        "smooth": lambda: fastmaze.smooth(np.zeros_like(grid), leaps, cost=grid),
        "solve_many, small grid": lambda: fastmaze.solve_many(
            [[0, 0]], (0, 0), np.tile((0, 1), (10**5, 1))
        ),
        "solve_many, even costs": lambda: fastmaze.solve_many(
            np.zeros((9, 9)), (0, 0), np.tile((8, 8), (10**5, 1)), spacing=(1, 2)
        ),
        "distance_many, indexed": lambda: indexed.distance_many(many, many[::-1]),
        "distance_matrix, indexed": lambda: indexed.distance_matrix(ends[::20]),
        "distance_matrix": lambda: fastmaze.distance_matrix(grid, few),
        "distance_matrix, float costs": lambda: fastmaze.distance_matrix(
            small, ends[::100], cost=np.random.default_rng(0).uniform(1, 9, small.shape)
        ),
        "indexed": fastmaze.Maze(np.zeros((200, 200))).indexed,
    }


def test_ctrl_c_is_tried_in_every_kernel():
    assert set(STOPPED_IN.values()) == set(KERNELS)


@needs_timers
@pytest.mark.parametrize("name", [*SMALL | STOPPED_IN, "generate", "smooth", "indexed"])
def test_ctrl_c_stops_a_kernel_and_leaves_the_library_usable(large, name):
    check = SMALL.get(name, SMALL["solve"])
    expected = check()
    assert interrupt(large[name], STOPPED_IN.get(name))
    assert np.array_equal(check(), expected)


@needs_timers
@pytest.mark.parametrize("batch", ["solve_many", "distance_many", "distance_matrix"])
def test_ctrl_c_stops_a_batch_on_threads_and_leaves_none_to_the_collector(batch):
    """The collector's callback for a thread would swallow the next Ctrl-C."""
    grid = fastmaze.generate(1001, 1001, seed=0)
    run, ends = getattr(fastmaze.Maze(grid), batch), np.argwhere(grid == 0)[::100]
    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt) as kept, ctrl_c_after(0.1):
        run(ends, ends[::-1], turn_cost=1, workers=2)  # minutes of work: no end repeats
    assert threading.active_count() == before
    threads = [item for item in gc.get_objects() if type(item) is threading.Thread]
    assert kept.tb and not [thread for thread in threads if thread.name == "fastmaze"]


@needs_timers
@pytest.mark.parametrize("name", ["solve", 'solve, method="bfs"', "flow, float costs", "Flow.goal"])
def test_a_handler_may_search_in_the_middle_of_a_search(large, name):
    expected, inner, answers = large[name](), SMALL[name](), []
    busy = threading.Lock()

    def handler(number, frame):
        if busy.acquire(blocking=False):
            answers.append(SMALL[name]())
            busy.release()

    with ticking(handler):
        while len(answers) < 10:
            assert np.array_equal(large[name](), expected)
    assert all(np.array_equal(answer, inner) for answer in answers)


@contextlib.contextmanager
def scribbling(arrays, states):
    """Another thread fills `arrays` from each of `states` in turn, over and over."""
    done = threading.Event()

    def scribble():
        while not done.is_set():
            for state in states:
                for array, values in zip(arrays, state, strict=True):
                    array[:] = values

    writer = threading.Thread(target=scribble)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)  # or a search waits up to 5 ms each time it needs the GIL back
    writer.start()
    try:
        yield
    finally:
        done.set()
        writer.join()
        sys.setswitchinterval(interval)


@pytest.mark.parametrize(
    ("shape", "diagonals"), [((200, 200), 8), ((24, 24, 24), 26)], ids=["2-D", "3-D"]
)
def test_a_racing_writer_causes_no_crash_or_hang(shape, diagonals):
    rng = np.random.default_rng(0)
    grid, small, wide = np.zeros(shape, np.uint8), np.ones(shape, np.uint8), np.ones(shape)
    exits = np.ones((*shape, 2 * len(shape)), bool)
    lengths = np.ones(exits.shape, np.float32)
    states = [
        (
            rng.random(shape) < walls,
            rng.integers(least, 256, shape),
            rng.choice(values, shape),
            rng.random(exits.shape) >= walls,
            rng.choice(np.minimum(values, 1e38), exits.shape),
        )
        for walls, least, values in [
            (0, 9, [1, 2]),
            (0.3, 0, [np.nan, -5, np.inf]),
            (0.1, 200, [0, 1e308]),
            (1, 1, [3]),
        ]
    ]
    start, goal = (0,) * len(shape), tuple(side - 1 for side in shape)

    def assert_on_grid(cells):
        assert cells is None or ((np.array(cells) >= 0) & (np.array(cells) < shape)).all()

    def routes(rules):
        path = fastmaze.solve(grid, start, goal, partial=True, open_ends=True, **rules)
        assert path[0] == start
        assert_on_grid(path)

    def turns(rules):
        assert_on_grid(fastmaze.solve(grid, start, goal, turn_cost=1, open_ends=True, **rules))

    def fields(rules):
        way = fastmaze.flow(grid, start, open_ends=True, **rules)
        tree = fastmaze.explore(grid, start, open_ends=True, **rules)
        assert_on_grid(way.path_from(goal))
        assert_on_grid(tree.order)
        assert all(-1 <= ends.min() <= ends.max() < grid.size for ends in (way.goal, tree.source))

    def regions(rules):
        labels, sizes = fastmaze.components(grid, **rules)
        assert 0 <= labels.min() <= labels.max() < len(sizes)

    king = {"moves": diagonals, "diagonal_cost": 1}
    moves = [{}, {"moves": diagonals}, king, {"wrap": True}]
    arrays = [{"exits": exits}, {"cost": small}, {"cost": wide}, {"move_cost": lengths}]
    with scribbling([grid, small, wide, exits, lengths], states):
        for rules in moves + arrays:
            answered = 0
            while answered < 40:
                for check in routes, turns, fields, regions:
                    with contextlib.suppress(fastmaze.MazeError):  # a bad cost, or one-way exits
                        check(rules)
                        answered += 1


def test_scratch_memory_carries_nothing_from_one_query_to_the_next():
    calls = [*SMALL.values(), *every_call(grids.comb(70, 33), (69, 0), (69, 32)).values()]
    fresh = []
    for call in calls:  # each on a new thread, which has new scratch memory
        thread = threading.Thread(target=lambda call=call: fresh.append(call()))
        thread.start()
        thread.join()
    for place in np.random.default_rng(0).integers(len(calls), size=1000):
        assert np.array_equal(calls[place](), fresh[place])
