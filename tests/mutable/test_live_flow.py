"""A `LiveFlow` answers as a new `flow` on the present map would."""

import copy
import gc
import itertools
import pickle
import threading
import weakref

import numpy as np
import pytest

import fastmaze
from tests.support.cases import pick, random_cell, random_grid
from tests.support.checks import repickled
from tests.support.edits import Model, assert_as_new, random_model
from tests.support.kernels import kernels_run
from tests.support.signals import interrupt, needs_timers, ticking


def random_goals(rng, model):
    goals = model.open_cells(rng, pick(rng, 1, 1, 2, 5))
    if rng.random() < 0.25:
        goals += goals[:1]
        return goals, [pick(rng, 0, 0, 1, 2.5, 6, -3, rng.random()) for _ in goals]
    return goals, None


def run_history(seed, sides, ticks):
    """How many reads needed no new search."""
    rng = np.random.default_rng(seed)
    model = random_model(rng, sides)
    goals, initial = random_goals(rng, model)
    limit = pick(rng, {}, {}, {"max_distance": pick(rng, 0, 2.5, 6, 15)})
    live, repairs = model.maze.live_flow(goals, initial=initial, **limit), 0
    for _ in range(ticks):
        for _ in range(pick(rng, 1, 1, 1, 3)):
            model.edit(rng, goals[0] if goals else None)
        chance = rng.random()
        if chance < 0.05:
            goals, initial = random_goals(rng, model)
            live.retarget(goals, initial=initial)
        elif chance < 0.2:  # most goals stay
            goals = [*filter(model.is_open, goals[-3:]), *model.open_cells(rng, 1)]
            initial = None if initial is None else [pick(rng, 0, 2) for _ in goals]
            live.retarget(goals, initial=initial)
        elif chance < 0.25:
            live, model.maze = pick(rng, copy.deepcopy, repickled)((live, model.maze))
        elif chance < 0.3:
            live = copy.copy(live)
        kernels_run()
        live.next_steps([])
        repairs += not kernels_run()
        cells = [random_cell(rng, model.grid.shape) for _ in range(2)]
        assert_as_new(live, model, goals, initial, cells, **limit)
    return repairs


def test_random_histories_under_every_rule():
    assert sum(run_history(seed, (1, 14), 12) for seed in range(50)) > 50 * 12 / 2


def test_random_histories_on_maps_that_have_windows():
    assert sum(run_history(seed, (66, 130), 8) for seed in range(1000, 1020)) > 20 * 8 / 3


@pytest.mark.slow
@pytest.mark.parametrize(("sides", "count"), [((1, 14), 200), ((20, 40), 60), ((66, 200), 20)])
def test_many_more_histories(sides, count):
    assert sum(run_history(seed, sides, 30) for seed in range(2000, 2000 + count)) > count * 10


@pytest.mark.parametrize("rules", [{}, {"moves": 8}, {"cost": np.full((300, 300), 1.5)}])
def test_a_small_change_is_repaired_and_a_large_one_is_searched(rules):
    grid = np.zeros((300, 300), np.uint8)
    grid[:, 9] = 1
    model = Model(grid, **rules)
    model.set([(0, 9)], wall=False)
    live = model.maze.live_flow((0, 0))
    live.next_step((0, 0))
    for cell, wall, is_large in ((290, 290), True, False), ((0, 9), True, True), ((9, 9), 0, True):
        model.set([cell], wall=wall)
        kernels_run()
        live.next_step((0, 0))
        assert bool(kernels_run()) == is_large
        assert_as_new(live, model, [(0, 0)])


def test_a_retarget_repairs_only_what_it_changes():
    model, goals = Model(np.zeros((200, 200))), [(0, 0), (100, 100)]
    model.set([(1, 0), (1, 1), (0, 2)], wall=True)
    live = model.maze.live_flow(goals)
    assert live.next_step((0, 1)) == (0, 0)
    kernels_run()
    live.retarget(goals[1:])
    assert live.next_step((0, 1)) is None
    assert not kernels_run()


@pytest.mark.parametrize("rules", [{}, {"moves": 8}])
def test_a_bounded_flow_that_moves_leaves_nothing_behind(rules):
    model = Model(np.zeros((400, 400), np.uint8), **rules)
    model.set([(row, col) for row in range(170, 230) for col in (199, 201)], wall=True)
    model.set([(199, 200), (201, 200)], wall=True)
    live = model.maze.live_flow((200, 200), max_distance=25)
    assert live.reached.sum() == 1
    for goal in (200, 200), (30, 30), (390, 200):
        model.set([(199, 200)], wall=False)
        live.retarget(goal)
        assert_as_new(live, model, [goal], max_distance=25)


