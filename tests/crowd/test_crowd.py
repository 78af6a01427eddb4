"""How a crowd moves: never a collision, and on until all have arrived."""

import copy
import hashlib
import itertools
import pickle

import numpy as np
import pytest

import fastmaze
from fastmaze import Crowd
from tests.support import grids
from tests.support.crowds import (
    EIGHT,
    KNIGHT,
    Watched,
    cells_of,
    offsets_of,
    random_flow,
    random_world,
    some,
    steps_until_all_arrive,
)

pytestmark = pytest.mark.many_cases

SIDING = [[0] * 7, [1, 1, 1, 1, 1, 0, 1]]
ONLY_RIGHT = [True, False, False, False]
HEX = (*EIGHT[:4], (1, -1), (-1, 1))
MOVE_SETS = [4, 4, HEX, 8, 8, KNIGHT, ((1, 1), (1, -1), (-1, 0), (0, 3)), ((0, -1), (1, 0))]


@pytest.mark.parametrize("seed", range(16))
def test_no_collision_whatever_happens(seed):
    rng = np.random.default_rng(seed)
    for _ in range(8):
        grid, rules = random_world(rng, 26, MOVE_SETS[seed % 8])
        world = Watched(grid, seed, **rules)
        count = min(int(len(world.floor) * rng.choice([0.1, 0.5, 0.9, 1])), 90)
        world.add(some(rng, world.floor, count, False), some(rng, world.floor, count))
        for event in rng.integers(12, size=40):
            agents = rng.integers(len(world.cells), size=3).tolist() if world.cells else []
            if event == 0:
                world.remove(agents)
            elif event == 1:
                starts = some(rng, world.free_cells(), min(3, len(world.free_cells())), False)
                world.add(starts, some(rng, world.floor, len(starts)))
            elif event < 4:
                world.retarget(agents, some(rng, world.floor, len(agents)))
            elif event < 6:
                world.block(some(rng, world.floor, rng.integers(4)))
            elif event < 8:
                world.renew_twin()
            elif event == 8:
                world.follow(agents, random_flow(rng, world))
            world.step(agents * (event % 2), rng.random(len(world.cells)) if event % 3 else None)


@pytest.mark.parametrize("shape", list(itertools.product([1, 2, 3], repeat=2)))
@pytest.mark.parametrize("wrap", list(itertools.product([False, True], repeat=2)))
@pytest.mark.parametrize("moves", [4, 8])
def test_tiny_grids_from_empty_to_full(shape, wrap, moves):
    rng = np.random.default_rng(0)
    for count in range(shape[0] * shape[1] + 1):
        world = Watched(np.zeros(shape), wrap=wrap, moves=moves)
        world.add(some(rng, world.floor, count, False), some(rng, world.floor, count))
        for _ in range(8):
            world.step()


@pytest.mark.parametrize("seed", range(8))
def test_a_lone_agent_takes_a_shortest_path(seed):
    rng = np.random.default_rng(seed)
    for _ in range(40):
        grid, rules = random_world(rng, 70, MOVE_SETS[seed])
        unit = {"diagonal_cost": 1} if rules["moves"] == 8 else {}
        floor = cells_of(np.argwhere(grid == 0))
        crowd = Crowd(grid, *some(rng, floor, 2), **rules)
        (goal,) = cells_of(crowd.goals)
        for _ in range(3):  # the same goal, so its table is kept or dropped as the doors change
            (cell,) = cells_of(crowd.positions)
            closed = set(some(rng, floor, 4)) - {goal}
            crowd.block(closed)
            for _ in range(8):
                way = fastmaze.flow(grid, goal, blocked=closed - {cell}, **rules, **unit).distance
                before, cell = cell, tuple(crowd.step()[0])
                assert way[cell] == way[before] - 1 if way[before] > 0 else cell == before
            starts = some(rng, sorted(set(floor) - closed), 1)
            crowd.add(*([starts, goal] if starts != [cell] else [[], []]))
            crowd.remove(range(len(crowd) - 1))


