"""A `MutableMaze` answers as a new `Maze` of the present map would."""

import copy
import pickle

import numpy as np
import pytest

import fastmaze
from fastmaze import MazeError, MutableMaze
from tests.support import checks
from tests.support.cases import Case, pick, random_cell, random_grid, random_query
from tests.support.edits import Model, random_model
from tests.support.kernels import kernels_run, running
from tests.support.reference import World

NAN, INF = float("nan"), float("inf")


def close_to(distance):
    return distance and checks.close_to(distance)


def check_history(seed):
    rng = np.random.default_rng(seed)
    model = random_model(rng, (1, 9))
    for _ in range(2):
        for _ in range(pick(rng, 1, 4, 20)):
            model.edit(rng)
        query = random_query(rng, model.grid.shape)
        allowed = World(model.grid, **model.rules, **query).open_cells()
        if rng.random() < 0.3 or not allowed:
            query["open_ends"], allowed = True, list(np.ndindex(model.grid.shape))
        ends = [pick(rng, *allowed) for _ in range(6)]
        maze = pick(rng, *[copy.copy, checks.repickled, MutableMaze.snapshot], *[None] * 6)
        case = Case(model.grid, model.rules, query, ends, random_cell(rng, model.grid.shape))
        case.maze = model.maze if maze is None else maze(model.maze)
        for check in checks.CHECKS:
            check(case)


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 500), marks=pytest.mark.slow)], ids=str
)
def test_every_search_after_random_edits(seeds):
    for seed in seeds:
        check_history(seed)


def test_routes_on_maps_large_enough_for_windows_and_accelerators():
    rng = np.random.default_rng(0)
    kernels = set()
    for _ in range(40):
        model = random_model(rng, (100, 200))
        for start in model.open_cells(rng, 3):
            for _ in range(6):
                model.edit(rng, start)
            near = np.add(start, rng.integers(-6, 7, len(start))) % model.grid.shape
            for goal in near, random_cell(rng, model.grid.shape):
                new = fastmaze.distance(model.grid, start, goal, open_ends=True, **model.rules)
                kernels_run()
                assert model.maze.distance(start, goal, open_ends=True) == close_to(new)
                kernels |= kernels_run()
    assert kernels >= {"bitboard", "astar_trial"}


def test_jump_point_search_sees_each_edit():
    rng = np.random.default_rng(0)
    model = Model(random_grid(rng, (70, 130), 0.2), moves=8)
    for _ in range(100):
        model.edit(rng)
        ends = model.open_cells(rng, 2)
        new = fastmaze.distance(model.grid, *ends, moves=8)
        assert model.maze.distance(*ends) == close_to(new)
    model.set([(0, 0), (69, 129)], wall=False)
    with running("jps"):
        model.maze.distance((0, 0), (69, 129))


@pytest.mark.parametrize("rule", ["cost", "move_cost"])
def test_a_road_cheaper_than_anything_before_is_found_outside_the_first_window(rule):
    shape = (300, 300) if rule == "cost" else (300, 300, 4)
    maze = MutableMaze(np.zeros((300, 300)), **{rule: np.full(shape, 9.0)})
    road = [(row, col) for row in range(100, 141) for col in (100, 110)]
    maze.set(road + [(140, col) for col in range(100, 110)], **{rule: 0.125})
    assert maze.distance((100, 100), (100, 110)) == 90 * 0.125


@pytest.mark.parametrize("rule", ["cost", "move_cost"])
def test_prices_that_all_become_0_and_then_rise(rule):
    shape = (40, 40) if rule == "cost" else (40, 40, 4)
    maze = MutableMaze(np.zeros((40, 40)), **{rule: np.zeros(shape)})
    maze.set((0, 1), **{rule: 2})
    assert maze.distance((0, 0), (0, 2)) == 0 and len(maze.solve((0, 0), (0, 2))) > 3
    maze.set((0, 1), **{rule: 0})
    with running("astar"):
        assert len(maze.solve((0, 0), (30, 20))) == 51


