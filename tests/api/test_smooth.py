import itertools

import numpy as np
import pytest

from fastmaze import CellError, Maze, MazeError, line_of_sight, offsets, smooth, solve, solve_array
from tests.support import grids
from tests.support.cases import KNIGHT, pick
from tests.support.reference_segments import reference_sight, reference_smooth


@pytest.mark.parametrize("rules", [{}, {"moves": 8, "corners": "ignore"}, {"moves": KNIGHT}])
def test_agrees_with_the_reference(rules):
    rng = np.random.default_rng(0)
    for _ in range(150):
        grid = grids.random_grid(20, 24, rng.choice([0.03, 0.1, 0.25]), rng)
        path = solve(grid, *grids.open_cells(grid * 0, 2, rng), open_ends=True, **rules)
        assert smooth(grid, path) == (path and reference_smooth(grid, path))


@pytest.mark.parametrize("rules", [{}, {"moves": 8, "corners": "ignore"}, {"moves": 16}])
def test_costs_and_blocked_cells_agree_with_the_reference(rules):
    rng, shape = np.random.default_rng(0), (20, 24)
    for _ in range(60):
        grid, blocked = rng.random((2, *shape)) < pick(rng, 0, 0.02, 0.08)
        cost = pick(
            rng,
            rng.integers(0, 4, shape, np.uint8),
            rng.uniform(1, 3, shape).astype(np.float32),
            np.where(grid, np.nan, 0.1),
            rng.choice([1, 1.5, np.inf], shape, p=[0.7, 0.2, 0.1]),
        )
        ends = grids.open_cells(grid | blocked | np.isinf(cost), 2, rng)
        path = solve(grid, *ends, cost=cost, blocked=blocked, **rules)
        expected = path and reference_smooth(grid | blocked, path, cost)
        assert smooth(grid, path, cost=cost, blocked=blocked) == expected


@pytest.mark.parametrize("walls", [0, 0.0001, 0.002])
@pytest.mark.parametrize("moves", [4, 8])
def test_long_paths_agree_with_the_reference(walls, moves):
    rng, grid = np.random.default_rng(0), grids.random_grid(500, 600, walls)
    stops = grids.open_cells(grid, 5, rng)  # so that the path also bends, and doubles back
    path = stops[:1]
    for stop in stops[1:]:
        path += solve(grid, path[-1], stop, moves=moves)[1:]
    assert smooth(grid, path) == reference_smooth(grid, path)


def test_a_long_path_over_patches_of_cost():
    grid, cost = grids.open_grid(300, 400), np.full((300, 400), 0.3)
    cost[100:160, 150:230], cost[220:, :90] = 2, 0.1
    path = solve(grid, (0, 0), (299, 399), moves=8, cost=cost)
    assert smooth(grid, path, cost=cost) == reference_smooth(grid, path, cost)


def wander(rng, shape):
    """Long legs at any slope, as staircases, in king's moves or in leaps, with some pauses."""
    path = [tuple(rng.integers(shape).tolist())]
    for stop in rng.integers(shape, size=(3, 2)):
        if rng.random() < 0.4:
            axis = rng.integers(2)
            stop[axis] = path[-1][axis]
        steps = abs(stop - path[-1]).max() * pick(rng, 0.3, 1, 1, 1.5)
        leg = np.rint(np.linspace(path[-1], stop, int(steps) + 2)).astype(int)
        path += map(tuple, leg.tolist())
    return path


@pytest.mark.parametrize("has_costs", [False, True])
@pytest.mark.many_cases
def test_one_cell_stops_a_fan_of_long_segments(has_costs):
    rng, shape = np.random.default_rng(0), (110, 130)
    for _ in range(25 if has_costs else 100):
        path, grid = wander(rng, shape), rng.random(shape) < pick(rng, 0.0001, 0.0005)
        cost = rng.choice([0.3, pick(rng, 0, 0.4, 30)], shape, p=[0.999, 0.001])
        cost = cost if has_costs else None
        assert smooth(grid, path, cost=cost) == reference_smooth(grid, path, cost)