@pytest.mark.parametrize("seed", range(8))
def test_mended_tables_answer_as_new_ones_do(seed):
    rng = np.random.default_rng(seed)
    for _ in range(6):
        grid, moves = rng.random((45, 52)) < rng.choice([0, 0.15, 0.3]), MOVE_SETS[seed]
        exits = rng.random((45, 52, len(offsets_of(moves)))) < rng.choice([0.9, 1])
        floor, closed = np.argwhere(grid == 0), []
        starts, goals = rng.permutation(floor)[:40], rng.choice(floor[::9], 40)
        crowd = Crowd(grid, starts, goals, moves=moves, exits=exits, wrap=rng.random() < 0.3)
        for _ in range(25):
            closed = [*closed[rng.integers(6) :], *rng.choice(floor, rng.integers(6))]
            crowd.block(closed)
            assert np.array_equal(copy.copy(crowd).step(), crowd.step())


@pytest.mark.parametrize("seed", range(12))
def test_tables_know_every_move_that_leads_closer(seed):
    """With held agents on all its other sides, an agent makes a move only if it is one of them."""
    rng = np.random.default_rng(seed)
    choices, count = [(4, 4), (8, 8), (8, 6), (8, 5)][seed % 4]
    moves = tuple(some(rng, EIGHT[:choices], count, False))
    grid = rng.random(rng.integers(25, 45, 2)) < 0.07 * (seed % 3)
    exits = rng.random((*grid.shape, count)) < 0.95
    rules = {"moves": moves, "exits": exits, "wrap": (seed >= 8, seed >= 10)}
    world = Watched(grid, **rules)
    crowd, ends = world.crowd, some(rng, world.floor, 40)
    for start, goal in zip(ends[::2], ends[1::2], strict=True):
        way = fastmaze.flow(grid, goal, **rules).distance
        nearby = {world.shifted(start, offset) for offset in moves} & set(world.floor)
        for cell in nearby:
            crowd.add([start, *nearby - {cell}], goal)
            made = tuple(crowd.step(hold=range(1, len(crowd)))[0]) == cell
            crowd.remove(range(len(crowd)))
            ways = [k for k, offset in enumerate(moves) if world.shifted(start, offset) == cell]
            assert made == (0 <= way[cell] < way[start] and exits[start][ways].any())


def test_the_farthest_agent_starts_first():
    grid = [[1, 0, 1, 1], [0, 0, 0, 0], [1, 0, 1, 1]]
    starts, goals = [(0, 1), (1, 0)], [(2, 1), (1, 3)]
    for moves in 4, 8:
        assert cells_of(Crowd(grid, starts, goals, moves=moves).step()) == [(0, 1), (1, 1)]
        assert cells_of(Crowd(grid, starts[::-1], goals[::-1]).step()) == [(1, 1), (0, 1)]


@pytest.mark.parametrize("moves", [4, 8])
def test_newcomers_are_ranked_by_their_true_distances(moves):
    grid, rng = grids.random_grid(40, 40, 0.25), np.random.default_rng(0)
    floor = np.argwhere(grid == 0)
    starts, goals = rng.permutation(floor)[:200], rng.choice(floor[::11], 200)
    crowd = Crowd(grid, starts, goals, moves=moves)
    crowd.step(hold=range(200))
    rules = {"moves": 8, "diagonal_cost": 1} if moves == 8 else {}
    distances = fastmaze.Maze(grid, **rules).distance_many(starts, goals)
    assert np.array_equal(crowd._agents.order, np.argsort(-distances, kind="stable"))