def test_an_edit_joins_two_regions_and_parts_them():
    maze = MutableMaze([[0, 1, 0]])
    for wall, distance in (True, None), (False, 2), (True, None):
        maze.set((0, 1), wall=wall)
        assert maze.distance((0, 0), (0, 2)) == distance


def test_a_wall_and_an_infinite_cost_are_kept_apart():
    maze = MutableMaze([[0, 0, 1, 0]], cost=[[1, INF, 5, 1]])
    maze.set([(0, 1), (0, 2)], wall=False)
    assert maze.distance((0, 0), (0, 3)) is None
    maze = checks.repickled(maze)
    maze.set((0, 1), cost=2)
    assert maze.distance((0, 0), (0, 3)) == 8
    maze.set((0, 1), wall=True, cost=NAN)
    maze.set((0, 1), cost=3)
    assert maze.distance((0, 0), (0, 3)) is None


def test_it_shares_nothing_with_its_arguments_snapshots_or_copies():
    grid, cost = np.zeros((1, 3), np.uint8), np.ones((1, 3))
    maze = MutableMaze(grid, cost=cost)
    others = maze.snapshot(), copy.copy(maze), copy.deepcopy(maze)
    field = maze.flow((0, 2))
    maze.set((0, 1), cost=4)
    maze.set((0, 0), wall=True)
    assert not grid.any() and (cost == 1).all() and field.distance[0, 0] == 2
    assert [other.distance((0, 0), (0, 2)) for other in others] == [2, 2, 2]
    assert type(others[0]) is fastmaze.Maze and repr(maze) == "<MutableMaze of 1x3 cells>"


def test_arrays_in_fortran_order_are_edited_at_the_right_cell():
    arrays = {"grid": np.zeros((2, 3)), "cost": np.ones((2, 3)), "move_cost": np.ones((2, 3, 4))}
    maze = MutableMaze(**{name: np.asfortranarray(array) for name, array in arrays.items()})
    maze.set((1, 0), wall=True)
    maze.set((0, 1), cost=5, move_cost=[1, 2, 3, 4])
    assert maze.explore((0, 0)).distance.tolist() == [[0, 5, 6], [INF, 7, 7]]


def test_it_has_every_method_of_a_maze_but_indexed():
    missing = set(dir(fastmaze.Maze)) - set(dir(MutableMaze))
    assert {name for name in missing if name != "_map"} == {"indexed"}
    maze = MutableMaze(np.zeros((3, 3)))
    maze.set((1, 1), wall=True)
    assert maze.line_of_sight((0, 0), [(2, 2), (0, 2)]).tolist() == [False, True]
    assert np.array_equal(
        maze.field_of_view((0, 0)), fastmaze.field_of_view(np.diag([0, 1, 0]), (0, 0))
    )
    assert maze.smooth(maze.solve((0, 0), (2, 2))) == [(0, 0), (0, 2), (2, 2)]


def test_forms_of_cells_and_values():
    maze = MutableMaze(np.zeros((1, 4)), cost=np.ones((1, 4), np.uint8), exits=True, move_cost=1)
    mask = np.array([[False, True, True, False]])
    for cells, values, distance in [
        (mask, {"cost": [300, 0.1]}, 301.1),
        ({(0, 1), (0, 2)}, {"cost": np.float32(2)}, 5),
        ([(0, 1), (0, 1)], {"cost": [7, 1]}, 4),
        ([], {"wall": True, "cost": []}, 4),
        ((0, 1), {"cost": np.ma.masked_array([1], True)}, None),
        (np.argwhere(mask), {"cost": 1, "move_cost": [[2, 1, 1, 1], [3, 1, 1, 1]]}, 6),
        (mask, {"move_cost": 1, "exits": False}, None),
        (mask, {"exits": [True, False, False, False]}, 3),
        (mask, {"wall": [0, 0.5]}, None),
        (iter([(0, 2)]), {"wall": np.False_}, 3),
    ]:
        maze.set(cells, **values)
        assert maze.distance((0, 0), (0, 3)) == close_to(distance)


