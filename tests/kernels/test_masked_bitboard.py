"""The bitboard with a mask for each move keeps the tie rule under every rule that it takes."""

import numpy as np
import pytest

import fastmaze
from tests.support.cases import HEX, pick, random_exits, random_grid
from tests.support.grids import corridor_into_hall, open_cells
from tests.support.kernels import running, traced
from tests.support.reference import World
from tests.support.reference_moves import EIGHT, FOUR, is_diagonal, offsets_of

pytestmark = [pytest.mark.many_cases, pytest.mark.usefixtures("processor")]


def draw_rules(rng, shape):
    some = [EIGHT[i] for i in rng.permutation(8)[: pick(rng, 5, 7, 8)]]
    moves = pick(rng, 4, 8, HEX, [FOUR[i] for i in rng.permutation(4)], some, some)
    rules = {"moves": moves, "wrap": tuple((rng.random(2) < 0.35).tolist())}
    if moves == 8:
        rules["diagonal_cost"] = 1
    if any(map(is_diagonal, offsets_of(2, moves))):
        rules["corners"] = pick(rng, "avoid", "cut", "ignore")
    if rng.random() < 0.5 or (len(offsets_of(2, moves)) == 4 and not any(rules["wrap"])):
        rules["exits"] = random_exits(rng, shape, offsets_of(2, moves))
    return rules


def checks_moves(rules):
    """Only then does a flow reach the kernel."""
    return "exits" in rules or rules.get("corners") in ("avoid", "cut")


def draw_map(rng, sides):
    shape = pick(rng, *sides), pick(rng, *sides)
    grid = random_grid(rng, shape, pick(rng, 0, 0.05, 0.15, 0.25))
    grid = pick(rng, grid, grid, np.asfortranarray(grid), grid.astype(float))
    return grid, draw_rules(rng, shape)


def test_routes_and_flows_agree_with_the_reference():
    rng, served = np.random.default_rng(0), 0
    for _ in range(30):
        grid, rules = draw_map(rng, [20, 27, 28, 29, 30, 43])  # round a multiple of a tile
        start, goal, *blocked = open_cells(grid, 5, rng)
        rules["blocked"] = [cell for cell in blocked if cell not in (start, goal)]
        world = World(grid, **rules)
        path, ran = traced(fastmaze.solve, grid, start, goal, **rules)
        assert path == world.search([start], [goal]).path_to(goal)
        field, also_ran = traced(fastmaze.flow, grid, goal, **rules)
        expected = world.distances_to([goal])
        assert {cell: field.distance[cell] for cell in expected} == expected
        assert field.reached.sum() == len(expected) and field.path_from(start) == path
        served += ran == {"masked_bitboard"} and (also_ran == ran) == checks_moves(rules)
    assert served > 20


def test_routes_in_windows_agree_with_bfs():
    rng, served = np.random.default_rng(1), 0
    for _ in range(40):
        grid, rules = draw_map(rng, [9, 150, 211, 300])
        maze, cells = fastmaze.Maze(grid, **rules), np.array(open_cells(grid, 6, rng))
        for start in cells:
            goal = tuple((start + rng.integers(-1, 2, 2) * pick(rng, 5, 30, 140)) % grid.shape)
            if grid[goal]:
                continue
            expected = maze.solve(start, goal, method="bfs")
            path, ran = traced(fastmaze.solve, grid, start, goal, **rules)
            assert path == expected
            steps = path and len(path) - 1
            assert maze.distance(start, goal) == steps
            if steps:
                assert maze.solve(start, goal, max_distance=steps) == path
                assert maze.distance(start, goal, max_distance=steps) == steps
                assert maze.distance(start, goal, max_distance=steps - 1) is None
            served += ran == {"masked_bitboard"}
    assert served > 120


def test_every_next_step_of_a_flow_is_the_first_that_gets_closer():
    rng = np.random.default_rng(2)
    maps = [draw_map(rng, [57, 100, 113]) for _ in range(35)]
    for grid, rules in (drawn for drawn in maps if checks_moves(drawn[1])):
        goals, cells = open_cells(grid, 3, rng), np.ones(grid.shape, bool)
        rules["max_distance"] = pick(rng, None, 15)
        # A link that leads nowhere leaves the flow to plain BFS.
        expected, ran = traced(fastmaze.flow, grid, goals, links=[(goals[0], goals[0])], **rules)
        assert ran == {"bfs"}
        with running("masked_bitboard"):
            field = fastmaze.flow(grid, goals, **rules)
        assert np.array_equal(field.distance, expected.distance)
        assert np.array_equal(field.next_steps(cells), expected.next_steps(cells))


@pytest.mark.parametrize(("length", "successors"), [(32_000, []), (33_000, ["bfs"])])
def test_a_flow_that_returns_to_a_tile_after_many_levels(length, successors):
    """A tile counts its levels in 16 bits."""
    grid = np.zeros((42, length), np.uint8)
    grid[20, :-20] = 1
    with running("masked_bitboard", *successors):
        field = fastmaze.flow(grid, (19, 0), exits=np.ones(4, bool))
    assert field.distance[21, 0] == 2 * (length - 20) + 2
    assert np.array_equal(field.distance, fastmaze.flow(grid, (19, 0)).distance)


@pytest.mark.parametrize("corners", ["avoid", "cut", "ignore"])
def test_jump_points_give_the_kings_distance(corners):
    rng, rules = np.random.default_rng(3), {"moves": 8, "diagonal_cost": 1, "corners": corners}
    for walls in 0.002, 0.05, 0.2, 0.35:
        grid = random_grid(rng, (130, 170), walls)
        start, *goals = open_cells(grid, 60, rng)
        expected = fastmaze.explore(grid, start, **rules).distance
        with running("jps"):
            found = [fastmaze.distance(grid, start, goal, **rules) for goal in goals]
        assert found == [expected[goal] if expected[goal] >= 0 else None for goal in goals]


@pytest.mark.parametrize(
    ("rules", "successor"),
    [
        ({"moves": 8, "diagonal_cost": 1}, "bidirectional_bfs"),
        ({"moves": HEX}, "bidirectional_bfs"),
        ({"exits": np.ones(4, bool)}, "bfs"),
    ],
)
def test_it_leaves_a_hall_when_the_start_is_far_down_a_corridor(rules, successor):
    grid, ends = corridor_into_hall(1000, 8), [(0, 5), (20, 5)]
    with running("masked_bitboard", successor):
        path = fastmaze.solve(grid, *ends, **rules)
    assert path == fastmaze.solve(grid, *ends, method="bfs", **rules)
