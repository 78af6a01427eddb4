"""Every accelerator against BFS or Dijkstra, on maps so large that a query searches a window.

The oracle is `explore` without a limit, which searches the whole grid and so needs no window.
"""

import functools
import itertools

import numpy as np
import pytest

from fastmaze import Maze, components, distance, explore, flow, nearest, solve
from tests.support import grids
from tests.support.cases import HEX, KNIGHT, pick, random_grid
from tests.support.checks import close_to
from tests.support.kernels import running, traced
from tests.support.landscapes import by_name, cell_near, seeded
from tests.support.reference import World
from tests.support.reference_moves import EIGHT, FOUR, NAMED, SIX

pytestmark = pytest.mark.many_cases

PLANE, SLAB, CUBE = (380, 400), (3, 260, 270), (76, 78, 80)
KING = {"moves": 8, "diagonal_cost": 1, "corners": "ignore"}


def slanting_walls(shape):
    """Diagonal walls through all layers, two cells thick so that no king slips through."""
    rng, grid = seeded(), np.zeros(shape, np.uint8)
    for _ in range(shape[-1] * shape[-2] // 2500):
        along = np.arange(rng.integers(10, 70))
        rows = rng.integers(shape[-2]) + along
        cols = rng.integers(shape[-1]) + along * pick(rng, -1, 1)
        grid[..., rows % shape[-2], cols % shape[-1]] = 1
        grid[..., rows % shape[-2], (cols + 1) % shape[-1]] = 1
    return grid


GROUNDS = {
    "open": lambda shape: np.zeros(shape, np.uint8),
    "slanting walls": slanting_walls,
    "random walls": lambda shape: random_grid(seeded(), shape, 0.25),
}


def shuffled(moves):
    return lambda rng: {"moves": [moves[index] for index in rng.permutation(len(moves))]}


# Each has the kernel that serves it, a shape, and a function that draws the rules.
UNIT_STEPS = {
    "four moves": ("bitboard", PLANE, lambda rng: {}),
    "king": ("masked_bitboard", PLANE, lambda rng: KING),
    "six moves": ("bitboard", CUBE, lambda rng: {}),
    "king, avoid": ("masked_bitboard", PLANE, lambda rng: KING | {"corners": "avoid"}),
    "king, cut": ("masked_bitboard", PLANE, lambda rng: KING | {"corners": "cut"}),
    "four, shuffled": ("masked_bitboard", PLANE, shuffled(FOUR)),
    "eight, shuffled": ("masked_bitboard", PLANE, shuffled(EIGHT)),
    "hex, shuffled": ("masked_bitboard", PLANE, shuffled(HEX)),
    "knight, shuffled": ("bidirectional_bfs", PLANE, shuffled(KNIGHT)),
    "six, shuffled": ("bidirectional_bfs", CUBE, shuffled(SIX)),
    "eighteen, shuffled": ("bidirectional_bfs", SLAB, shuffled(NAMED[18])),
}
WEIGHTED = {
    "jps": ("jps", PLANE, lambda rng: {"moves": 8, "corners": pick(rng, "avoid", "cut", "ignore")}),
    "dial": ("dial", PLANE, lambda rng: {"cost": rng.integers(1, 10, PLANE, np.uint8)}),
    "delta-stepping": (
        "delta_stepping",
        PLANE,
        lambda rng: shuffled(EIGHT)(rng) | {"cost": rng.uniform(1, 9, PLANE)},
    ),
    "delta-stepping, 3-D": ("delta_stepping", SLAB, lambda rng: {"cost": rng.uniform(1, 3, SLAB)}),
}


def draw_goal(rng, shape, start):
    """Half lie almost along an axis, where the shortest paths spread farthest from their ends."""
    if rng.random() < 0.5:
        return cell_near(rng, shape, np.array(start), pick(rng, 8, min(shape[-1] // 5, 60)))
    ahead = np.array(start)
    ahead[pick(rng, -1, -2)] += pick(rng, -1, 1) * rng.integers(shape[-1] // 8, shape[-1] // 3)
    return cell_near(rng, shape, ahead, 5)


def draw_trips(rng, grid, count):
    """A start, some `blocked` cells or none, the grid with those closed, and open goals."""
    start = cell_near(rng, grid.shape, np.array(grid.shape) // 2, grid.shape[-1] // 4)
    while grid[start]:
        start = cell_near(rng, grid.shape, np.array(start), 2)
    blocked = sorted({draw_goal(rng, grid.shape, start) for _ in range(pick(rng, 0, 60))} - {start})
    closed = grid.copy()
    for cell in blocked:
        closed[cell] = 1
    goals = [draw_goal(rng, grid.shape, start) for _ in range(count)]
    return start, blocked, closed, [goal for goal in goals if not closed[goal] and goal != start]


def test_a_path_that_ties_outside_the_window():
    grid, start, goal = grids.open_grid(1000, 1000), (400, 500), (470, 500)
    moves = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
    with running("masked_bitboard"):
        path = solve(grid, start, goal, moves=moves)
    assert path[31] == (431, 469)
    assert path == explore(grid, start, moves=moves).path_to(goal)


@pytest.mark.usefixtures("processor")
@pytest.mark.parametrize("corners", ["ignore", "cut", "avoid"])
def test_a_king_beside_one_slanting_wall(corners):
    """The wall leads a king who prefers straight moves to the edge of the window, or past it."""
    rules, start, goal = KING | {"corners": corners}, (100, 150), (180, 150)
    for length, turns in itertools.product(range(26, 44), range(4)):
        grid, along = grids.open_grid(340, 340), np.arange(length)
        grid[101 + along, 150 + along] = grid[102 + along, 150 + along] = 1
        grid[start], grid[goal] = 2, 3
        grid = np.rot90(grid, turns)
        ends = [tuple(np.argwhere(grid == mark)[0].tolist()) for mark in (2, 3)]
        with running("masked_bitboard"):
            path = solve(grid == 1, *ends, **rules)
        assert path == explore(grid == 1, ends[0], **rules).path_to(ends[1])


@by_name("ground", GROUNDS)
@by_name("setup", UNIT_STEPS)
def test_unit_steps_take_the_path_of_bfs(setup, ground):
    kernel, shape, draw_rules = setup
    rng, grid, ran = seeded(), ground(shape), set()
    for _ in range(6 if len(shape) == 2 else 2):
        rules = draw_rules(rng)
        start, blocked, closed, goals = draw_trips(rng, grid, 16)
        tree, options = explore(closed, start, **rules), rules | {"blocked": blocked}
        for goal in goals:
            expected = tree.path_to(goal)
            path, kernels = traced(solve, grid, start, goal, **options)
            ran |= kernels
            assert path == expected
            if expected:
                steps = len(expected) - 1
                assert solve(grid, start, goal, **options, max_distance=steps) == expected
                assert distance(grid, start, goal, **options, max_distance=steps - 1) is None
        visit = np.full(shape, grid.size)
        visit[tuple(tree.order.T)] = np.arange(len(tree.order))
        for several in zip(goals[::3], goals[1::3], goals[2::3], strict=False):
            first = min(several, key=visit.item)
            assert nearest(grid, start, several, **options) == tree.path_to(first)
    assert kernel in ran


@by_name("ground", GROUNDS)
@by_name("setup", WEIGHTED)
def test_other_routes_are_as_cheap_as_dijkstra(setup, ground):
    kernel, shape, draw_rules = setup
    rng, grid, ran = seeded(), ground(shape), set()
    for _ in range(2):
        rules = draw_rules(rng)
        start, blocked, closed, goals = draw_trips(rng, grid, 9)
        maze, world = Maze(grid, **rules), World(closed, **rules)
        least = explore(closed, start, **rules).distance
        goals = [goal for goal in goals if least[goal] < np.inf]
        for goal in goals:
            path, kernels = traced(maze.solve, start, goal, blocked=blocked)
            ran |= kernels
            plain = maze.solve(start, goal, blocked=blocked, method="dijkstra")
            assert (path[0], path[-1]) == (start, goal)
            assert [world.cost_of(path), world.cost_of(plain)] == close_to([least[goal]] * 2)
            within = functools.partial(maze.distance, start, goal, blocked=blocked)
            assert within(max_distance=least[goal]) == close_to(least[goal])
            assert within(max_distance=least[goal] * 0.999) is None
        for several in itertools.pairwise(goals):
            path = maze.nearest(start, several, blocked=blocked)
            assert path[-1] in several
            assert world.cost_of(path) == close_to(min(least[goal] for goal in several))
    assert kernel in ran


@by_name("setup", UNIT_STEPS | WEIGHTED)
@pytest.mark.parametrize("radius", [2, 20])
def test_a_sealed_end_has_no_route_until_a_door_opens(setup, radius):
    kernel, shape, draw_rules = setup
    rules, grid = draw_rules(seeded()), np.zeros(shape, np.uint8)
    inside = tuple(side // 2 for side in shape)
    outside = (*inside[:-1], inside[-1] - radius - 6)
    for reach, value in (radius + 2, 1), (radius, 0):  # two cells thick, for the knight
        grid[tuple(slice(max(at - reach, 0), at + reach + 1) for at in inside)] = value
    door = [(*inside[:-1], inside[-1] + radius + depth) for depth in (1, 2)]  # on the far side
    opened = grid.copy()
    opened[tuple(np.transpose(door))] = 0
    for start, goal in (inside, outside), (outside, inside):
        assert solve(grid, start, goal, **rules) is None
        assert solve(opened, start, goal, **rules, blocked=door) is None
        tree = explore(opened, start, **rules)
        with running(kernel):
            path = solve(opened, start, goal, **rules)
        if tree.distance.dtype.kind == "i":
            assert path and path == tree.path_to(goal)
        else:
            assert World(opened, **rules).cost_of(path) == close_to(tree.distance[goal])


@by_name("setup", UNIT_STEPS | WEIGHTED)
def test_an_end_that_is_sealed_only_within_a_window(setup):
    """It lies in a corridor whose one exit is at the far side of the map."""
    kernel, shape, draw_rules = setup
    rules = draw_rules(seeded())
    if len(shape) == 2 and "cost" not in rules:
        shape = 720, 720  # so that the search is long enough to try a flood fill
    grid = np.zeros(shape, np.uint8)
    grid[..., 4:6, :-8] = 1
    inside, outside = (1, 1, 7)[-len(shape) :], (1, 9, 7)[-len(shape) :]
    for start, goal in (inside, outside), (outside, inside):
        tree = explore(grid, start, **rules)
        with running(kernel):
            path = solve(grid, start, goal, **rules)
        if tree.distance.dtype.kind == "i":
            assert path and path == tree.path_to(goal)
        else:
            assert World(grid, **rules).cost_of(path) == close_to(tree.distance[goal])


@pytest.mark.usefixtures("processor")
@by_name("ground", GROUNDS)
@pytest.mark.parametrize(
    ("kernel", "count", "limit"),
    [
        ("bitboard", 1, None),
        ("branchless_bfs", 3, None),
        ("branchless_bfs", 1, 45),
        ("branchless_bfs", 3, 20),
    ],
)
def test_a_flow_has_the_distances_of_bfs(kernel, count, limit, ground):
    rng, grid = seeded(), ground(PLANE)
    for _ in range(4):
        _, blocked, closed, goals = draw_trips(rng, grid, 12)
        expected = explore(closed, goals[:count]).distance
        with running(kernel):
            found = flow(grid, goals[:count], blocked=blocked, max_distance=limit).distance
        assert np.array_equal(found, np.where(expected <= (limit or np.inf), expected, -1))


@by_name("ground", GROUNDS)
def test_a_bounded_field_of_delta_stepping_has_the_distances_of_dijkstra(ground):
    rng, grid = seeded(), ground(PLANE)
    for limit in 15, 60, 150:
        rules = shuffled(EIGHT)(rng) | {"cost": rng.uniform(1, 9, PLANE)}
        _, blocked, closed, goals = draw_trips(rng, grid, 12)
        corner = np.argwhere(closed == 0)[0]  # `until` selects Dijkstra, and this is past the limit
        with running("dijkstra"):
            expected = explore(closed, goals[:2], until=corner, **rules).distance
        with running("delta_stepping"):
            found = explore(grid, goals[:2], blocked=blocked, max_distance=limit, **rules).distance
        assert np.allclose(found, np.where(expected <= limit, expected, np.inf), rtol=1e-11, atol=0)


@by_name("ground", GROUNDS)
@pytest.mark.parametrize("rules", [{}, KING], ids=["four moves", "king"])
def test_union_find_labels_as_bfs_does(rules, ground):
    grid = ground(PLANE)
    blocked = random_grid(np.random.default_rng(1), PLANE, 0.4) == 1
    with running("bfs"):  # which `exits` selects, though these close nothing
        expected = components(grid | blocked, exits=np.ones((*PLANE, 1), bool), **rules)
    with running("union_find"):
        found = components(grid, blocked=blocked, **rules)
    assert np.array_equal(found.labels, expected.labels)
    assert np.array_equal(found.sizes, expected.sizes)
