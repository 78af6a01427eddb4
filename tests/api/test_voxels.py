"""Three-dimensional grids."""

import math
import os

import numpy as np
import pytest

import fastmaze
from fastmaze import CellError, Maze, MazeError, components, distance, explore, flow, solve
from tests.support.cases import random_grid
from tests.support.checks import as_path, close_to
from tests.support.datasets import voxels

CUBE = np.zeros((3, 3, 3), np.uint8)


def test_the_order_of_moves():
    order = explore(CUBE, (1, 1, 1), moves=26, diagonal_cost=1).order[1:] - 1
    assert as_path(order[:6]) == [
        (0, 0, 1),
        (0, 1, 0),
        (0, 0, -1),
        (0, -1, 0),
        (1, 0, 0),
        (-1, 0, 0),
    ]
    for axes, group in (2, order[6:18]), (3, order[18:]):
        assert as_path(group) == sorted(as_path(group)) and set(abs(group).sum(axis=1)) == {axes}


@pytest.mark.parametrize(
    ("moves", "expected"), [(6, 6), (18, 3 * math.sqrt(2)), (26, 2 * math.sqrt(3))]
)
def test_across_a_cube(moves, expected):
    assert distance(CUBE, (0, 0, 0), (2, 2, 2), moves=moves) == close_to(expected)


def test_a_diagonal_needs_its_whole_box():
    ends = [(0, 0, 0), (1, 1, 1)]
    for wall in set(np.ndindex(2, 2, 2)) - set(ends):
        assert len(solve(CUBE, *ends, moves=26, blocked=wall)) > 2
        assert solve(CUBE, *ends, moves=26, blocked=wall, corners="ignore") == ends


@pytest.mark.parametrize("moves", [4, 8, 16])
def test_one_flow_serves_a_stack_of_grids(moves):
    stack = random_grid(np.random.default_rng(0), (6, 15, 17), 0.25)
    stack[:, 7, 8] = 0
    field = flow(stack, [(layer, 7, 8) for layer in range(6)], moves=moves)
    expected = [flow(grid, (7, 8), moves=moves).distance for grid in stack]
    np.testing.assert_allclose(field.distance, expected, rtol=1e-12)


@pytest.mark.parametrize("shape", [(20, 31, 70), (1, 40, 40), (40, 40, 1), (60, 58, 65)], ids=str)
@pytest.mark.parametrize(("moves", "axes", "walls"), [(6, 1, 0.65), (18, 2, 0.85), (26, 3, 0.9)])
def test_labels_match_scipy(shape, moves, axes, walls):
    ndimage = pytest.importorskip("scipy.ndimage")
    grid = random_grid(np.random.default_rng(0), shape, walls)
    expected = ndimage.label(grid == 0, ndimage.generate_binary_structure(3, axes))[0]
    labels, sizes = components(grid, moves=moves, corners=None if moves == 6 else "ignore")
    assert np.array_equal(labels, expected) and np.array_equal(sizes, np.bincount(expected.ravel()))
    assert np.array_equal(components(grid, moves=moves).labels, ndimage.label(grid == 0)[0])


@pytest.mark.usefixtures("data")
@pytest.mark.parametrize("name", ["Simple", "Complex"])
@pytest.mark.many_cases
def test_published_distances(name):
    """A sample; FASTMAZE_QUERIES=100000 checks every query in the files."""
    grid, queries = voxels(name, int(os.environ.get("FASTMAZE_QUERIES", 10)))
    starts, goals, published = zip(*queries, strict=True)
    found = Maze(grid, moves=26).distance_many(starts, goals, workers=-1)
    np.testing.assert_allclose(found, published, rtol=1e-6)


BUILDING = np.array([[[0, 1, 0]], [[0, 0, 0]]], np.uint8)
FORMS = {
    "lists": BUILDING.tolist(),
    "list of arrays": list(BUILDING),
    "fortran order": np.asfortranarray(BUILDING),
    "wide values": BUILDING.astype(">i4") * 256,
    "masked": np.ma.masked_array(np.zeros((2, 1, 3)), BUILDING),
    "masked layers": list(np.ma.masked_array(np.zeros((2, 1, 3)), BUILDING)),
}


