"""`plan`: a plan exactly when there is one, and never a collision."""

import hashlib
import itertools
import math
import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import fastmaze
from fastmaze import CellError, MazeError, plan
from tests.support import ROOT, grids, memory
from tests.support.crowds import (
    MOVES,
    arrival_times,
    cells_of,
    check_plan,
    hopeless,
    largest_region,
    random_world,
    some,
)
from tests.support.marks import measures_memory
from tests.support.signals import interrupt, needs_timers


def reachable_configurations(grid, starts, wrap, exits):
    def options(cell):
        for move, offset in enumerate(MOVES):
            there = tuple(np.where(wrap, np.add(cell, offset) % grid.shape, np.add(cell, offset)))
            if there in floor and (exits is None or exits[cell][move]):
                yield tuple(map(int, there))

    floor = cells_of(np.argwhere(grid == 0))
    choices = {cell: {cell, *options(cell)} for cell in floor}
    queue, seen = [starts], {starts}
    for before in queue:
        for after in itertools.product(*map(choices.get, before)):
            if after not in seen and len(set(after)) == len(after):
                moves = set(zip(before, after, strict=True))
                if not any(here != there and (there, here) in moves for here, there in moves):
                    seen.add(after)
                    queue.append(after)
    return seen


@pytest.mark.parametrize("seed", range(4))
def test_it_finds_a_plan_exactly_when_an_exhaustive_search_does(seed):
    rng, answers = np.random.default_rng(seed), []
    while len(answers) < 200:
        grid, rules = random_world(rng, 4)
        floor, rules = cells_of(np.argwhere(grid == 0)), {k: rules[k] for k in ("wrap", "exits")}
        if not 3 <= len(floor) <= 8:
            continue
        starts = tuple(some(rng, floor, rng.integers(2, min(len(floor), 4) + 1), False))
        reachable = reachable_configurations(grid, starts, **rules)
        goals = [tuple(some(rng, floor, len(starts), False)) for _ in range(5)]
        for ends in goals + some(rng, sorted(reachable), 3):
            steps = plan(grid, list(starts), list(ends), seed=seed, **rules)
            answers.append(steps is not None)
            assert answers[-1] == (ends in reachable)
            if answers[-1]:
                check_plan(steps, grid, starts, ends, **rules)
    assert 20 < sum(answers) < 180


def test_a_full_corridor_has_no_plan():
    cells = np.argwhere(np.ones((1, 80)))
    assert plan(np.zeros((1, 80)), cells, cells[[*range(1, 80), 0]], time_limit=math.inf) is None


def instance(grid, count, seed=0):
    floor, rng = largest_region(grid), np.random.default_rng(seed)
    return grid, rng.permutation(floor)[:count], rng.permutation(floor)[:count]


@pytest.mark.parametrize("seed", range(5))
def test_mazes_and_dense_floors(seed):
    maze, floor = grids.kruskal_maze(41, 41, seed), grids.random_grid(20, 20, 0.1)
    for grid, count in (maze, 40), (floor, 300):
        task = instance(grid, count, seed)
        check_plan(plan(*task, time_limit=math.inf), *task)


@pytest.mark.parametrize("wrap", [(False, False), (True, True)])
@pytest.mark.parametrize("has_exits", [False, True])
@pytest.mark.parametrize("count", [20, 70])
def test_improved_plans_are_valid_and_better(wrap, has_exits, count):
    task, exits = instance(np.zeros((13, 15)), count), np.ones((13, 15, 4), bool)
    exits[1:-1:2, :, 0] = exits[2:-1:2, :, 2] = False  # one-way rows
    rules = {"wrap": wrap, "exits": exits if has_exits else None}
    first, seconds = arrival_times(plan(*task, **rules)).sum(), 0.02
    while True:  # however slow the machine is
        better = plan(*task, improve=seconds, **rules)
        check_plan(better, *task, **rules)
        assert arrival_times(better).sum() <= first and seconds < 20
        if arrival_times(better).sum() < first:
            break
        seconds *= 2


