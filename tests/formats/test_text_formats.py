"""Text as people write and save it reads as the maze that they meant."""

import contextlib
import io

import numpy as np
import pytest

from fastmaze import (
    FormatError,
    load,
    load_scenarios,
    nearest,
    parse,
    render,
    solve,
)
from tests.support import grids
from tests.support.text_forms import GRID, MARKED, UNMARKED, npy, table

DRESSINGS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "blank lines": lambda text: f"\n \n{text}\n\n".encode(),
    "title": lambda text: f"Maze number 1, by me\n\n{text}".encode(),
    "short title": lambda text: f"Level\n{text}".encode(),
    "underlined title": lambda text: f"The maze\n========\n{text}".encode(),
    "title with bars": lambda text: f"Maze | 2024 | 5\n{text}".encode(),
    "comments": lambda text: f"# a.txt\n#\n# \n# Two rooms, side by side.\n#\n{text}".encode(),
    "empty comment": lambda text: f"#\n{text}".encode(),
    "many comments": lambda text: ("# more words\n" * 30 + text).encode(),
    "banner": lambda text: f"############\n# The maze\n############\n{text}".encode(),
    "comment on the axes": lambda text: f"# row, col\n{text}".encode(),
    "windows title": lambda text: "Labyrinthe d'été\n".encode("cp1252") + text.encode(),
}


@pytest.mark.parametrize("dress", DRESSINGS.values(), ids=DRESSINGS)
def test_every_form(dress):
    for forms, ends in (MARKED, ((1, 1), (1, 3))), (UNMARKED, (None, None)):
        for name, text in forms.items():
            grid, start, goal = load(io.BytesIO(dress(text)))
            assert (grid.tolist(), grid.dtype, (start, goal)) == (GRID, np.uint8, ends), name


@pytest.mark.parametrize(
    ("text", "cells"),
    [("S \n# \nG ", "S. #. G."), (" S\n #\n G", ".S .# .G"), ("2 5\n# ###\n#S G#", "#.### #S.G#")],
)
def test_spaces_that_are_floor(text, cells):
    grid, start, goal = parse(text)
    assert render(grid, [start, goal]).split() == cells.split()


@pytest.mark.parametrize("shape", [(1, 1), (2, 2), (2, 3), (12, 1), (12, 60)])
def test_what_pandas_writes(shape):
    frame = pytest.importorskip("pandas").DataFrame(np.random.default_rng(0).integers(0, 2, shape))
    for text in frame.to_csv(), frame.add_prefix("col").to_csv(sep=";"), (frame > 0).to_csv():
        assert np.array_equal(parse(text).grid, frame), text