@pytest.mark.parametrize("grid", FORMS.values(), ids=FORMS)
def test_grid_forms(grid):
    path = [(0, 0, 0), (1, 0, 0), (1, 0, 1), (1, 0, 2), (0, 0, 2)]
    assert solve(grid, (0, 0, 0), np.array([0, 0, 2])) == path


def test_forms_of_cells():
    mask = BUILDING == 1
    for cells in mask, mask.tolist(), np.argwhere(mask), {(0, 0, 1)}, (0, 0, 1):
        assert np.array_equal(flow(np.zeros(mask.shape), cells).distance == 0, mask)
    assert explore(BUILDING, []).order.shape == flow(BUILDING, []).next_steps([]).shape == (0, 3)
    with pytest.raises(TypeError, match=r"np\.argwhere"):
        flow(CUBE, np.nonzero(np.eye(3)[None]))


@pytest.mark.parametrize("channels", [3, 4])
@pytest.mark.parametrize(
    "search",
    [
        lambda picture: solve(picture, (0, 0), (1, 1)),
        lambda picture: distance(picture.tolist(), [0, 0], [1, 1]),
        lambda picture: explore(picture, (0, 0)),
        lambda picture: flow(picture, [(0, 0), (1, 1)]),
        lambda picture: flow(picture, np.array([(0, 0), (1, 1)])),
        lambda picture: Maze(picture).solve((0, 0), (1, 1)),
    ],
)
def test_a_colour_picture_gets_the_advice_to_pick_a_channel(search, channels):
    with pytest.raises(MazeError, match="pick one channel"):
        search(np.zeros((5, 6, channels), np.uint8))


@pytest.mark.parametrize(
    "grid",
    [
        np.broadcast_to(0.0, (1289, 1289, 1289)),
        np.broadcast_to(np.uint8(0), (1, 30_000, 30_000)),  # fits, but for the padding of layers
        [[[0] * 2000] * 2000] * 2000,
    ],
    ids=["cube", "one layer", "lists"],
)
def test_the_size_limit(grid):
    with pytest.raises(MazeError, match="size limit"):
        solve(grid, (0, 0, 0), (0, 0, 1))


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"goal": (3, 0, 0)}, CellError, r"goal=\(3, 0, 0\) is outside.*\(layer, row, col\)"),
        ({"goal": (0, 0, -1)}, CellError, "goal=.* is outside"),
        ({"goal": (0, 0, 0, 0)}, TypeError, "goal"),
        ({"grid": [[[0, 0]], [[0]]]}, MazeError, "grid"),
        ({"grid": np.zeros((2, 0, 2))}, MazeError, "empty"),
        ({"moves": 10}, MazeError, "moves=10"),
        ({"moves": [(0, 1)]}, (MazeError, TypeError), r"moves\[0\]"),
        ({"moves": 18, "corners": "cut"}, MazeError, "corners='cut'"),
        ({"moves": 26, "corners": "cut"}, MazeError, "corners='cut'"),
        ({"corners": "ignore"}, MazeError, "corners"),
        ({"moves": 26, "diagonal_cost": 1.5}, MazeError, "diagonal_cost"),
        ({"moves": 26, "method": "bfs"}, MazeError, "unit steps"),
        ({"diagonal_cost": 1}, MazeError, "diagonal_cost"),
        ({"wrap": (True, False)}, (MazeError, TypeError), "wrap"),
        ({"spacing": (1, 2)}, (MazeError, TypeError), "spacing"),
        ({"cost": np.ones((3, 3))}, MazeError, "cost"),
        ({"cost": np.arange(27).reshape(3, 3, 3)[::-1] - 1}, MazeError, r"cost at \(2, 0, 0\)"),
        ({"exits": np.ones((3, 3, 3, 4), bool)}, MazeError, "exits"),
        ({"blocked": np.ones((3, 4), bool)}, MazeError, "blocked"),
        ({"turn_cost": 1, "heading": (0, 1)}, (MazeError, TypeError), "heading"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        solve(**{"grid": CUBE, "start": (0, 0, 0), "goal": (0, 0, 1)} | arguments)


@pytest.mark.parametrize("name", ["smooth", "render", "to_image"])
def test_what_stays_two_dimensional_says_so(name):
    if name == "to_image":
        pytest.importorskip("PIL")
    with pytest.raises(MazeError, match="2-D"):
        getattr(fastmaze, name)(CUBE, [(0, 0, 0), (0, 0, 1)])
