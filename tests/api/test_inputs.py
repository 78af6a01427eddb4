"""Every form of grid and cell is accepted, or refused with the reason."""

from fractions import Fraction
from typing import get_origin

import numpy as np
import pytest

import fastmaze
from fastmaze import CellError, Maze, MazeError, components, distance, flow, solve

GRID = np.array([[0, 1, 0], [0, 0, 0]], np.uint8)
PATH = [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]


class Tensor:
    """Offers nothing but `__array__`."""

    def __init__(self, values):
        self.values = np.array(values)

    def __array__(self, dtype=None, copy=None):
        return np.array(self.values, dtype)


class Table(Tensor):
    """Iterates over its columns, as some data frames do."""

    def __iter__(self):
        return iter(self.values.T)

    def __len__(self):
        return len(self.values)


FORMS = {
    "tensor": Tensor(GRID),
    "table": Table(GRID),
    "lists": GRID.tolist(),
    "lists of bools": GRID.astype(bool).tolist(),
    "lists of floats": np.where(GRID, 1.0, -0.0).tolist(),
    "tuples": tuple(map(tuple, GRID.tolist())),
    "list of arrays": list(GRID),
    "fortran order": np.asfortranarray(GRID),
    "strided": np.repeat(GRID, 2, axis=1)[:, ::2],
    "reversed": GRID[::-1].copy()[::-1],
    "read-only": np.frombuffer(GRID.tobytes(), np.uint8).reshape(2, 3),
    "memoryview": memoryview(GRID),
    "masked": np.ma.masked_array(np.zeros((2, 3), np.uint8), GRID),
    "masked rows": list(np.ma.masked_array(np.zeros((2, 3)), GRID)),
    "negative zero": np.where(GRID, 1.0, -0.0),
    **{str(dtype): GRID.astype(dtype) for dtype in ["?", "i1", ">i4", "u8", "f2", ">f8", "D", "O"]},
    **{
        f"wall of {wall}": [[0, wall, 0], [0, 0, 0]]
        for wall in [256, -1, 0.5, np.nan, np.inf, 2**70, 1j, Fraction(1, 3)]
    },
}


@pytest.mark.parametrize("grid", FORMS.values(), ids=FORMS)
def test_grid_forms(grid):
    assert solve(grid, (0, 0), (0, 2)) == PATH


def test_a_memory_mapped_grid(tmp_path):
    np.save(tmp_path / "grid.npy", GRID)
    assert solve(np.load(tmp_path / "grid.npy", mmap_mode="r"), (0, 0), (0, 2)) == PATH


def test_a_data_frame():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"a": [0, 0], "b": [True, False], "c": [0.0, 0.0]})
    assert solve(frame, (0, 0), (0, 2)) == PATH


def polars_table(values):
    return pytest.importorskip("polars").DataFrame(np.array(values), orient="row")


@pytest.mark.parametrize("wrapped", [Tensor, Table, polars_table])
def test_anything_with_an_array_method_is_read_as_that_array(wrapped):
    grid, cells = np.zeros((3, 3)), [(0, 1), (2, 2)]  # transposed, they are still valid
    mask = np.array([[0, 1, 0], [0, 0, 0], [0, 0, 1]], bool)
    for given in wrapped(cells), wrapped(mask):
        assert np.array_equal(flow(grid, given).distance == 0, mask)
        assert np.array_equal(components(grid, blocked=given).labels == 0, mask)
        assert Maze(grid).distance_many((0, 0), given).tolist() == [1, 4]
    assert np.array_equal(components(wrapped(mask)).labels == 0, mask)
    assert distance(grid, (0, 0), (0, 1), cost=wrapped(np.arange(9).reshape(3, 3))) == 1
    assert solve(grid, (0, 0), (0, 1), moves=wrapped(cells)) == [(0, 0), (0, 1)]
    assert flow(grid, (0, 0)).next_steps(wrapped(cells)).tolist() == [[0, 0], [2, 1]]


def test_a_tensor_of_two_integers_is_one_cell_everywhere():
    start, goal = Tensor([0, 0]), Tensor([0, 2])
    assert solve(GRID, start, goal) == flow(GRID, goal).path_from(start) == PATH
    assert fastmaze.explore(GRID, start, until=goal).path_to(goal) == PATH
    assert fastmaze.nearest(GRID, start, [goal]) == PATH
    assert Maze(GRID).solve_many(start, goal) == [PATH]
    assert solve(GRID, start, goal, blocked=Tensor([1, 1])) is None


def test_the_types_of_results_are_exported():
    assert {"Cell", "Path"} <= set(fastmaze.__all__)
    assert get_origin(fastmaze.Cell) is tuple
    assert fastmaze.Path == list[fastmaze.Cell]


@pytest.mark.parametrize("fill", [0, False, 0.0])
@pytest.mark.parametrize("bad", [None, "0", [0]], ids=repr)
def test_a_bad_value_anywhere_in_a_list(fill, bad):
    for row, col in [*np.ndindex(3, 19), (39, 0), (39, 18)]:
        grid = [[fill] * 19 for _ in range(40)]
        grid[row][col] = bad
        with pytest.raises(MazeError if bad == [0] else TypeError, match="grid"):
            solve(grid, (5, 0), (5, 1))


def test_a_list_of_mixed_values_is_read_cell_by_cell():
    values = [0, 1, False, True, 0.0, -0.0, 1.0, 256, -1, 2**64, np.nan, np.uint8(0), np.True_]
    picks = np.random.default_rng(0).integers(len(values), size=(30, 67)).tolist()
    for kinds in range(2, len(values) + 1):
        grid = [[values[place % kinds] for place in row] for row in picks]
        expected = [[bool(value) for value in row] for row in grid]
        assert (components(grid).labels == 0).tolist() == expected


