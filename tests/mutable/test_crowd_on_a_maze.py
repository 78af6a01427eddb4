"""A `Crowd` on a `MutableMaze`, and agents that follow a `LiveFlow`."""

import copy
import itertools
import pickle
import re
import subprocess
import sys
import threading

import numpy as np
import pytest

import fastmaze
from fastmaze import Crowd, MazeError, MutableMaze
from tests.support import ROOT
from tests.support.cases import pick, random_cell
from tests.support.checks import repickled
from tests.support.crowds import (
    KNIGHT,
    Watched,
    assert_no_collision,
    cells_of,
    random_world,
    some,
    steps_until_all_arrive,
)
from tests.support.edits import Model

pytestmark = pytest.mark.many_cases


def as_fixed_crowd(crowd, model):
    """The same agents on a plain grid. The walls that they or their goals are on become closed."""
    state, grid = crowd.__getstate__(), model.grid.copy()
    state.pop("maze")
    used = [cell for cell in cells_of(np.vstack([crowd.positions, crowd.goals])) if grid[cell]]
    for cell in used:
        grid[cell] = 0
    plain = Crowd(grid, [], [], **model.rules)
    plain.block(used)
    agents = {name: state[name] for name in ("positions", "goals", "order", "newcomers", "random")}
    return Crowd._restore(plain.__getstate__() | agents)