def test_improving_ends_once_nobody_is_delayed():
    assert plan(np.zeros((3, 5)), (0, 0), (2, 4), improve=1e9).shape == (7, 1, 2)


@pytest.mark.parametrize("improve", [0, 0.01])
def test_nothing_to_do(improve):
    assert plan([[0, 0]], [], [], improve=improve).shape == (1, 0, 2)
    assert plan([[0, 0]], (0, 1), (0, 1), improve=improve).tolist() == [[[0, 1]]]


def test_an_unreachable_goal_needs_no_search():
    grid, starts, goals = instance(np.zeros((60, 60)), 300)
    grid = np.pad(grid, (0, 2))
    grid[60], goals[-1] = 1, (61, 0)
    assert plan(grid, starts, goals, time_limit=0) is None
    assert plan([[0, 0]], (0, 1), (0, 0), exits=[True, True, False, True]) is None


def digest(seed):
    grid = fastmaze.generate(21, 21, seed=1, loops=0.3)
    floor = np.argwhere(grid == 0)
    steps = plan(grid, floor[::5], floor[::-5], seed=seed)
    return hashlib.sha256(steps.astype("<i4").tobytes()).hexdigest()[:16]


def test_a_seed_gives_the_same_plan_on_every_machine_and_thread():
    with ThreadPoolExecutor(3) as pool:
        first, again, other = pool.map(digest, [0, 2**64, 1])
    assert first == again == "f061fe90a7875cbb" != other


@pytest.mark.parametrize("count", [2, 9])
@pytest.mark.parametrize("is_thin", [False, True])
def test_a_deadlock_in_a_sealed_corridor_is_found_whatever_the_others_do(count, is_thin):
    task, corridor = hopeless(), [(22, col) for col in range(count)]
    grid = np.pad(task["grid"], [(0, 2), (0, 0)], constant_values=not is_thin)
    exits = np.pad(task["exits"], [(0, 2), (0, 0), (0, 0)], constant_values=True)
    grid[22] = np.arange(20) > count
    if is_thin:
        exits[20:, :, 1] = exits[20:, :, 3] = False
    ends = task["starts"] + corridor, task["goals"] + corridor[::-1]
    assert plan(grid, *ends, exits=exits, time_limit=math.inf, max_bytes=5e7) is None


@pytest.mark.parametrize("move", range(4))
def test_agents_meet_through_a_one_way_door(move):
    exits, middle = np.arange(4) == move, np.ones(2, int)
    starts = [middle, middle - MOVES[move]]
    task = np.zeros((3, 3)), starts, [middle + MOVES[move], middle]
    check_plan(plan(*task, exits=exits), *task, exits=np.broadcast_to(exits, (3, 3, 4)))
    assert plan(task[0], starts, [middle, middle + MOVES[move]], exits=exits) is None


@pytest.mark.parametrize("improve", [0, 0.02])
def test_the_plans_of_many_regions_are_joined(improve):
    grid, rng = np.zeros((60, 60)), np.random.default_rng(0)
    grid[5::6] = grid[:, 4:30:5] = 1
    labels, starts = fastmaze.components(grid).labels, rng.permutation(np.argwhere(grid == 0))[:900]
    goals = starts.copy()
    for label in range(1, labels.max() + 1):
        who = labels[tuple(starts.T)] == label
        goals[who] = rng.permutation(np.argwhere(labels == label))[: who.sum()]
    check_plan(plan(grid, starts, goals, improve=improve), grid, starts, goals)


def test_it_gives_up_at_its_time_limit():
    with pytest.raises(TimeoutError, match=r"time_limit=0\.05 seconds"):
        plan(**hopeless(), time_limit=0.05)
    assert fastmaze.flow(np.zeros((900, 900)), (0, 0)).reached.all()  # the deadline is gone


@needs_timers
def test_ctrl_c():
    assert interrupt(lambda: plan(**hopeless(), time_limit=math.inf))
    assert interrupt(lambda: plan(*instance(np.zeros((20, 20)), 200), improve=1e9))