def test_a_goal_under_a_wall_is_left_out_until_it_opens():
    maze = fastmaze.MutableMaze([[0, 0, 0, 0]])
    live = maze.live_flow([(0, 0), (0, 3)])
    maze.set((0, 0), wall=True)
    assert live.distance_at([(0, 1), (0, 0)]).tolist() == [2, -1]
    live, maze = repickled((live, maze))
    maze.set((0, 3), wall=True)
    assert not live.reached.any()
    maze.set((0, 0), wall=False)
    assert live.distance.tolist() == [[0, 1, 2, -1]]


def test_bad_goals_are_named_and_change_nothing():
    maze = fastmaze.MutableMaze([[0, 0, 1]])
    live = maze.live_flow((0, 0))
    for call in live.retarget, maze.live_flow:
        with pytest.raises(fastmaze.CellError, match=r"goals\[1\]=\(0, 2\) is on a wall"):
            call([(0, 1), (0, 2)])
        with pytest.raises(fastmaze.CellError, match="outside"):
            call((1, 0))
        with pytest.raises(fastmaze.MazeError, match="initial has shape"):
            call((0, 1), initial=[1, 2])
        with pytest.raises(TypeError, match="goals is a set"):
            call({(0, 1)}, initial=[1])
    with pytest.raises(fastmaze.MazeError, match="max_distance=-1"):
        maze.live_flow((0, 0), max_distance=-1)
    assert live.distance.tolist() == [[0, 1, -1]]


def test_arrays_that_were_handed_out_stay_as_they_were():
    maze = fastmaze.MutableMaze([[0, 0, 0]])
    live = maze.live_flow((0, 0))
    before = live.distance, live.reached, live.goal
    assert live.distance is before[0] and not any(each.flags.writeable for each in before)
    maze.set((0, 1), wall=True)
    assert [each.tolist() for each in (live.distance, live.goal)] == [[[0, -1, -1]]] * 2
    assert [each.tolist() for each in before] == [[[0, 1, 2]], [[True] * 3], [[0, 0, 0]]]
    assert repr(live) == "<LiveFlow of a 1x3 grid: 1 cell reached>"


def test_it_has_every_member_of_a_flow():
    public = {name for name in dir(fastmaze.Flow) if not name.startswith("_")}
    assert public | {"retarget"} == {name for name in dir(fastmaze.LiveFlow) if name[0] != "_"}


def test_free_moves_give_the_fewest_steps():
    model = Model(np.zeros((5, 5)), cost=np.zeros((5, 5)))
    model.set([(row, 1) for row in range(4)], wall=True)
    live = model.maze.live_flow((0, 0))
    assert len(live.path_from((0, 2))) == 11
    model.set([(0, 1)], wall=False)
    assert len(live.path_from((0, 2))) == 3


def test_whole_numbers_stay_exact_far_from_zero():
    maze = fastmaze.MutableMaze([[0, 0, 0]], cost=[[1, 1, 1]])
    live = maze.live_flow((0, 0), initial=[1e15])
    for cost in 1, 2, 1:
        maze.set((0, 1), cost=cost)
        assert live.distance[0, 2] == 1e15 + 1 + cost


def test_a_flow_far_behind_catches_up_and_a_dropped_one_is_freed():
    rng = np.random.default_rng(0)
    model = Model(np.zeros((30, 30)))
    live = model.maze.live_flow((0, 0))
    live.next_step((0, 0))
    for _ in range(2000):
        model.set([tuple(rng.integers((0, 1), 30))], wall=rng.random() < 0.3)
    assert_as_new(live, model, [(0, 0)])
    gc.disable()
    try:
        reference = weakref.ref(live)
        del live
        assert reference() is None
    finally:
        gc.enable()


def test_a_copy_breaks_ties_as_the_original_does():
    rng = np.random.default_rng(1)
    grid = random_grid(rng, (60, 60), 0.1)
    grid[30, 30] = 0
    maze = fastmaze.MutableMaze(grid, moves=8, cost=np.ones(grid.shape))
    pairs = [(maze, maze.live_flow((30, 30)))]
    for tick in range(60):
        cell, cost = random_cell(rng, grid.shape), pick(rng, 1, 1, 9, np.inf)
        for maze, _ in pairs:
            maze.set(cell, cost=cost)
            maze.set(cell, cost=1 if cost == 9 else cost)  # which leaves the bounds loose
        if tick % 10 == 9:
            for _, live in pairs:
                live.retarget(np.argwhere(grid == 0)[tick * 40])
        first, *others = (live.next_steps(grid == 0) for _, live in pairs)
        assert all(np.array_equal(first, other) for other in others)
        if tick == 25:
            pairs.append(repickled(pairs[0]))


