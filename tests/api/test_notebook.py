"""What a notebook shows."""

import io
import sys
import tracemalloc

import numpy as np
import pytest

from fastmaze import Crowd, Maze, explore, flow, geodesic, parse
from fastmaze._showing.colours import FLOOR, GOAL, RAMP, START, WALL

Image = pytest.importorskip("PIL.Image")

PUZZLE = parse("S.#\n#.G")
NEAR, FAR = (tuple(colour) for colour in RAMP[[0, -1]].tolist())
SHOWN = {
    "maze": (Maze(PUZZLE.grid), FLOOR, FLOOR),
    "costs": (Maze(PUZZLE.grid, cost=[[0, 1, 1], [1, 1, 2]]), NEAR, FAR),
    "puzzle": (PUZZLE, START, GOAL),
    "crowd": (Crowd(*PUZZLE), START, GOAL),
    "exploration": (explore(PUZZLE.grid, PUZZLE.start), NEAR, FAR),
    "flow": (flow(PUZZLE.grid, PUZZLE.goal, moves=8), FAR, NEAR),
    "negative flow": (flow(PUZZLE.grid, PUZZLE.goal, initial=[-9]), FAR, NEAR),
    "geodesic": (geodesic(PUZZLE.grid, PUZZLE.start, initial=[-1]), NEAR, FAR),
}


def picture_of(thing):
    return Image.open(io.BytesIO(thing._repr_png_()))


@pytest.mark.parametrize(("thing", "first", "last"), SHOWN.values(), ids=SHOWN)
def test_a_picture_or_else_the_text(thing, first, last, monkeypatch):
    picture = picture_of(thing)
    assert picture.size == (96, 64)
    assert list(map(picture.getpixel, [(16, 16), (80, 16), (80, 48)])) == [first, WALL, last]
    monkeypatch.setitem(sys.modules, "PIL", None)
    assert thing._repr_png_() is None


def test_a_volume_shows_as_text():
    maze = Maze(np.zeros((2, 2, 2)))
    assert maze._repr_png_() is None and maze.flow((0, 0, 0))._repr_png_() is None


def test_a_small_field_on_a_huge_grid_is_drawn_in_place_from_a_sample():
    field = explore(np.broadcast_to(np.uint8(0), (4000, 20_000)), (1000, 15_000), max_distance=300)
    tracemalloc.start()
    try:
        picture = picture_of(field)
        assert tracemalloc.get_traced_memory()[1] < 4000 * 20_000 / 2
    finally:
        tracemalloc.stop()
    reached = np.argwhere((np.asarray(picture) != WALL).any(axis=2))
    assert picture.size == (600, 120)
    np.testing.assert_allclose(reached.mean(axis=0), (30, 450), atol=1)


def test_a_puzzle_is_no_grid():
    with pytest.raises(TypeError, match=r"grid is a Puzzle; pass its \.grid"):
        Maze(PUZZLE)