@pytest.mark.parametrize("seed", range(12))
def test_corners_mean_the_same_with_exits_closed_cells_and_your_own_moves(seed):
    rng, made = np.random.default_rng(seed), []
    moves = [8, EIGHT[::-1], HEX, ((1, 1), (-1, 1), (0, -1), (0, 2))][seed % 4]
    while len(made) < 400:
        grid, rules = random_world(rng, 6, moves)
        world = Watched(grid, **rules)
        for cell in some(rng, world.floor, 4):
            landings = [world.shifted(cell, offset) for offset in world.offsets]
            world.closed = set(some(rng, world.floor, 2))
            for goal in set(landings) & set(world.floor) - {cell}:
                world.crowd.add(cell, goal)
                world.crowd.block(world.closed)
                made.append(tuple(world.crowd.step()[0]) == goal)
                ways = [move for move, landing in enumerate(landings) if landing == goal]
                is_allowed = any(world.allows(cell, move) for move in ways)
                assert made[-1] == (is_allowed and goal not in world.closed)
                world.crowd.remove(0)
                world.crowd.block(None)
                if rng.random() < 0.5:
                    world.crowd.step()  # or the cells stay closed on its map
    assert 40 < sum(made) < len(made) - 40


@pytest.mark.parametrize("corners", ["avoid", "cut"])
def test_no_diagonal_crosses_a_thin_wall(corners):
    exits = np.array([False, True, False, True, True, True, True, True])
    crowd = Crowd(np.zeros((2, 2)), (0, 0), (1, 1), moves=8, corners=corners, exits=exits)
    assert cells_of(crowd.step()) == [(0, 0)]


def test_eight_moves_go_straight_and_do_not_cross():
    crowd = Crowd(np.zeros((5, 9)), (2, 0), (2, 8), moves=8)
    assert [cells_of(crowd.step()) for _ in range(8)] == [[(2, col)] for col in range(1, 9)]
    crowd = Crowd(np.zeros((2, 2)), [(0, 0), (0, 1)], [(1, 1), (1, 0)], moves=8)
    assert steps_until_all_arrive(crowd, 2) == 2


def test_a_full_grid_turns_in_a_ring():
    ring = [(0, 0), (0, 1), (1, 1), (1, 0)]
    crowd = Crowd(np.zeros((2, 2)), ring, ring[1:] + ring[:1])
    assert steps_until_all_arrive(crowd, 1) == 1


@pytest.mark.parametrize("has_room", [True, False])
@pytest.mark.slow
def test_a_chain_of_a_million_pushes(has_room):
    count = 10**6
    cells = np.column_stack([np.zeros(count, int), np.arange(count)])
    grid = np.zeros((3, count + has_room), np.uint8)
    grid[1] = 1
    goals = np.tile([2, 0], (count, 1))  # to which there is no route
    goals[0] = 0, count - 1
    assert np.array_equal(Crowd(grid, cells, goals).step(), cells + np.array([0, has_room]))


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("starts", [[(0, 0), (0, 1)], [(0, 1), (0, 0)]])
def test_two_change_places_in_a_dead_end(starts, seed):
    assert steps_until_all_arrive(Crowd(SIDING, starts, starts[::-1], seed=seed), 40)


def test_two_agents_solve_every_task_in_a_corridor_with_a_siding():
    pairs = list(itertools.permutations(cells_of(np.argwhere(np.equal(SIDING, 0))), 2))
    for starts, goals in itertools.product(pairs, repeat=2):
        assert steps_until_all_arrive(Crowd(SIDING, starts, goals), 40) is not None, (starts, goals)


@pytest.mark.parametrize("seed", range(30))
def test_a_few_agents_find_their_places_in_a_maze(seed):
    grid, rng = grids.kruskal_maze(15, 15, seed), np.random.default_rng(seed)
    starts, goals = (rng.permutation(np.argwhere(grid == 0))[:3] for _ in range(2))
    assert steps_until_all_arrive(Crowd(grid, starts, goals), 500)