def test_a_flow_that_is_pickled_after_an_edit_of_a_pickled_maze(tmp_path):
    maze = fastmaze.MutableMaze([[0, 0, 0]], cost=[[1, 1, 1]])
    live = maze.live_flow((0, 0))
    with open(tmp_path / "both", "wb") as file:
        pickler = pickle.Pickler(file)
        pickler.dump(maze)
        maze.set((0, 1), cost=5)
        pickler.dump(live)  # refers to the maze as it was
    with open(tmp_path / "both", "rb") as file:
        unpickler = pickle.Unpickler(file)
        maze, live = unpickler.load(), unpickler.load()
    assert live.distance[0, 2] == maze.distance((0, 2), (0, 0)) == 2


def test_threads_edit_and_read_at_once():
    """One of two doors is always open, so every answer is one of two."""
    grid = np.zeros((80, 80), np.uint8)
    grid[1:, 40] = 1
    maze = fastmaze.MutableMaze(grid, cost=np.ones(grid.shape, np.uint8))
    live, answers = maze.live_flow((0, 0)), []

    def edit():
        for tick in range(300):
            maze.set(
                [(0, 40), (9, 40)], wall=[tick % 2, 1 - tick % 2], cost=1 + (tick > 99) / 2**40
            )

    def read(ask):
        answers.extend(round(ask()) for _ in range(100))

    asks = (
        lambda: len(live.path_from((0, 79))) - 1,
        lambda: live.distance[0, 79],
        lambda: maze.distance((0, 79), (0, 0)),
        lambda: copy.deepcopy(live).distance[0, 79],
    )
    threads = [threading.Thread(target=read, args=[ask]) for ask in asks]
    threads += [threading.Thread(target=edit) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(answers) == 400 and set(answers) <= {79, 97}


def room_with_a_door():
    """Moving the door changes 6,000 distances, which is few enough to repair."""
    grid = np.zeros((900, 900), np.uint8)
    grid[:80, 80] = grid[80, :81] = 1
    model = Model(grid, moves=8)
    return model, model.maze.live_flow((899, 899))


@needs_timers
def test_the_read_after_ctrl_c_is_right():
    model, live = room_with_a_door()

    def tick():
        model.grid[80, 0] = wall = not model.grid[80, 0]
        model.maze.set((80, 0), wall=wall)
        live.next_step((0, 0))

    def ticks():
        for _ in range(10):
            tick()

    tick()
    assert interrupt(ticks)
    model.set([(80, 0)], wall=False)
    assert_as_new(live, model, [(899, 899)])


@needs_timers
def test_ctrl_c_at_any_moment_leaves_the_maze_free():
    maze = fastmaze.MutableMaze(np.zeros((40, 40)))
    live, fuse = maze.live_flow((0, 0)), []
    crowd = fastmaze.Crowd(maze, [(9, 9)], (0, 0))
    crowd.follow(0, live)
    reads = [lambda: live.next_step((5, 5)), lambda: live.reached, maze.snapshot, crowd.step]

    def handler(number, frame):
        if fuse and fuse.pop():
            raise KeyboardInterrupt

    with ticking(handler):
        for read in reads * 15:
            with pytest.raises(KeyboardInterrupt):
                fuse.append(True)
                for wall in itertools.cycle([True, False]):
                    maze.set((0, 1), wall=wall)
                    read()
    maze.set((0, 1), wall=False)
    assert live.next_step((0, 2)) == (0, 1)


@needs_timers
@pytest.mark.slow
def test_a_signal_handler_cannot_disturb_a_repair():
    model, live = room_with_a_door()
    refused = set()

    def handler(number, frame):
        for name, call in {
            "read": lambda: live.next_step((0, 0)),
            "set": lambda: model.maze.set((80, 1), wall=True),
            "retarget": lambda: live.retarget((899, 899)),
        }.items():
            try:
                call()
            except fastmaze.MazeError as error:
                refused.add((name, "middle of another call" in str(error)))

    live.next_step((0, 0))
    with ticking(handler):
        for tick in range(5000):
            model.set([(80, 0)], wall=tick % 2)
            live.next_step((0, 0))
            if len(refused) == 3:
                break
    assert refused == {("read", True), ("set", True), ("retarget", True)}
    assert_as_new(live, model, [(899, 899)])
