"""`follow` refuses a flow whose rules would lead agents astray, or leave them stuck."""

import pickle

import numpy as np
import pytest

import fastmaze
from fastmaze import Crowd, MazeError
from tests.support.crowds import EIGHT, Watched, cells_of, offsets_of, steps_until_all_arrive
from tests.support.stored import FOLDER

GRID = np.zeros((2, 2))
THIN_WALL = np.ones((2, 2, 4), bool)  # between (0, 0) and (0, 1)
THIN_WALL[0, 0, 0] = THIN_WALL[0, 1, 2] = False
CROSSES = r"forbids the move \(0, 1\) from \(0, 0\).* give the crowd exits"
STUCK = r"leads on from \(0, 0\) .* would be stuck"


@pytest.mark.parametrize("is_pickled", [False, True])
@pytest.mark.parametrize(
    ("grid", "goal", "flows", "crowds", "message"),
    [
        (GRID, (0, 1), {"exits": THIN_WALL}, {}, "exits that " + CROSSES),
        (GRID, (0, 1), {"exits": THIN_WALL}, {"moves": 8}, CROSSES),
        (GRID, (0, 1), {"exits": THIN_WALL}, {"exits": THIN_WALL[::-1]}, CROSSES),
        (GRID, (0, 1), {"move_cost": np.where(THIN_WALL, 1, np.inf)}, {}, "cost that " + CROSSES),
        (GRID, (0, 1), {}, {"exits": THIN_WALL}, STUCK),
        (np.eye(2)[::-1], (1, 1), {"moves": 8, "corners": "ignore"}, {}, STUCK),
        (np.eye(2)[::-1], (1, 1), {"moves": 8, "corners": "ignore"}, {"moves": 8}, STUCK),
        ([[0, 1, 0]], (0, 2), {"wrap": True}, {}, STUCK),
        ([[0, 1, 0]], (0, 2), {"moves": [(0, 2)]}, {}, STUCK),
    ],
)
def test_a_flow_that_does_not_fit(grid, goal, flows, crowds, message, is_pickled):
    crowd, flow = Crowd(grid, (0, 0), (0, 0), **crowds), fastmaze.flow(grid, goal, **flows)
    before = pickle.dumps(crowd)
    with pytest.raises(MazeError, match=message):
        crowd.follow(0, pickle.loads(pickle.dumps(flow)) if is_pickled else flow)
    assert pickle.dumps(crowd) == before


def random_rules(rng, thin_walls):
    moves = [4, 8, EIGHT[3::-1], EIGHT[::-1]][rng.integers(4)]
    order = [EIGHT.index(offset) for offset in offsets_of(moves)]
    return {
        "moves": moves,
        "corners": str(rng.choice(["avoid", "cut", "ignore"])) if len(order) == 8 else None,
        "wrap": (False, bool(rng.random() < 0.2)),
        "exits": thin_walls[..., order] if rng.random() < 0.5 else None,
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.many_cases
def test_it_is_refused_exactly_when_a_plain_model_finds_a_fault(seed):
    rng, verdicts = np.random.default_rng(seed), []
    for _ in range(60):
        grid, thin_walls = rng.random((5, 6)) < 0.15, rng.random((5, 6, 8)) < 0.97
        flows, crowds = (Watched(grid, **random_rules(rng, thin_walls)) for _ in range(2))
        goal = crowds.floor[0]
        flow = fastmaze.flow(grid, goal, cost=rng.integers(1, 4, grid.shape), **flows.rules)
        has_fault = False
        for cell in crowds.floor:
            made = [
                offset
                for move, offset in enumerate(crowds.offsets)
                if crowds.shifted(cell, offset) in crowds.floor and crowds.allows(cell, move)
            ]
            lowest = min((flow.distance[crowds.shifted(cell, by)] for by in made), default=np.inf)
            has_fault |= not all(flows.has_exit(cell, offset) for offset in made)
            has_fault |= cell != goal and flow.reached[cell] and lowest >= flow.distance[cell]
        crowd = crowds.crowd
        crowd.add(np.argwhere(flow.reached)[-1], goal)
        verdicts.append(has_fault)
        if has_fault:
            with pytest.raises(MazeError, match=r"forbids the move|would be stuck"):
                crowd.follow(0, flow)
        else:
            crowd.follow(0, flow)
            assert steps_until_all_arrive(crowd, 30) is not None
    assert 10 < sum(verdicts) < 50


def test_only_the_window_of_a_flow_counts():
    grid, exits = np.zeros((200, 300)), np.ones((200, 300, 4), bool)
    exits[150, 250, 1] = False
    crowd = Crowd(grid, (0, 0), (0, 0))
    crowd.follow(0, fastmaze.flow(grid, (3, 3), exits=exits, max_distance=9))
    with pytest.raises(MazeError, match=r"\(1, 0\) from \(150, 250\)"):
        crowd.follow(0, fastmaze.flow(grid, (152, 252), exits=exits, max_distance=9))
    with pytest.raises(MazeError, match=r"leads on from \(150, 250\)"):
        Crowd(grid, [], [], exits=exits).follow([], fastmaze.flow(grid, (152, 250), max_distance=9))


def test_a_flow_remembers_the_exits_as_they_were():
    exits = THIN_WALL.copy()
    flow = fastmaze.flow(GRID, (0, 1), exits=exits)
    exits[:] = True
    with pytest.raises(MazeError, match=CROSSES):
        Crowd(GRID, (0, 0), (0, 0), exits=exits).follow(0, flow)


def test_closed_cells_links_and_goals_on_walls_are_no_faults():
    grid = [[0, 0, 0, 1, 0, 0, 1]]
    crowd = Crowd(grid, (0, 0), (0, 0))
    crowd.block((0, 1))
    crowd.step()
    crowd.follow(0, fastmaze.flow(grid, (0, 6), moves=8, links=[((0, 2), (0, 4))], open_ends=True))
    assert cells_of(crowd.step()) == [(0, 0)]
    crowd.block(None)
    assert cells_of([crowd.step() for _ in range(3)][-1]) == [(0, 2)]


def test_a_flow_that_was_pickled_without_its_rules_is_followed():
    old = pickle.loads((FOLDER / "format-3.pickle").read_bytes())
    crowd = old["crowd with exits"]
    crowd.remove(0)
    crowd.follow(0, pickle.loads(pickle.dumps(old["flow with exits"])))
    assert steps_until_all_arrive(crowd, 9) == 6