@pytest.mark.parametrize("turns", range(4))
def test_walls_beside_a_long_staircase(turns):
    path = [(step // 2, (step + 1) // 2) for step in range(239)]
    for _ in range(turns):
        path = [(119 - col, row) for row, col in path]
    for gap, row in itertools.product([-3, -2, -1, 2, 3], range(60, 116, 5)):
        grid = np.zeros((120, 120), bool)
        grid[row, row + gap] = True
        grid = np.rot90(grid, turns)
        assert smooth(grid, path) == reference_smooth(grid, path)


def beside_a_slanted_wall(rng):
    """A mask of one side of a line, and a path that keeps close to it; turned any way."""
    rows, cols = np.indices((70, 70))
    slope = pick(rng, 1, 1, 0.5, rng.uniform(0.2, 1))
    closed = rows < slope * cols - pick(rng, 0, 1, 2, rng.uniform(0, 3))
    path = solve_array(closed, (pick(rng, 0, 1, 3), 0), (int(69 * slope) + (slope < 1), 69))
    if rng.random() < 0.5:
        closed, path = closed.T, path[:, ::-1]
    for _ in range(rng.integers(4)):
        closed, path = np.rot90(closed), np.column_stack([69 - path[:, 1], path[:, 0]])
    return closed, list(map(tuple, path[:: pick(rng, 1, -1)].tolist()))


@pytest.mark.parametrize("kind", ["walls", "cost", "exits"])
def test_a_path_that_keeps_close_to_a_slanted_wall(kind):
    rng = np.random.default_rng(0)
    for _ in range(8):
        closed, path = beside_a_slanted_wall(rng)
        entered = [np.roll(closed, -move, (0, 1)) for move in offsets()]
        grid, rules = {
            "walls": (closed, {}),
            "cost": (closed * 0, {"cost": np.where(closed, 50, 1)}),
            "exits": (closed * 0, {"exits": ~np.stack(entered, axis=-1)}),
        }[kind]
        assert smooth(grid, path, **rules) == reference_smooth(grid, path, **rules)


def test_any_layout_of_the_grid_gives_the_same_waypoints():
    rng = np.random.default_rng(0)
    for _ in range(20):
        path, grid = wander(rng, (90, 100)), rng.random((90, 100)) < 0.003
        expected = reference_smooth(grid, path)
        upside_down, wider = grid[::-1].copy(), np.pad(grid, 5, constant_values=True)
        for same in upside_down[::-1], wider[5:-5, 5:-5], np.asfortranarray(grid), grid * 0.5:
            assert smooth(same, path) == expected
        empty = np.zeros_like(grid)
        assert smooth(empty, path, blocked=grid) == expected
        assert not empty.any()


def test_a_very_long_path_over_open_ground():
    grid, ends = grids.open_grid(3, 200_000), [(0, 0), (2, 199_999)]
    assert smooth(grid, solve_array(grid, *ends)) == ends


@pytest.mark.parametrize("value", [0, 0.1, 0.3, 7])
def test_rounding_does_not_break_a_straight_line(value):
    cost = np.full((200, 200), value)
    for path in [(0, i) for i in range(200)], [(i, i) for i in range(200)]:
        assert smooth(np.zeros((200, 200)), path, cost=cost) == [path[0], path[-1]]


def test_a_corner_blocks_the_view():
    path, grid = [(0, 0), (1, 0), (1, 1)], np.zeros((2, 2))
    assert smooth(grid, path) == [(0, 0), (1, 1)]
    assert smooth([[0, 1], [0, 0]], path) == path
    assert smooth(grid, path, blocked=(0, 1)) == path
    assert smooth(grid, path, cost=[[1, np.inf], [1, 1]]) == path


def test_waypoints_keep_out_of_a_swamp():
    grid, path = np.zeros((2, 3)), [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
    assert smooth(grid, path) == [(0, 0), (0, 2)]
    assert smooth(grid, path, cost=[[1, 9, 1], [1, 1, 1]]) == [(0, 0), (1, 1), (0, 2)]


def test_short_and_bad_paths():
    assert [smooth([[0]], path) for path in (None, [], [(0, 0)])] == [None, [], [(0, 0)]]
    with pytest.raises(CellError, match=r"path\[1\]"):
        smooth([[0]], [(0, 0), (0, 1)])


@pytest.mark.parametrize(
    "options", [{"cost": [[1]]}, {"cost": [[1, -1]]}, {"cost": [[1, np.nan]]}, {"blocked": (0, 2)}]
)
def test_bad_options_are_named(options):
    with pytest.raises(MazeError, match=next(iter(options))):
        smooth([[0, 0]], [(0, 0), (0, 1)], **options)


def random_rules(rng, shape):
    moves = pick(rng, 4, 8, [(-1, 0), (1, 1), (0, -1), (0, 1), (1, 0)])
    ends = [tuple(cell) for cell in rng.integers(shape, size=(40, 2)).tolist()]
    rules = {
        "exits": rng.random((*shape, len(offsets(moves)))) > pick(rng, 0.01, 0.1),
        "cost": rng.choice([1, 1.3, 2, np.inf], shape, p=[0.7, 0.2, 0.08, 0.02]),
        "spacing": (3, 0.5),
        "links": [*itertools.pairwise(ends), ((0, 1), (0, 2))],
        "wrap": True,
    }
    return {"moves": moves} | {name: rule for name, rule in rules.items() if rng.random() < 0.5}


def test_every_mix_of_rules_agrees_with_the_reference():
    rng, shape = np.random.default_rng(0), (14, 17)
    for _ in range(150):
        grid, blocked = rng.random((2, *shape)) < 0.03
        rules = random_rules(rng, shape)
        maze, closed = Maze(grid, **rules), grid | blocked | np.isinf(rules.get("cost", 0))
        path = maze.solve(*grids.open_cells(closed, 2, rng), blocked=blocked)
        expected = path and reference_smooth(closed, path, **rules)
        assert smooth(grid, path, blocked=blocked, **rules) == expected
        assert maze.smooth(path, blocked=blocked) == expected


@pytest.mark.parametrize("open_ends", [False, True])
def test_lines_of_sight_agree_with_the_reference(open_ends):
    rng, shape = np.random.default_rng(0), (40, 50)
    for _ in range(40):
        grid, blocked = rng.random((2, *shape)) < 0.03
        rules, count = random_rules(rng, shape), pick(rng, 2, 30)  # a box for each, or for all
        starts = rng.integers(shape, size=(count, 2))
        ends = (starts + rng.integers(-6, 7, (count, 2))).clip(0, np.subtract(shape, 1))
        closed, exits = grid | blocked | np.isinf(rules.get("cost", 0)), rules.get("exits")
        pairs = starts.tolist(), ends.tolist()
        expected = reference_sight(closed, *pairs, open_ends, exits, rules["moves"])
        options = {"blocked": blocked, "open_ends": open_ends}
        assert line_of_sight(grid * 0.5, starts, ends, **options, **rules).tolist() == expected
        assert Maze(grid, **rules).line_of_sight(starts, ends, **options).tolist() == expected


def test_a_thin_wall_is_not_cut():
    grid, exits = np.zeros((2, 2)), np.ones((2, 2, 4), bool)
    exits[0, 0, 0] = False
    path = solve(grid, (0, 0), (0, 1), exits=exits)
    assert smooth(grid, path, exits=exits) == path == [(0, 0), (1, 0), (1, 1), (0, 1)]
    seen = line_of_sight(grid, [(0, 0), (0, 1)], [(0, 1), (0, 0)], exits=exits)
    assert seen.tolist() == [False, True]


def test_one_closed_side_stops_a_fan_of_long_segments():
    rng, shape = np.random.default_rng(0), (70, 90)
    for _ in range(6):
        path, exits = wander(rng, shape), rng.random((*shape, 4)) > 0.0005
        grid = np.zeros(shape)
        assert smooth(grid, path, exits=exits) == reference_smooth(grid, path, exits=exits)


def test_a_single_cell_is_repeated_and_none_gives_no_answers():
    assert line_of_sight([[0, 0, 1]], [(0, 0), (0, 2)], (0, 1)).tolist() == [True, False]
    assert line_of_sight([[1]], (0, 0), (0, 0), open_ends=True).tolist() == [True]
    nothing = line_of_sight([[0]], (0, 0), [])
    assert (nothing.shape, nothing.dtype) == ((0,), bool)
    with pytest.raises(MazeError, match="starts has 2 cells and ends has 3"):
        line_of_sight([[0]], [(0, 0)] * 2, [(0, 0)] * 3)
    with pytest.raises(CellError, match=r"ends\[1\]"):
        line_of_sight([[0]], (0, 0), [(0, 0), (0, 1)])


@pytest.mark.parametrize(
    ("grid", "rules", "words"),
    [
        ([[0, 0]], {"move_cost": [1, 2, 1, 1]}, "move_cost"),
        ([[0, 0]], {"moves": [(0, 1), (1, 0)], "exits": True}, r"exits.*lacks \(0, -1\)"),
        ([[[0, 0]]], {}, "2-D"),
    ],
)
def test_rules_that_a_segment_cannot_honour_are_refused(grid, rules, words):
    with pytest.raises(MazeError, match=words):
        smooth(grid, None, **rules)
    with pytest.raises(MazeError, match=words):
        Maze(grid, **rules).line_of_sight((0, 0), (0, 1))
