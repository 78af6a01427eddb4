"""`exits`: thin walls, one-way tiles and offset hex rows."""

import numpy as np
import pytest

from fastmaze import Maze, MazeError, components, distance, explore, flow, solve
from tests.support.reference_moves import EIGHT

RIGHT, DOWN, LEFT, UP = range(4)


def closed(shape, *exits, moves=4):
    array = np.ones((*shape, moves), bool)
    for index in exits:
        array[index] = False
    return array


def test_a_wall_between_two_cells():
    grid, exits = np.zeros((2, 2)), closed((2, 2), (0, 0, RIGHT), (0, 1, LEFT))
    assert solve(grid, (0, 0), (0, 1), exits=exits) == [(0, 0), (1, 0), (1, 1), (0, 1)]
    assert type(distance(grid, (0, 1), (0, 0), exits=exits)) is int
    exits[1, 0, RIGHT] = exits[1, 1, LEFT] = False
    assert components(grid, exits=exits).labels.tolist() == [[1, 2], [1, 2]]


def test_a_flow_follows_a_one_way_tile_backward():
    grid, exits = [[0, 0, 0]], closed((1, 3), (0, 1, LEFT))
    assert explore(grid, (0, 0), exits=exits).distance.tolist() == [[0, 1, 2]]
    assert flow(grid, (0, 0), exits=exits).distance.tolist() == [[0, -1, -1]]
    assert flow(grid, (0, 2), exits=exits).distance.tolist() == [[2, 1, 0]]


def test_components_refuses_only_one_way_moves_that_can_be_made():
    exits = closed((1, 3), (0, 1, LEFT), (0, 2, UP))
    with pytest.raises(MazeError, match="one-way"):
        components([[0, 0, 0]], exits=exits)
    assert components([[1, 0, 0]], exits=exits).labels.tolist() == [[0, 1, 1]]
    assert components([[0, 0, 0]], exits=exits, blocked=(0, 0)).labels.tolist() == [[0, 1, 1]]


def test_offset_hex_rows():
    """Odd rows sit half a cell to the right; axial coordinates give the distance."""
    rows, cols = np.indices((7, 8))
    exits = [
        [[drow == 0 or dcol != (-1 if row % 2 else 1) for drow, dcol in EIGHT]] for row in range(7)
    ]
    found = explore(np.zeros((7, 8)), (0, 0), moves=EIGHT, exits=exits).distance
    slanted = cols - rows // 2
    assert np.array_equal(found, (abs(slanted) + rows + abs(slanted + rows)) // 2)


def test_exits_keep_their_numbers_when_a_move_is_too_long_for_the_grid():
    rules = {"moves": [(9, 9), (0, 1), (0, -1)], "exits": [True, False, True]}
    assert explore([[0, 0, 0]], (0, 1), **rules).distance.tolist() == [[1, 0, -1]]


@pytest.mark.parametrize("count", [9, 33, 70])
def test_exits_for_many_moves(count):
    moves, exits = [(0, col + 1) for col in range(count)], np.arange(count) == count - 1
    field = flow(np.zeros((1, count + 1)), (0, count), moves=moves, exits=exits)
    assert field.distance.tolist() == [[1, *[-1] * (count - 1), 0]]


def test_a_maze_and_a_flow_keep_their_own_exits():
    exits = closed((1, 2))
    maze, field = Maze([[0, 0]], exits=exits), flow([[1, 0]], (0, 1), exits=exits, open_ends=True)
    exits[:] = False
    assert maze.solve((0, 0), (0, 1)) == field.path_from((0, 0)) == [(0, 0), (0, 1)]
