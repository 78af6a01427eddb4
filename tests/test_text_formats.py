"""One small maze in every form that people write it, and the ways that files go wrong."""

import io
import json

import numpy as np
import pytest

from fastmaze import FormatError, MazeError, load, load_scenarios, nearest, parse, render, solve
from tests import grids

GRID = [[1, 1, 1, 1, 1], [1, 0, 1, 0, 1], [1, 0, 0, 0, 0], [1, 1, 1, 1, 1]]
HASHES = "#####\n#S#G#\n#\n#####"
DOTS = "#####\n#S#G#\n#....\n#####"
DIGITS = "11111\n1S1F1\n10000\n11111"


def table(separator, rows=None):
    return "\n".join(separator.join(map(str, row)) for row in rows or DIGITS.split())


def savetxt(**options):
    stream = io.StringIO()
    np.savetxt(stream, GRID, **options)
    return stream.getvalue()


MARKED = {
    "lost spaces": HASHES,
    "dots": DOTS,
    "indented dots": "  " + DOTS.replace("\n", "\n  "),
    "indented": "  " + HASHES.replace("\n", " \n  "),
    "indented and spaced": "  " + table(" ", DOTS.replace(".", "o").split()).replace("\n", "\n  "),
    "lower case": DOTS.lower(),
    "pacman": "%%%%%\n%P%.%\n%    \n%%%%%",
    **{f"walls of {wall}": HASHES.replace("#", wall) for wall in "X█*"},
    **{marks: DOTS.translate(str.maketrans("SG", marks)) for marks in ["AB", "SE", "PF"]},
    "packed": DIGITS,
    "size line": "4 5\n" + DIGITS,
    "width first": "5x4\n\n" + DOTS,
    "spaced characters": table(" ", DOTS.split()),
    "characters in CSV": table(",", DOTS.split()),
    "spreadsheet": "sep=;\nMy maze;;;;\n;;;;\n" + table(";").replace("\n", "\n;;;;\n", 1),
    "markdown": f"```text\n{DOTS}\n```",
    "trailing commas": table(",").replace("\n", ",\n"),
    **{f"split by {separator!r}": table(separator) for separator in [" ", "\t", ",", ", ", ";"]},
    "quoted": json.dumps([list(row) for row in DOTS.split()]),
}
UNMARKED = {
    "savetxt": savetxt(),
    "savetxt with a header": savetxt(fmt="%d", delimiter=",", header="my maze"),
    "decimal commas": savetxt(fmt="%.1f", delimiter=";").replace(".", ","),
    "size line": "4 5\n" + table(" ", GRID),
    "255": table(" ", (np.array(GRID) * 255).tolist()),
    "booleans": table(",", np.array(GRID, bool).tolist()),
    "json": json.dumps(np.array(GRID, bool).tolist(), indent=2),
    "json object": json.dumps({"maze": GRID}),
    "python": f"maze = [  # 1 is [a] wall\n{str(GRID)[1:-1]},\n]",
    "numpy repr": repr(np.array(GRID, np.uint8)),
    "numpy str": str(np.array(GRID)),
    "c": "int maze[4][5] = " + str(GRID).translate(str.maketrans("[]", "{}")) + "; /* end */",
    "moving ai": "type octile\nheight 4\nwidth 5\nmap\n@@@@@\nT.WG@\nO.S..\n@@@@@",
}
DRESSINGS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "blank lines": lambda text: f"\n \n{text}\n\n".encode(),
    "title": lambda text: f"Maze number 1, by me\n\n{text}".encode(),
    "short title": lambda text: f"Level\n{text}".encode(),
    "windows title": lambda text: "Labyrinthe d'été\n".encode("cp1252") + text.encode(),
}


@pytest.mark.parametrize("dress", DRESSINGS.values(), ids=DRESSINGS)
def test_every_form(dress):
    for forms, ends in (MARKED, ((1, 1), (1, 3))), (UNMARKED, (None, None)):
        for name, text in forms.items():
            grid, start, goal = load(io.BytesIO(dress(text)))
            assert (grid.tolist(), grid.dtype, (start, goal)) == (GRID, np.uint8, ends), name


@pytest.mark.parametrize(
    "text",
    [
        "+--+--+\n|S |G\n+  +  +\n|     |\n+--+--+",
        "o---o---o\n| s | g\no   o   o\n|       |\no---o---o",
    ],
)
def test_drawings(text):
    grid, start, goal = parse(text)
    assert render(grid, [start, goal]).split() == ["#####", "#S#G.", "#.#.#", "#...#", "#####"]


