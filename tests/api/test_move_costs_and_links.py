"""The contract of `move_cost`, `links` and `offsets`, on grids small enough to check by eye."""

import pickle
import tracemalloc

import numpy as np
import pytest

from fastmaze import CellError, Maze, MazeError, components, distance, flow, offsets, solve
from tests.support.reference_moves import NAMED, offsets_of

ROW, ROOMS = [[0, 0, 0]], [[0, 1, 0]]
LEFT, RIGHT = (0, 0), (0, 2)


def test_uphill_and_downhill_differ_and_a_flow_reads_them_backward():
    lengths = [3, 1, 0.5, 1]
    assert distance(ROW, LEFT, RIGHT, move_cost=lengths) == 6
    assert distance(ROW, RIGHT, LEFT, move_cost=lengths, cost=[[4, 2, 9]]) == 3
    assert flow(ROW, RIGHT, move_cost=lengths).distance.tolist() == [[6, 3, 0]]
    assert type(distance(ROW, LEFT, RIGHT, move_cost=1)) is float


def test_an_infinite_or_masked_move_is_forbidden():
    for lengths in [np.inf, 1, 1, 1], np.ma.array([1, 1, 1, 1], mask=[1, 0, 0, 0]):
        assert solve(ROW, LEFT, RIGHT, move_cost=lengths) is None
        assert distance(ROW, RIGHT, LEFT, move_cost=lengths) == 2


@pytest.mark.parametrize("bad", [np.nan, -1, 1e300])
def test_a_bad_length_is_an_error_only_on_a_move_that_can_be_made(bad):
    grid, lengths = [[0, 0], [0, 1]], np.ones((2, 2, 8))
    lengths[1, 1] = lengths[0, 0, 2:] = lengths[0, 1, 1] = lengths[0, 1, 5] = bad
    assert distance(grid, (0, 1), (1, 0), moves=8, move_cost=lengths) == 2
    with pytest.raises(MazeError, match=r"move_cost at \(0, 1, 5\) .* can be made"):
        distance(grid, (0, 1), (1, 0), moves=8, move_cost=lengths, corners="cut")
    with pytest.raises(MazeError, match=r"move_cost at \(0, 0, 2\)"):
        distance(grid, (0, 1), (1, 0), moves=8, move_cost=lengths, wrap=True)
    with pytest.raises(MazeError, match=r"move_cost at \(0, 1, 1\) .* open_ends allows"):
        distance(grid, (0, 1), (1, 1), moves=8, move_cost=lengths, open_ends=True)
    assert distance(ROW, LEFT, RIGHT, move_cost=[1, bad, bad, bad], exits=np.arange(4) == 0) == 2
    with pytest.raises(MazeError, match=r"move_cost at \(0, 1, 2\)"):
        distance(ROW, LEFT, RIGHT, move_cost=[1, 1, bad, 1])


def test_broadcast_axes_take_no_memory_in_a_maze_or_its_pickle():
    grid, by_row = np.zeros((500, 500), np.uint8), np.ones((500, 1, 8), int)
    tracemalloc.start()
    maze = Maze(grid, moves=8, move_cost=np.broadcast_to(by_row, (500, 500, 8)))
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    by_row[:] = 5
    assert max(kept, len(pickle.dumps(maze))) < 2 * grid.size
    assert maze.distance((0, 0), (3, 3)) == 3


def test_a_link_is_one_way_and_costs_what_it_says():
    assert distance(ROOMS, LEFT, RIGHT, links=[(LEFT, RIGHT)]) == 1
    assert type(distance(ROOMS, LEFT, RIGHT, links=np.array([(LEFT, RIGHT)]))) is int
    assert type(distance(ROOMS, LEFT, RIGHT, links=[(LEFT, RIGHT, 1)])) is float
    assert distance(ROOMS, LEFT, RIGHT, links=[(LEFT, RIGHT, 2.5)], cost=[[9, 9, 9]]) == 2.5
    assert solve(ROOMS, RIGHT, LEFT, links={LEFT: RIGHT}.items()) is None


def test_components_needs_a_way_back():
    assert components(ROOMS, links=[(LEFT, RIGHT), (RIGHT, LEFT)]).labels.tolist() == [[1, 0, 1]]
    with pytest.raises(MazeError, match=r"links has a one-way move from \(0, 0\) to \(0, 2\)"):
        components(ROOMS, links=[(LEFT, RIGHT)])
    with pytest.raises(MazeError, match="move_cost has a one-way move"):
        components(ROW, move_cost=[1, 1, np.inf, 1])


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"move_cost": np.ones((1, 3))}, MazeError, r"move_cost has shape \(1, 3\).*\(1, 3, 4\)"),
        ({"move_cost": [[1], [1, 2]]}, MazeError, "move_cost is not rectangular"),
        ({"move_cost": [True] * 4}, TypeError, "move_cost must hold real numbers.* exits"),
        ({"move_cost": "slope"}, TypeError, "move_cost must hold real numbers"),
        ({"move_cost": 1, "spacing": 2}, MazeError, "leave out spacing"),
        ({"move_cost": 1, "moves": 8, "diagonal_cost": 1}, MazeError, "leave out diagonal_cost"),
        ({"move_cost": 1e200, "cost": [[1e200] * 3]}, MazeError, "move_cost times cost"),
        ({"move_cost": 1, "method": "bfs"}, MazeError, "needs unit steps"),
        ({"links": [(LEFT, (0, 3))]}, CellError, r"links\[0\]\[1\]=\(0, 3\) is outside"),
        ({"links": [(LEFT, RIGHT), (LEFT,)]}, TypeError, r"links\[1\] must be \(from_cell"),
        ({"links": (LEFT, RIGHT)}, TypeError, "put a single link in a list"),
        ({"links": {LEFT: RIGHT}}, TypeError, r"links.items\(\)"),
        ({"links": {(LEFT, RIGHT)}}, TypeError, "links must be a list"),
        ({"links": [(LEFT, RIGHT, -1)]}, MazeError, r"links\[0\]\[2\]=-1 is out of range"),
        ({"links": [(LEFT, RIGHT, np.nan)]}, MazeError, r"links\[0\]\[2\]=nan"),
        ({"links": [(LEFT, RIGHT)], "turn_cost": 1}, MazeError, "turn_cost does not apply"),
    ],
)
def test_errors(options, error, message):
    with pytest.raises(error, match=message):
        solve(ROW, LEFT, RIGHT, **options)


@pytest.mark.parametrize(("moves", "ndim"), [*((n, 3) for n in [None, *NAMED]), (None, 2), (16, 2)])
def test_offsets_lists_the_moves_in_order(moves, ndim):
    listed = offsets(moves, ndim)
    assert listed.dtype == np.int32
    assert list(map(tuple, listed.tolist())) == offsets_of(ndim, moves)


def test_offsets_of_your_own_and_its_errors():
    assert offsets([(2, 1), (0, -1)]).tolist() == [[2, 1], [0, -1]]
    for arguments, message in [((6,), "moves=6"), ((4, 1), "ndim=1"), (([(0, 2**40)],), "longer")]:
        with pytest.raises(MazeError, match=message):
            offsets(*arguments)