@pytest.mark.slow
@measures_memory
def test_it_frees_its_memory():
    task, sizes = instance(np.zeros((20, 20)), 200), []
    for _ in range(6):
        plan(*task, improve=0.01)
        with pytest.raises(TimeoutError):
            plan(**hopeless(), time_limit=0.03)
        sizes.append(memory.resident())
    assert sizes[-1] - sizes[1] < 400_000


def long_trips():
    return dict(zip(["grid", "starts", "goals"], instance(np.zeros((400, 400)), 2000), strict=True))


def one_long_trip():
    """Along a corridor, while 300 others wait in sealed cells."""
    grid, waiting = np.ones((3, 6000), bool), [(2, col) for col in range(0, 600, 2)]
    grid[0] = grid[2, ::2] = False
    return {"grid": grid, "starts": [(0, 0), *waiting], "goals": [(0, 5999), *waiting]}


@pytest.mark.slow
@measures_memory
@pytest.mark.parametrize("make_task", [hopeless, long_trips, one_long_trip])
def test_configurations_tables_and_result_stay_within_max_bytes(make_task):
    def run():
        with pytest.raises(MemoryError, match=r"max_bytes=8,000,000, .* raise max_bytes"):
            plan(**task, time_limit=math.inf, max_bytes=8e6)

    task = make_task()
    peak, _ = memory.peak_and_kept(run)
    assert peak < 10e6 + 24 * task["grid"].size  # the map does not count


def bytes_kept_by_a_long_search():
    task, before = hopeless(), memory.resident()
    with pytest.raises(MemoryError):
        plan(**task, time_limit=math.inf, max_bytes=12_000_000)
    return memory.status_bytes("VmRSS") - before


@pytest.mark.slow
@measures_memory
def test_the_system_gets_the_memory_of_a_long_search_back():
    """In a new process: malloc would fill the holes that other tests leave, and keep them."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        assert process.submit(bytes_kept_by_a_long_search).result() < 4_000_000


def test_max_bytes_never_changes_or_loses_a_first_plan():
    task, found = instance(np.zeros((12, 12)), 60), []
    first = plan(*task, max_bytes=math.inf)
    for max_bytes in range(0, 200_000, 8000):
        try:
            assert np.array_equal(plan(*task, max_bytes=max_bytes), first)
        except MemoryError:
            assert not found
            continue
        found.append(plan(*task, max_bytes=max_bytes, improve=0.005))
        check_plan(found[-1], *task)
    assert 5 < len(found) < 24


UNDER_A_CAP = """
import math, resource, pytest
from fastmaze import plan
from tests.support import memory
from tests.support.crowds import hopeless

task = hopeless()
resource.setrlimit(resource.RLIMIT_AS, (memory.status_bytes("VmSize") + 10 * 2**20, -1))
with pytest.raises(MemoryError, match="memory ran out before a plan"):
    plan(**task, time_limit=math.inf)
"""


@pytest.mark.slow
@measures_memory
def test_running_out_of_memory():
    done = subprocess.run([sys.executable, "-c", UNDER_A_CAP], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"goals": (0, 2)}, CellError, r"goals\[1\]=\(0, 2\) is goals\[0\] too"),
        ({"goals": [(0, 1), (1, 0)]}, CellError, "on a wall"),
        ({"starts": [(0, 0), (0, 0)]}, CellError, "is taken by"),
        ({"grid": np.zeros((2, 2, 3))}, MazeError, "must be 2-D"),
        ({"time_limit": -1}, MazeError, "time_limit=-1"),
        ({"time_limit": math.nan}, MazeError, "time_limit=nan"),
        ({"time_limit": None}, TypeError, "time_limit must be a number"),
        ({"improve": math.inf}, MazeError, "improve=inf"),
        ({"max_bytes": -1}, MazeError, "max_bytes=-1"),
        ({"max_bytes": None}, TypeError, "max_bytes must be a number"),
        ({"seed": None}, TypeError, "seed must be an integer"),
    ],
)
def test_bad_calls(changes, error, message):
    usual = {"grid": [[0, 0, 0], [1, 0, 1]], "starts": [(0, 0), (0, 2)], "goals": [(0, 2), (0, 0)]}
    with pytest.raises(error, match=message):
        plan(**usual | changes)