@pytest.mark.parametrize(
    ("text", "options", "cells"),
    [
        ("TW.TW\n.....\n.#...", {"walls": "TW#"}, "##.## ..... .#..."),
        ("TW.TW\n.....\n.#...", {"floor": "TW."}, "..... ..... .#..."),
        ("~~~~\n.##.\n,,,,", {"walls": "#"}, ".... .##. ...."),
        ("#k..#\n#...#", {"walls": "#"}, "#...# #...#"),
        ("# #\nS    G", {}, "#.#... ......"),
        ("   \nS#G\n   ", {}, "... .#. ..."),
        ("   \n###\n# #\n###", {}, "### #.# ###"),
        ("#,#,#\n0,0,0", {}, "### ..."),
        ("2 1\n0 0", {}, "## .."),
        ("2 3\n1,2,3\n0,0,0", {"walls": "1"}, "#.. ..."),
        ("2x3* o12\n*1*\n**2", {"walls": "*"}, "#.# ##."),
        ("####\n#\n#  #\n# @", {"walls": "#"}, "#### #... #..# #..."),
        ("kd.kd\n.#...", {"walls": "#"}, "..... .#..."),
        ("v2\n01\n00", {"walls": "1"}, ".# .."),
        ("y,0,1\n0,0,1\n1,0,0", {"walls": "1"}, ".# .."),
        ("y,c0,c1\n0,0,1\n1,0,0", {}, ".# .."),
        ("c0,c1,c2\n0,0,1\n1,0,0", {}, "..# #.."),
        ('"V1" "V2"\n"1" 0 1\n"2" 0 0', {}, ".# .."),
        ("S,0,1\n0,0,0\n1,0,G", {}, "..# ... #.."),
        ("1,2,3", {"walls": "1"}, "#.."),
        ("####\n#  k\n####", {"walls": "#"}, "#### #... ####"),
        ("####\n#  k\n#  S", {"walls": "#"}, "#### #... #..."),
        ("FWE\nFFF", {"floor": "F"}, ".#. ..."),
        ("WATER\nW...W", {"walls": "W"}, "#.... #...#"),
        ("A,B,C\nC,C,B", {"floor": "ABC"}, "... ..."),
        ("+-+\n|.|\n+-+", {"floor": "-."}, "#.# #.# #.#"),
        ("1,2,3\n0,3,0", {}, "### .#."),
        ("1,0\n2,0\n3,0", {"walls": "3"}, ".. .. #."),
        ('["1,2,3", "0,0,0"]', {}, "### ..."),
        (";;\n0;1;\n0;0;\n;;", {}, ".# .."),
        ("|-|-|\n|S|G|\n|-|-|", {"walls": "|-"}, "##### #.#.# #####"),
        ("; 1\n######\n#@ $.#", {"walls": "#"}, "###### #....#"),
        ("####\n#  #\nmade by me", {"walls": "#"}, "#### #..#"),
        ("# 2 3\n010\n000", {}, ".#. ..."),
        ("# maze\n# v 1 2 3\n# 2 3\n0 1 0\n0 0 0\n# 1", {"walls": "1"}, ".#. ..."),
        ("0,1;0,9\n0,2;0,3", {"threshold": 0.5}, ".# .."),
        ("0 1\n# half way\n0 0", {}, ".# .."),
        ("1 1 1\n1 k 0\n1 1 1", {"walls": "1"}, "### #.. ###"),
        ("0000\n0  0\n00", {"walls": "0"}, "#### #..# ##.."),
        ("My maze\n3 4\n0000\n0  0\n00", {"floor": " "}, "#### #..# ##.."),
        ("1 111\n1S  G\n11111", {"walls": "1"}, "#.### #.... #####"),
        ("11 11\n11 11", {"walls": "11"}, "## ##"),
        ("2026-12-30\n#..#\n....\n#...", {}, "#..# .... #..."),
        ("#..#\n....\n#...\n0 1 1 3", {}, "#..# .... #..."),
        ("maze.txt\n#.....#\n.......", {}, "#.....# ......."),
        ("kd.k\n#...", {"walls": "#"}, ".... #..."),
    ],
)
def test_rows_are_kept_and_captions_are_not(text, options, cells):
    assert render(parse(text, **options).grid).split() == cells.split()


@pytest.mark.parametrize("cells", [" #", ".#", "OX", "01"])
@pytest.mark.parametrize("title", ["maze", "MAZE", "LEVEL 1", "Maze #1.", "# my maze", "미로 1"])
def test_a_title_about_as_wide_as_the_maze(title, cells):
    for width in range(len(title) - 1, len(title) + 2):
        grid = np.pad(np.zeros((2, width - 2), int), 1, constant_values=1).tolist()
        text = title + "\n" + table("", [[cells[cell] for cell in row] for row in grid])
        assert parse(text).grid.tolist() == parse(text, walls=cells[1]).grid.tolist() == grid


@pytest.mark.parametrize("tiles", [".TW", ".TOW", ".kd", "~"])
def test_a_row_of_other_tiles_is_never_dropped(tiles):
    rng = np.random.default_rng(0)
    for width in rng.integers(3, 15, 100):
        rows = ["".join(rng.choice(list(tiles), width)), "#" * width, "." * width]
        with contextlib.suppress(FormatError):
            assert len(parse("\n".join(rows[:: rng.choice([1, -1])]), walls="#").grid) == 3


@pytest.mark.parametrize("separator", [" ", ",", "\t"])
@pytest.mark.parametrize("cells", [("0", "1"), ("False", "True"), (f"{0:.18e}", f"{-1:.18e}")])
def test_a_title_over_a_large_table(cells, separator):
    for seed in range(4):
        grid = np.random.default_rng(seed).integers(0, 2, (3, 250) if seed else (450, 5))
        text = "My maze\n" + table(separator, np.array(cells)[grid].tolist())
        assert np.array_equal(parse(text).grid, grid)