def test_a_dense_crowd_keeps_delivering():
    grid, rng = grids.random_grid(24, 24, 0.1), np.random.default_rng(0)
    floor = np.argwhere(fastmaze.flow(grid, np.argwhere(grid == 0)[250]).reached)
    crowd = Crowd(grid, rng.permutation(floor)[:300], rng.choice(floor, 300))
    for _ in range(3):
        deliveries = np.zeros(len(crowd), int)
        for _ in range(1000):
            crowd.step()
            deliveries += crowd.arrived
            crowd.retarget(crowd.arrived, rng.choice(floor, crowd.arrived.sum()))
        assert deliveries.min() >= 2


def test_an_agent_at_its_goal_makes_way_and_comes_back():
    crowd = Crowd([[0, 0, 0], [1, 0, 1]], [(0, 1), (0, 0)], [(0, 1), (0, 2)])
    assert cells_of(crowd.step()) == [(1, 1), (0, 1)]
    assert cells_of(crowd.step()) == cells_of(crowd.step()) == [(0, 1), (0, 2)]


def test_an_agent_with_no_route_only_makes_way():
    crowd = Crowd([[0, 0, 0, 1, 0], [1, 0, 1, 1, 1]], [(0, 1), (0, 0)], [(0, 4), (0, 0)])
    assert cells_of(crowd.step()) == [(0, 1), (0, 0)]
    crowd.retarget(1, (0, 2))
    assert cells_of([crowd.step() for _ in range(9)][-1]) == [(1, 1), (0, 2)]


def test_an_agent_with_no_route_is_drawn_out_of_a_dead_end():
    grid = [*SIDING, [1] * 7, [0] * 7]
    crowd = Crowd(grid, [(0, 0), (0, 1)], [(3, 0), (0, 0)])
    assert cells_of([crowd.step() for _ in range(20)][-1])[1] == (0, 0)


def test_nobody_is_pushed_where_there_is_no_way_back():
    arguments = [[0] * 4], [(0, 0), (0, 1)], [(0, 2), (0, 1)]
    assert cells_of(Crowd(*arguments, exits=ONLY_RIGHT).step()) == [(0, 0), (0, 1)]
    round_the_block = Crowd(*arguments, exits=ONLY_RIGHT, wrap=True)
    assert cells_of(round_the_block.step()) == [(0, 1), (0, 2)]


def test_doors():
    crowd = Crowd(np.zeros((2, 3)), (0, 0), (0, 2))
    crowd.block([(0, 1), (1, 1)])
    assert cells_of(crowd.step()) == [(0, 0)]
    crowd.block((0, 1))
    assert cells_of(crowd.step()) + cells_of(crowd.step()) == [(1, 0), (1, 1)]
    crowd.block([(1, 1), (0, 1)])  # on top of the agent, which may leave
    assert cells_of(crowd.step()) == [(1, 2)]
    crowd.block((0, 2))  # its goal
    assert cells_of(crowd.step()) == [(1, 2)]
    crowd.block(None)
    assert cells_of(crowd.step()) == [(0, 2)]


def busy_crowd(seed):
    grid = fastmaze.generate(21, 21, seed=1, loops=1)
    floor = np.argwhere(grid == 0)
    return Crowd(grid, floor[::5], floor[::-5], seed=seed)


def history(crowd):
    steps = np.array([crowd.step() for _ in range(100)], "<i4")
    return hashlib.sha256(steps.tobytes()).hexdigest()[:16]


def test_a_seed_gives_the_same_steps_on_every_machine():
    assert history(busy_crowd(0)) == history(busy_crowd(2**64)) == "d3559c4a2119826a"
    assert history(busy_crowd(1)) != history(busy_crowd(0))


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda crowd: pickle.loads(pickle.dumps(crowd))]
)
def test_a_copy_goes_on_as_the_original_would(clone):
    crowd = busy_crowd(3)
    history(crowd)
    crowd.block([(9, 9), (11, 11)])
    twin = clone(crowd)
    assert history(crowd) == history(twin)