@pytest.mark.parametrize("moves", [4, 8, KNIGHT], ids=["four", "eight", "knight"])
def test_it_steps_as_a_new_crowd_on_the_present_map_would(moves):
    rng, moved = np.random.default_rng(3), 0
    worlds = (random_world(rng, 50, moves) for _ in range(999))
    for grid, rules in itertools.islice((world for world in worlds if world[0].size > 99), 8):
        model = Model(grid, **{name: rule for name, rule in rules.items() if rule is not None})
        floor = cells_of(np.argwhere(grid == 0))
        starts = some(rng, floor, len(floor) // 9 + 1, replace=False)
        crowd = Crowd(model.maze, starts, some(rng, floor, len(starts)))
        for tick in range(15):
            for _ in range(400 if tick == 12 else pick(rng, 0, 1, 3)):  # 400 overflow the log
                model.edit(rng, tuple(crowd.positions[0]))
            if rng.random() < 0.15:
                crowd, model.maze = pick(rng, repickled, copy.deepcopy)((crowd, model.maze))
            before, expected = crowd.positions, as_fixed_crowd(crowd, model).step()
            assert np.array_equal(crowd.step(), expected)
            moved += (before != expected).any()
    assert moved > 60


@pytest.mark.parametrize("moves", [4, 8])
def test_followers_of_live_flows_keep_the_rules_and_a_copy_keeps_step(moves):
    rng = np.random.default_rng(4)
    for _ in range(10):
        grid, rules = random_world(rng, 20, moves)
        model = Model(grid, **{name: rule for name, rule in rules.items() if rule is not None})
        floor = cells_of(np.argwhere(grid == 0))
        starts = some(rng, floor, len(floor) // 5 + 1, replace=False)
        crowd, live = Crowd(model.maze, starts, starts), model.maze.live_flow(some(rng, floor, 2))
        crowd.follow(range(len(starts)), live)
        for _ in range(12):
            model.edit(rng, tuple(crowd.positions[0]))
            twin, before = repickled(crowd), cells_of(crowd.positions)
            after = cells_of(crowd.step())
            assert after == cells_of(twin.step())
            assert_no_collision(before, after)
            judge = Watched(model.grid, **rules | {"exits": model.rules.get("exits")})
            made = set(zip(before, after, strict=True))
            for here, there in made - set(zip(before, before, strict=True)):
                assert not model.grid[there]
                judge.check_move(here, there, made)
            ends = [(live.path_from(cell) or [None])[-1] for cell in after]
            assert crowd.arrived.tolist() == [a == b for a, b in zip(after, ends, strict=True)]
            assert cells_of(crowd.goals) == [b or a for a, b in zip(after, ends, strict=True)]


@pytest.mark.parametrize("follows", [False, True])
def test_an_agent_takes_a_new_tunnel_and_leaves_a_new_wall(follows):
    maze = MutableMaze([[0, 0, 1, 0]])
    crowd = Crowd(maze, (0, 0), (0, 3))
    if follows:
        crowd.follow(0, maze.live_flow((0, 3)))
    assert cells_of(crowd.step()) == [(0, 0)]
    maze.set([(0, 0), (0, 2)], wall=[True, False])
    assert steps_until_all_arrive(crowd, 9) == 3
    with pytest.raises(fastmaze.CellError, match="on a wall"):
        crowd.retarget(0, (0, 0))
    maze.set((0, 0), wall=False)
    crowd.add((0, 0), (0, 1))
    assert steps_until_all_arrive(crowd, 9) == 1


def test_a_crowd_on_a_fixed_grid_sees_new_goals_and_costs_at_once():
    maze = MutableMaze([[0] * 5], cost=[[1] * 5])
    crowd, live = Crowd([[0] * 5], (0, 1), (0, 1)), maze.live_flow([(0, 0), (0, 4)])
    crowd.follow(0, live)
    assert crowd.goals.tolist() == [[0, 0]]
    maze.set((0, 0), cost=9)
    assert crowd.goals.tolist() == [[0, 4]] and not crowd.arrived[0]
    live.retarget((0, 1))
    assert crowd.arrived[0]
    live.retarget((0, 2))
    assert cells_of(copy.copy(crowd).step()) == cells_of(crowd.step()) == [(0, 2)]


@pytest.mark.parametrize(
    "rules",
    [
        {"cost": np.ones((2, 2))},
        {"move_cost": 1},
        {"spacing": 2},
        {"links": [((0, 0), (1, 1))]},
        {"diagonal_cost": 1.5, "moves": 8},
        {"moves": 16},
    ],
    ids=lambda rules: next(iter(rules)),
)
def test_a_rule_that_a_crowd_cannot_honour(rules):
    with pytest.raises(MazeError, match=next(iter(rules))):
        Crowd(MutableMaze(np.zeros((2, 2)), **rules), (0, 0), (1, 1))


def test_other_refusals():
    grid = np.zeros((2, 2))
    maze = MutableMaze(grid, moves=8, diagonal_cost=1)
    crowd = Crowd(maze, (0, 0), (1, 1))
    before = pickle.dumps(crowd)
    for name, rule in {"moves": 8, "corners": "cut", "wrap": True, "exits": grid == 0}.items():
        with pytest.raises(MazeError, match=f"{name} does not apply with a MutableMaze"):
            Crowd(maze, (0, 0), (1, 1), **{name: rule})
    with pytest.raises(MazeError, match="2-D"):
        Crowd(MutableMaze([grid]), (0, 0), (1, 1))
    with pytest.raises(TypeError, match=r"crowd\.follow"):
        crowd.retarget(0, maze.live_flow((0, 0)))
    with pytest.raises(MazeError, match="flow is of a 1x2x2 grid"):
        crowd.follow(0, MutableMaze([grid]).live_flow((0, 0, 0)))
    with pytest.raises(MazeError, match="a maze with exits, and this crowd has none"):
        crowd.follow(0, MutableMaze(grid, moves=8, exits=True).live_flow((0, 0)))
    with pytest.raises(MazeError, match="would be stuck"):
        Crowd([[0, 1, 0]], [], []).follow([], MutableMaze([[0, 1, 0]], wrap=True).live_flow((0, 0)))
    assert pickle.dumps(crowd) == before
    assert cells_of(crowd.step()) == [(1, 1)]


def test_threads_edit_two_mazes_under_two_crowds():
    rng, grid = np.random.default_rng(0), np.zeros((70, 70))
    mazes = [MutableMaze(grid), MutableMaze(grid)]
    flows = [maze.live_flow([(0, 0), (69, 69)]) for maze in mazes]
    cells, done = [random_cell(rng, grid.shape) for _ in range(400)], []
    starts = np.argwhere(np.eye(70))

    def walk(maze, flow):
        crowd = Crowd(maze, starts, starts)
        crowd.follow(range(70), flow)
        ready.wait()
        for _ in range(60):
            assert_no_collision(cells_of(crowd.positions), cells_of(crowd.step()))
        done.append(crowd)

    def edit():
        ready.wait()
        for number, cell in enumerate(cells):
            mazes[number % 2].set(cell, wall=True)

    ready = threading.Barrier(3)
    threads = [threading.Thread(target=walk, args=(mazes[i], flows[1 - i])) for i in range(2)]
    threads.append(threading.Thread(target=edit))
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(done) == 2


@pytest.mark.slow
def test_the_colony_example(tmp_path):
    image = pytest.importorskip("PIL.Image")
    command = [sys.executable, ROOT / "examples" / "colony.py", tmp_path / "colony.gif"]
    output = subprocess.check_output(command, text=True)
    dug, built, ticks = map(int, re.search(r"dug (\d+).* built (\d+) in (\d+)", output).groups())
    assert built == 46 and dug >= 2 * built and ticks < 2000
    with image.open(tmp_path / "colony.gif") as animation:
        assert animation.n_frames > 100
