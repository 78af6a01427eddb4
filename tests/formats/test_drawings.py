"""Mazes drawn with lines."""

import numpy as np
import pytest

from fastmaze import generate, parse, render


@pytest.mark.parametrize(
    "text",
    [
        "+--+--+\n|S |G\n+  +  +\n|     |\n+--+--+",
        "o---o---o\n| s | g\no   o   o\n|       |\no---o---o",
        "+--+--+\n|S |G\n+* +* +\n|*****|\n+--+--+",
        "╔═══╦═══╗\n║ S ║ G\n║   ╨   ╥\n║       ║\n╚═══════╝",
        " __ __\n|S |G\n|__ __|",
    ],
)
def test_drawings(text):
    grid, start, goal = parse(text)
    assert render(grid, [start, goal]).split() == ["#####", "#S#G.", "#.#.#", "#...#", "#####"]


def boxed(grid, rooms_have_rows, room_width):
    """In box-drawing characters, whose place in this string has a bit for each arm."""
    lines, padded = [], np.pad(grid, 1)
    for row in range(0, len(grid), 1 if rooms_have_rows else 2):
        arms = padded[row, 1:-1] + 2 * padded[row + 2, 1:-1]
        arms += 4 * padded[row + 1, :-2] + 8 * padded[row + 1, 2:]
        boxes = [" ╵╷│╴┘┐┤╶└┌├─┴┬┼"[bits] for bits in arms * grid[row]]
        lines.append("".join(box * (room_width if col % 2 else 1) for col, box in enumerate(boxes)))
    return "\n".join(lines)


def underscored(grid, joint, room_width):
    lines = [" " + joint.join(["_" * room_width] * (grid.shape[1] // 2))]
    for rooms, below in zip(grid[1::2], grid[2::2], strict=True):
        posts = ["|" if wall else joint for wall in rooms[::2]]
        floors = [" _"[wall] * room_width for wall in below[1::2]]
        lines.append("".join(map("".join, zip(posts, [*floors, ""], strict=True))))
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(10))
def test_drawings_of_every_proportion(seed):
    grid = generate(11, 15, seed=seed)
    texts = [boxed(grid, *style) for style in [(True, 3), (True, 1), (False, 1), (False, 0)]]
    texts += [underscored(grid, *style) for style in [(" ", 1), ("_", 1), (".", 2), (" ", 3)]]
    for text in texts:
        assert np.array_equal(parse(text).grid, grid), text


def test_boxes_that_are_cells():
    assert parse("┌──┐\n│.┌┘\n└─┘.", floor=".").grid.sum(axis=1).tolist() == [4, 3, 3]