LENGTHS = [[[1, 1, 1, 1], [1, 1, 1, 1], [NAN, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1]]]
TWO = [(0, 0), (0, 1)]


@pytest.mark.parametrize("repeats", [1, 200], ids=["few", "many"])
@pytest.mark.parametrize(
    ("cells", "values", "error", "message"),
    [
        (TWO, {}, TypeError, "at least one of wall"),
        ([(0, 0), (0, 5)], {"wall": True}, fastmaze.CellError, r"cells\[1\]=\(0, 5\) is outside"),
        (TWO, {"wall": "yes"}, TypeError, "wall must hold True or False"),
        (TWO, {"wall": [True]}, MazeError, r"wall has shape \(1,\) and cells has \d+ cells"),
        (TWO, {"wall": True, "cost": np.ones((1, 5))}, MazeError, r"cost has shape.*cost\[mask\]"),
        (TWO, {"cost": [[1], []]}, MazeError, "cost is not rectangular"),
        (TWO, {"cost": 1j}, TypeError, "cost must hold real numbers"),
        (TWO, {"cost": -1}, MazeError, r"cost at \(0, 0\) would be -1"),
        (TWO, {"cost": NAN, "exits": False}, MazeError, r"cost at \(0, 0\) would be nan"),
        (TWO, {"cost": 1e300}, MazeError, "cost at"),
        (TWO, {"cost": 1e200, "move_cost": 1e200}, MazeError, "move_cost times cost"),
        ([(0, 4)], {"wall": False}, MazeError, r"cost at \(0, 4\) would be -9"),
        (TWO, {"exits": [1, 1, 1, 1]}, TypeError, "exits must hold True or False"),
        (TWO, {"exits": [True] * 3}, MazeError, "exits has shape .* a row of 4"),
        (TWO, {"move_cost": True}, TypeError, "move_cost must hold real numbers"),
        (TWO, {"move_cost": [-1, 1, 1, 1]}, MazeError, r"move_cost at \(0, 0, 0\) is -1"),
        ([(0, 3)], {"wall": False}, MazeError, r"move_cost at \(0, 2, 0\) is nan"),
    ],
)
def test_a_bad_edit_is_named_and_changes_nothing(cells, values, error, message, repeats):
    maze = MutableMaze([[0, 0, 0, 1, 1]], cost=[[1, 2, 3, 4, -9]], exits=True, move_cost=LENGTHS)
    live = maze.live_flow((0, 0))
    assert live.distance.tolist() == [[0, 1, 3, INF, INF]]
    before = pickle.dumps(maze)
    with pytest.raises(error, match=message):
        maze.set(cells * repeats, **values)
    assert pickle.dumps(maze) == before
    for field in live, maze.flow((0, 0)), maze.snapshot().flow((0, 0)):
        assert field.distance.tolist() == [[0, 1, 3, INF, INF]]


def test_what_cannot_apply_is_refused():
    maze = MutableMaze([[0, 0]])
    for name in "cost", "exits", "move_cost":
        with pytest.raises(MazeError, match=f"{name} cannot be set.*pass {name}="):
            maze.set((0, 0), wall=True, **{name: 1})
    with pytest.raises(TypeError, match="cells is a set"):
        maze.set(set(TWO), wall=[True, False])
    with pytest.raises(TypeError, match=r"'blocked'.*pass it to a method"):
        MutableMaze([[0]], blocked=[])
    assert maze.distance(*TWO) == 1


def test_arguments_may_read_the_maze_but_not_edit_it():
    maze = MutableMaze([[0, 0, 0]])
    maze.set((cell for cell in [(0, 1), (0, 2)] if maze.distance((0, 0), cell) > 1), wall=True)
    assert maze.nearest((0, 0), (cell for cell in [(0, 1)] if maze.solve(*TWO))) == TWO
    with pytest.raises(MazeError, match="middle of another call"):
        maze.nearest((0, 0), (maze.set(cell, wall=True) or cell for cell in [(0, 1)]))
    assert maze.components().sizes.tolist() == [1, 2]