@pytest.mark.parametrize("dtype", ["i2", "i4", "i8", "u8", "f4", "f8"])
def test_every_bit_of_a_wide_cell_counts(dtype):
    """Except a float's sign, since -0.0 is 0."""
    size = np.dtype(dtype).itemsize
    bits = np.diag(np.uint64(1) << np.arange(8 * size, dtype=np.uint64)).astype(f"u{size}")
    for row in bits.view(dtype):
        ends = (0, 0), (0, len(row) + 1)
        assert (solve(np.pad(row, 1)[None], *ends) is None) == row.any()


@pytest.mark.parametrize(
    "goal", [[0, 2], np.array([0, 2]), (np.uint8(0), np.int64(2)), range(0, 3, 2)], ids=repr
)
def test_cell_forms_give_plain_ints(goal):
    path = solve(GRID, (0, 0), goal)
    assert path == PATH
    assert {type(index) for cell in path for index in cell} == {int}


@pytest.mark.parametrize("method", ["auto", "bfs"])
def test_the_grid_is_not_modified(method):
    grid = GRID.copy()
    solve(grid, (0, 0), (0, 2), method=method)
    assert (grid == GRID).all()


@pytest.mark.parametrize(
    ("grid", "error", "message"),
    [
        ([[0, 0], [0]], MazeError, "row 1 has 1 cell and row 0 has 2"),
        ([[0, 0], 0], MazeError, "not rectangular"),
        ([[0, [0]], [0, 0]], MazeError, "not rectangular"),
        ([], MazeError, "empty"),
        ([[]], MazeError, "empty"),
        (np.zeros((0, 3), np.uint8), MazeError, "empty"),
        ([0, 0], MazeError, r"2-D.* shape \(2,\)"),
        (np.zeros((2, 2, 3), np.uint8), MazeError, "pick one channel"),
        (np.zeros((2, 2, 2, 2), np.uint8), MazeError, r"shape \(2, 2, 2, 2\)"),
        ("..\n..", TypeError, "parse"),
        (["..", "..."], TypeError, "parse"),
        ([["0", "1"]], TypeError, "parse"),
        (np.array([[b"0"]]), TypeError, "parse"),
        (np.array([[0, "#"]], object), TypeError, "parse"),
        ([[0, None]], TypeError, "NoneType"),
        (None, TypeError, "got NoneType"),
        (np.zeros((2, 2), "M8[s]"), TypeError, "datetime64"),
        (np.broadcast_to(0.0, (60000, 60000)), MazeError, "60000x60000, past the size limit"),
        (np.broadcast_to(np.uint8(0), (1, 2**30)), MazeError, "size limit"),
        ([[0] * 60000] * 60000, MazeError, "size limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_grids(grid, error, message):
    with pytest.raises(error, match=message):
        solve(grid, (0, 0), (0, 0))


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (2, 0), (0, 3), (2**32, 0), (0, 10**30)])
def test_cells_outside_the_grid(cell):
    with pytest.raises(CellError, match=r"goal=.* outside the 2x3 grid; pass \(row, col\)"):
        solve(GRID, (0, 0), cell)


def test_ends_on_a_wall():
    with pytest.raises(CellError, match=r"start=\(0, 1\) is on a wall; 0 is open"):
        solve(GRID, (0, 1), (0, 0))
    with pytest.raises(CellError, match=r"goal=\(0, 1\) is on a wall"):
        solve(GRID, (0, 0), (0, 1))


@pytest.mark.parametrize(
    ("call", "takes_open_ends"),
    [
        (lambda wall: solve(GRID, wall, (0, 0)), True),
        (lambda wall: fastmaze.Maze(GRID).flow(wall), True),
        (lambda wall: fastmaze.distance_matrix(GRID, [wall]), True),
        (lambda wall: fastmaze.geodesic(GRID, wall), False),
        (lambda wall: fastmaze.field_of_view(GRID, wall), False),
        (lambda wall: fastmaze.Crowd(GRID, wall, (0, 0)), False),
        (lambda wall: fastmaze.MutableMaze(GRID).live_flow(wall), False),
    ],
)
def test_only_a_call_that_takes_open_ends_suggests_it(call, takes_open_ends):
    with pytest.raises(CellError, match=r"=\(0, 1\) is on a wall; 0 is open") as caught:
        call((0, 1))
    assert ("open_ends" in str(caught.value)) == takes_open_ends


@pytest.mark.parametrize(
    "cell", [(0.0, 0), (np.False_, 0), (0,), (0, 0, 0), 0, None, "00", {0, 1}, b"\0\0"]
)
def test_cells_of_the_wrong_type(cell):
    with pytest.raises(TypeError, match="start must be a pair of integers"):
        solve(GRID, cell, (0, 0))


def test_several_goals_point_to_the_call_that_takes_them():
    with pytest.raises(TypeError, match=r"goal must be one cell.*call nearest"):
        solve(*fastmaze.parse("G.S..G"))
    with pytest.raises(MazeError, match=r"use Crowd\.follow"):
        fastmaze.Crowd(GRID, [(0, 0)], [(1, 0), (1, 2)])


def test_an_unknown_method():
    with pytest.raises(MazeError, match="method='dfs'"):
        solve(GRID, (0, 0), (0, 0), method="dfs")


@pytest.mark.parametrize("shape", [(1500, 1500), (2, 2_200_000)])
def test_a_large_grid_is_converted_whole(shape):
    grid = np.random.default_rng(0).integers(2, size=shape, dtype=np.int16) * 256
    assert np.array_equal(components(grid).labels == 0, grid != 0)
