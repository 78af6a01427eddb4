"""`field_of_view` against a reference with exact fractions."""

import math

import numpy as np
import pytest

from fastmaze import CellError, Maze, MazeError, field_of_view
from tests.support.cases import pick
from tests.support.reference_shadows import reference_view
from tests.support.signals import interrupt, needs_timers


def random_view(rng):
    shape = pick(rng, (1, 1), (1, 12), (9, 1), (7, 8), (19, 23), (5, 40))
    grid = rng.random(shape) < pick(rng, 0, 0.03, 0.1, 0.3, 0.6)
    viewer = tuple(rng.integers(shape).tolist())
    grid[viewer] = False
    return grid, viewer


def test_agrees_with_the_reference():
    rng = np.random.default_rng(0)
    for _ in range(200):
        (grid, viewer), radius = (
            random_view(rng),
            pick(rng, None, None, 0, 1, 5, rng.uniform(0, 15)),
        )
        found = field_of_view(grid, viewer, radius=radius)
        assert found.dtype == bool and found.flags.writeable
        assert np.array_equal(found, reference_view(grid, viewer, radius))


def test_sight_between_open_cells_is_mutual():
    rng = np.random.default_rng(0)
    for share, radius in (0.05, None), (0.2, None), (0.1, 9.5):
        grid = rng.random((30, 37)) < share
        sees = np.array([field_of_view(grid, c, radius=radius)[~grid] for c in np.argwhere(~grid)])
        assert np.array_equal(sees, sees.T) and 0 < sees.mean() < 1


def test_every_wall_of_a_corridor_is_seen():
    grid = np.ones((5, 9), bool)
    grid[2, 1:-1] = False
    assert field_of_view(grid, (2, 1)).sum(axis=1).tolist() == [0, 9, 9, 9, 0]


def test_every_kind_of_wall_and_layout_gives_the_same_view():
    rng = np.random.default_rng(1)
    for _ in range(30):
        (grid, viewer), radius = random_view(rng), pick(rng, None, 4)
        expected, empty = field_of_view(grid, viewer, radius=radius), np.zeros_like(grid)
        with_viewer = [*np.argwhere(grid), viewer]
        for same, blocked in [
            (grid.tolist(), None),
            (np.asfortranarray(grid * 0.5), None),
            (grid[::-1].copy()[::-1], None),
            (np.pad(grid * np.uint8(7), 3, constant_values=1)[3:-3, 3:-3], None),
            (empty, grid),
            (empty, with_viewer),
        ]:
            found = field_of_view(same, viewer, radius=radius, blocked=blocked)
            assert np.array_equal(found, expected)
        for maze, blocked in [
            (Maze(grid, moves=8, move_cost=2, links=[(viewer, viewer)]), None),
            (Maze(empty, cost=np.where(grid, np.inf, 5)), None),
            (Maze(empty), grid),
        ]:
            found = maze.field_of_view(viewer, radius=radius, blocked=blocked)
            assert np.array_equal(found, expected)
        assert not empty.any()


def test_a_cell_at_exactly_the_radius_is_in_range():
    squares = (np.indices((30, 30)) ** 2).sum(axis=0)
    for square in np.unique(squares):
        found = field_of_view(squares * 0, (0, 0), radius=math.sqrt(square))
        assert np.array_equal(found, squares <= square)
    for radius in 1e200, 10**400, math.inf:
        assert field_of_view(squares * 0, (0, 0), radius=radius).all()


def test_the_radius_is_in_the_unit_of_a_mazes_spacing():
    maze = Maze(np.zeros((5, 6)), spacing=(0.2, 0.1))
    assert maze.field_of_view((0, 0), radius=0.3).sum(axis=1).tolist() == [4, 3, 0, 0, 0]


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"cell": (0, 2)}, CellError, r"^cell=\(0, 2\) is on a wall; 0 is open"),
        ({"cell": (0, 3)}, CellError, "^cell.*outside"),
        ({"cell": (0.5, 0)}, TypeError, "^cell"),
        ({"blocked": (5, 5)}, CellError, "^blocked"),
        ({"radius": -1}, MazeError, "^radius"),
        ({"radius": math.nan}, MazeError, "^radius"),
        ({"radius": "8"}, TypeError, "^radius"),
        ({"grid": np.zeros((2, 2, 2))}, MazeError, "must be 2-D"),
    ],
)
def test_bad_arguments_are_named(changes, error, words):
    with pytest.raises(error, match=words):
        field_of_view(**{"grid": [[0, 0, 1]], "cell": (0, 0)} | changes)


@pytest.mark.parametrize("rule", [{"wrap": True}, {"exits": np.ones(4, bool)}])
def test_a_rule_that_sight_cannot_follow(rule):
    with pytest.raises(MazeError, match=f"maze's {next(iter(rule))}"):
        Maze([[0, 0, 0]], **rule).field_of_view((0, 0))


@needs_timers
def test_ctrl_c_stops_it():
    grid = np.zeros((6000, 6000), bool)
    assert interrupt(lambda: field_of_view(grid, (0, 0)))