@pytest.mark.parametrize("corners", ["++++-|", "┌┐└┘─│"])
@pytest.mark.parametrize("walls", [None, "#"])
def test_walls_inside_a_frame(corners, walls):
    text = "a====b\n!S# G!\n!    !\nc====d".translate(str.maketrans("abcd=!", corners))
    grid, start, goal = parse(text, walls=walls)
    assert render(grid, [start, goal]).split() == ["######", "#S#.G#", "#....#", "######"]


def test_stations_are_open():
    assert parse("type octile\nheight 1\nwidth 3\nmap\nE@S").grid.tolist() == [[0, 1, 0]]


def test_floor_is_never_a_mark():
    for options in {"floor": "F"}, {"walls": "W"}:
        assert parse("SFFF\nWFWF\nFFFE", **options)[1:] == ((0, 0), (2, 3))
    assert parse("%P.%", floor=".").goal is None


def test_several_goals():
    assert parse("G.S.G")[1:] == ((0, 2), [(0, 0), (0, 4)])


def test_npy():
    data = npy(np.asfortranarray(GRID, ">f4") * 256)
    assert load(io.BytesIO(data)).grid.tolist() == GRID
    assert (1 - load(io.BytesIO(data), walls="0").grid).tolist() == GRID
    broken = [data[:-1], data[:20], npy(np.zeros(3)), npy(np.array([[0, None]]))]
    for damaged, message in zip(broken, ["cut off", "damaged", "2-D", "object"], strict=True):
        with pytest.raises(FormatError, match=message):
            load(io.BytesIO(damaged))


def test_scenarios():
    text = "version 1\r\n0\tmy map.map\t9\t5\t8\t1\t2\t4\t7.24\r\n\r\n"
    (query,) = load_scenarios(io.StringIO(text))
    assert (query.start, query.goal, query.distance) == ((1, 8), (4, 2), 7.24)
    for line, message in [
        ("0 m 9 5 8 1", "line 2, column 12: .*6 fields"),
        ("0 m 9 5 x 1 2 4 7", "line 2, column 9: 'x'"),
        ("0 m 9 5 1 8 2 4 7", "outside the map"),
    ]:
        with pytest.raises(FormatError, match=message):
            load_scenarios(io.StringIO(f"version 1\n{line}"))


def test_parse_reads_back_what_render_wrote():
    rng = np.random.default_rng(0)
    for _ in range(500):
        grid = grids.random_grid(*rng.integers(1, 7, 2), rng.choice([0, 0.3, 1]), rng)
        start, goal = grids.open_cells(grid * 0, 2, rng)
        path = solve(grid, start, goal, open_ends=True)
        puzzle = parse(render(grid, path))
        assert np.array_equal(puzzle.grid, grid)
        if path and start != goal and not grid[start] and not grid[goal]:
            assert puzzle[1:] == (start, goal)


@pytest.mark.parametrize(
    ("name", "shape", "steps"),
    [
        ("cs50_maze1.txt", (6, 7), 10),
        ("cs50_maze2.txt", (16, 29), 30),
        ("digits_commas_SF.csv", (25, 25), 96),
        ("micromouse_16MM2019CX.maze", (33, 33), 150),
    ],
)
def test_public_mazes_with_marks(data, name, shape, steps):
    puzzle = load(data / "text" / name)
    assert (puzzle.grid.shape, len(nearest(*puzzle)) - 1) == (shape, steps)


def test_public_mazes_without_marks(data):
    assert (
        len(solve(load(data / "text/baekjoon2178_sample1.txt", walls="0").grid, (0, 0), (3, 5)))
        == 15
    )
    assert load(data / "text/digits_plain.txt").grid.shape == (4, 5)
    assert load(data / "text/nested_list_bool.json").grid.sum() == 15
    with pytest.raises(FormatError, match="line 11"):
        load(data / "text/digits_spaces_header.txt")
    for name in "random-32-32-10", "warehouse-10-20-10-2-1":
        grid = load(data / "mapf" / f"{name}.map").grid
        queries = load_scenarios(data / "mapf" / f"{name}-random-1.scen")
        assert all(solve(grid, start, goal) for start, goal, _ in queries)