@pytest.mark.parametrize(
    ("text", "cells"),
    [("S \n# \nG ", "S. #. G."), (" S\n #\n G", ".S .# .G"), ("2 5\n# ###\n#S G#", "#.### #S.G#")],
)
def test_spaces_that_are_floor(text, cells):
    grid, start, goal = parse(text)
    assert render(grid, [start, goal]).split() == cells.split()


def test_several_goals():
    assert parse("G.S.G")[1:] == ((0, 2), [(0, 0), (0, 4)])


@pytest.mark.parametrize(
    ("text", "walls"),
    [
        ("10\n11", "0"),
        ("1 0\n1 1", "0"),
        ("[[1, 0], [1, 1]]", "0"),
        ("gB\ngg", "B"),
        ("0 100\n1 0", "100"),
        ("1 -1\n1 1", "-1"),
        ("0 255\n1 0", "255"),
    ],
)
def test_named_walls(text, walls):
    assert parse(text, walls=walls).grid.tolist() == [[0, 1], [0, 0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1, column 1: .*empty"),
        ("A title\n\n###\n#?#\n###", r"line 4, column 2: unknown character '\?'.*--walls"),
        ("##zq##\n#    #\n######", "line 1, column 3: unknown character 'z'"),
        ("##\n#\x1b", r"line 2, column 2: unknown character '\\x1b'"),
        ("#*#\n# #", "line 1, column 2: unknown character"),
        ("#S#\n# X", "line 2, column 3: a single X"),
        ("S.\n.a", "line 2, column 2: a second start"),
        ("0, S\n0, S", "line 2, column 3: a second start"),
        ("###\n#.\n###", "line 2, column 3: this row has 2 cells"),
        ("#####\n#   #\n##", "line 3, column 3: .*cut off"),
        ("###\n# #\n\n###", "line 3, column 1: a blank line"),
        ("0101\n011\n0101", "line 2, column 4: this row has 3 cells and the first has 4"),
        ("0 1 0\n0 1", "line 2, column 4: this row has 2 cells"),
        ("0,1,0\n0,,1", "line 2, column 3: '' is no number"),
        ("0,zz,0,1\n0,1,1,1", "line 1, column 3: 'zz' is no number"),
        ("0,1,2\n0,0,1", "line 1, column 1: .*column numbers"),
        ("0,0,1\n1,0,0\n2,1,0", "line 1, column 1: .*row numbers"),
        ("0 1\n0 0\n\n1 1\n0 0", "line 3, column 1: a second maze"),
        ("0\t\t1\n1\t1\t1", "line 1, column 3: '' is no number"),
        ("WWWW\nS..#\n...G", "line 1, column 1: unknown character 'W'"),
        ("S . #\n# #\nG . .", "line 2, column 4: this row has 2 cells"),
        ("3 3\n010\n000", "line 1, column 1: the size is given as 3x3, but the maze is 2x3"),
        ("3 2\n0 1\n0 0", "line 1, column 1: the size is given as 3x2"),
        ("[[0, 1],\n [0, 0]", "line 2, column 8: .*cut off"),
        ("[[0, 1],\n [0]]", "line 2, column 4: this row has 1 cells"),
        ('{"maze": [[0]], "start": [0, 0]}', "more after the list"),
        ("int m[2][2] = {{0, 1}};", "given as 2x2"),
        ("+--+\n|  |\n+-", "line 3, column 3: .*cut off"),
        ("+--+--+\n| |   |\n+--+--+", "line 2, column 2: this stretch"),
        ("type octile\nheight 2\nwidth 2\nmap\n..", "line 6, column 1: the map has 1 rows"),
        ("type octile\nheight 1\nwidth 2\nmap\n...", "line 5, column 3: .*width 2"),
        ("type octile\nheight 1", "line 3, column 1: expected"),
        ("type octile\nheight 99999\nwidth 99999\nmap\n.", "past the limit"),
        pytest.param("#" * 10_000 + "\n#" * 10_000, "past the limit", id="huge once padded"),
    ],
)
def test_broken_text(text, message):
    with pytest.raises(FormatError, match=message):
        parse(text)


def test_wrong_arguments():
    with pytest.raises(TypeError, match="load"):
        parse(b"#")
    with pytest.raises(MazeError, match="only to pictures"):
        parse("#", walls="dark")
    with pytest.raises(MazeError, match="names no number"):
        load(io.BytesIO(npy(GRID)), walls="#")
    with pytest.raises(FormatError, match="'rb'"):
        load(io.TextIOWrapper(io.BytesIO(npy(GRID)), "utf-8"))
    with pytest.raises(FormatError, match="not text"):
        load(io.BytesIO(b"PK\3\4\0\0\1"))


def test_a_huge_file_is_refused_unread(tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(2**30)
    with pytest.raises(FormatError, match="512 MiB"):
        load(tmp_path / "huge")


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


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
