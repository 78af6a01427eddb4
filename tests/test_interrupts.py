"""Signals and other threads, in the middle of a search."""

import contextlib
import gc
import signal
import threading

import numpy as np
import pytest

import fastmaze
from tests import grids, workloads

needs_timers = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="no interval timers")
SMALL = workloads.searches(fastmaze.generate(41, 41, seed=0), (1, 1), (39, 39))


@contextlib.contextmanager
def ticking(handler):
    previous = signal.signal(signal.SIGPROF, handler)
    signal.setitimer(signal.ITIMER_PROF, 0.002, 0.002)
    gc.disable()  # a collector's callback would swallow the handler's exception
    try:
        yield
    finally:
        gc.enable()
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)


def interrupt(call):
    """Repeat `call` until a signal handler's exception comes out of a running kernel."""

    def handler(number, frame):
        if fuse and fuse.pop():
            raise KeyboardInterrupt

    fuse = []
    with ticking(handler):
        for attempt in range(500):
            try:
                fuse[:] = [True] + [False] * (attempt % 5)  # get past the checks of the input
                call()
                fuse.clear()
            except KeyboardInterrupt as error:
                trace = error.__traceback__
                while trace and "is_interrupted" not in trace.tb_frame.f_code.co_name:
                    trace = trace.tb_next
                if trace:
                    return True
    return False


@pytest.fixture(scope="module")
def large():
    grid = fastmaze.generate(2001, 2001, seed=0, loops=0.5)
    leaps = np.tile([(0, 0), (2000, 1999)], (10**4, 1))  # with costs, each is walked cell by cell
    return workloads.searches(grid, (1, 1), (1999, 1999)) | {
        "generate": lambda: fastmaze.generate(2001, 2001),
        "smooth": lambda: fastmaze.smooth(np.zeros_like(grid), leaps, cost=grid),
        "batch": lambda: fastmaze.Maze([[0, 0]]).distance_many((0, 0), np.zeros((10**5, 2), int)),
    }


@needs_timers
@pytest.mark.parametrize("name", [*SMALL, "generate", "smooth", "batch"])
def test_ctrl_c_stops_a_kernel_and_leaves_the_library_usable(large, name):
    check = SMALL.get(name, SMALL["solve"])
    expected = check()
    assert interrupt(large[name])
    assert np.array_equal(check(), expected)


@needs_timers
def test_ctrl_c_stops_a_batch_on_threads():
    maze = fastmaze.Maze(fastmaze.generate(2001, 2001, seed=0))
    starts, before = np.ones((10**6, 2), int), threading.active_count()  # hours of work
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.5)
            maze.distance_many(starts, (1999, 1999), workers=2)
    finally:
        signal.signal(signal.SIGALRM, previous)
    assert threading.active_count() == before


@needs_timers
@pytest.mark.parametrize("name", ["solve", 'solve, method="bfs"', "solve, moves=8", "flow"])
def test_a_handler_may_search_in_the_middle_of_a_search(large, name):
    expected, inner, answers = large[name](), SMALL[name](), []
    busy = threading.Lock()

    def handler(number, frame):
        if busy.acquire(blocking=False):
            answers.append(SMALL[name]())
            busy.release()

    with ticking(handler):
        while len(answers) < 30:
            assert np.array_equal(large[name](), expected)
    assert all(np.array_equal(answer, inner) for answer in answers)


def test_a_racing_writer_causes_no_crash_or_hang():
    rng = np.random.default_rng(0)
    grid, small, wide = (
        grids.open_grid(300, 300),
        np.ones((300, 300), np.uint8),
        np.ones((300, 300)),
    )
    states = [
        (
            grids.random_grid(300, 300, walls),
            rng.integers(least, 256, grid.shape),
            rng.choice(values, grid.shape),
        )
        for walls, least, values in [
            (0, 9, [1, 2]),
            (0.3, 0, [np.nan, -5, np.inf]),
            (0.1, 200, [0, 1e308]),
            (1, 1, [3]),
        ]
    ]
    done, answered = threading.Event(), 0

    def scribble():
        while not done.is_set():
            for state in states:
                grid[:], small[:], wide[:] = state

    writer = threading.Thread(target=scribble)
    writer.start()
    try:
        while answered < 200:
            for rules in {}, {"moves": 8}, {"wrap": True}, {"cost": small}, {"cost": wide}:
                with contextlib.suppress(fastmaze.MazeError):
                    fastmaze.components(grid, **rules)
                    path = fastmaze.solve(grid, (0, 0), (299, 299), partial=True, **rules)
                    assert path[0] == (0, 0) and 0 <= np.min(path) <= np.max(path) < 300
                    fastmaze.flow(grid, (0, 0), open_ends=True, **rules).path_from((299, 299))
                    answered += 1
    finally:
        done.set()
        writer.join()


def test_scratch_memory_carries_nothing_from_one_query_to_the_next():
    calls = [*SMALL.values(), *workloads.searches(grids.comb(70, 33), (69, 0), (69, 32)).values()]
    fresh = []
    for call in calls:  # each on a new thread, which has new scratch memory
        thread = threading.Thread(target=lambda call=call: fresh.append(call()))
        thread.start()
        thread.join()
    for place in np.random.default_rng(0).integers(len(calls), size=1000):
        assert np.array_equal(calls[place](), fresh[place])
