"""Text that is broken, ambiguous, of another format or too large."""

import io
import json
import tracemalloc

import pytest

from fastmaze import (
    FormatError,
    load,
    parse,
)


@pytest.mark.parametrize("walls", [None, "#"])
@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("TWOW\n....\n.##.", 1),
        ("....\n.##.\nTWOW", 3),
        ("v10\n010\n000", 1),
        ("y,a,b\n0,0,1\n1,0,0", 1),
        ("name,a,b\n0,0,1\n1,0,0", 1),
        ("error 0.9 0.3\n0.1 0.2 0.4", 1),
        ("TW.T\n.......\n.##....", 1),
        (".....\n.##..\nTrees", 3),
        ("id: 7\n1 1 1\n0 0 0", 1),
        ("A,B,C\n0,#,0\n0,0,0", 1),
        ('"S#G"\n"..."', 1),
        ("| |_|\n|_ _|", 1),
        ("01234\n#...#\n#####", 1),
        ("x,z,w\n0,#,0\n0,0,0", 1),
        ("###\n# #\nLevel two\n# #\n###", 3),
    ],
)
def test_a_line_that_could_be_either_is_refused(text, line, walls):
    with pytest.raises(FormatError, match=f"line {line},"):
        parse(text, walls=walls)


@pytest.mark.parametrize("walls", [None, "1", "dark"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<?xml version="1.0"?>\n<svg>\n<path d="M 0 0"/>\n</svg>', "SVG.*PNG"),
        ('<map version="1.9" tilewidth="8">\n<data>\n0,1,\n0,0\n</data></map>', "Tiled.*CSV"),
        (json.dumps({"layers": [{"data": [0] * 9000, "type": "tilelayer"}]}), "Tiled.*CSV"),
        ('  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0', "pyamaze.*table"),
        ("row,col,wall\n0,0,1\n0,1,0", "coordinates"),
        ("version 1\n0 a.map 9 5 8 1 2 4 7.24", "scenario"),
        ("My maze\n\n|   |   |\n|:-:|:-:|\n| # | . |", "line 3.*Markdown.*commas"),
        ("0 | 1 | 0\n0 | 0 | 0", "line 1.*bars"),
        ("voxel 4 4 4\n1 0 3", "2-D"),
        ("%!PS-Adobe-3.0\n%%BoundingBox: 0 0 9 9", "PostScript"),
    ],
    ids=lambda value: value[:12],
)
def test_other_formats_are_refused_by_name(text, message, walls):
    with pytest.raises(FormatError, match=message):
        load(io.BytesIO(text.encode()), walls=walls)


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
        ("0,1,0\n0,,1", "line 2, column 3: '' is not a number"),
        ("0,zz,0,1\n0,1,1,1", "line 1, column 3: 'zz' is not a number"),
        ("0,1,2\n0,0,1", "line 1, column 1: .*column numbers"),
        ("0,0,1\n1,0,0\n2,1,0", "line 1, column 1: .*row numbers"),
        ("0 1\n0 0\n\n1 1\n0 0", "line 3, column 1: a second maze"),
        ("0\t\t1\n1\t1\t1", "line 1, column 3: '' is not a number"),
        ("WWWW\nS..#\n...G", "line 1, column 1: unknown character 'W'"),
        ("S . #\n# #\nG . .", "line 2, column 4: this row has 2 cells"),
        ("3 3\n010\n000", "line 1, column 1: the size is given as 3x3, but the maze is 2x3"),
        ("3 2\n0 1\n0 0", "line 1, column 1: the size is given as 3x2"),
        ("[[0, 1],\n [0, 0]", "line 2, column 8: .*cut off"),
        ("[[0, 1],\n [0]]", "line 2, column 4: this row has 1 cell and"),
        ("{'maze': [[0]], 'start': [0, 0]}", "more after the list"),
        ("0,0,0\n,,\n0,0,0", "line 2, column 1: .*all empty"),
        ("0\t0\n\t\n0\t0", "line 2, column 1: .*all empty"),
        (";;\n0.0;0.0;0.0", "line 1, column 1: .*all empty"),
        ("0.0,1.0\n0.0,0.0\n,", "line 3, column 1: .*this row are all empty"),
        ("S,1,G\n,,", "line 2, column 1: .*this row are all empty"),
        ("S,#,G,\n#,#,#,", "line 1, column 7: .*this column are all empty"),
        (",0,1\n0,0.0,\n1,1.0,", "line 1, column 5: .*this column are all empty"),
        ("c0,c1,c2\n1,1,\n1,0,", "line 1, column 9: .*column 'c2' are all empty"),
        ("c0\tc1\tc2\n1\t1\t\n1\t0\t", "line 1, column 9: .*column 'c2' are all empty"),
        ("# x y\n0 0\n0 1\n0 2\n1 2", "coordinates"),
        ("SBBB\nBBB.\n#BBG", "line 1, column 2: there are too many B's"),
        ("TW.TWTW\n.......\n.##....", "line 1, column 1: unknown character 'T'"),
        ("#REF!,1,0\n0,0,0", "line 1, column 1: '#REF!' is not a number"),
        ("0,0,0\n#REF!,1,0\n0,0,0", "line 2, column 1: '#REF!' is not a number"),
        ("n/a,0.9,0.3\n0.1,0.2,0.4", "line 1, column 1: 'n/a' is not a number"),
        ("0.1,0.2,0.4\nabout 1,0.9,0.3", "line 2, column 1: 'about 1' is not a number"),
        ('{"size": 1, "maze": [[0]],}', "line 1, column 2.: .*not valid JSON"),
        (",1,0\n0,0,1\n1,0,0", "line 1, column 1: .*header above an index"),
        ("1,2,3,4\n0,1,0,0", "line 1, column 1: .*column numbers"),
        (",0,1\n0,0,1\n1,0,q", "line 3, column 5: 'q' is not a number"),
        ("[[0, 1],\n [0, null]]", "line 2, column 6: None is not a number"),
        ('{"n": 1,\n "maze": ["S.", ".?"]}', "line 2, column 19: unknown character"),
        ('{"a": [[0, 1, 0]], "b": [[1, 1, 0]]}', "2 grids, under .'a', 'b'"),
        ('{"size": 3, "walls": [[0, 1], [1, 1]]}', "no grid"),
        ("[[[0, 1]], [[1, 1]]]", "2 grids"),
        ('{"rows": [[{"open": 1}, {"open": 0}]]}', "objects as cells"),
        ("3 4\n. @ . .\n. . . .\n. . . .\n1\n0 0 0 2", "line 5, column 2: this row has 1 cell"),
        ("3\n0 5 5\n1 9 5\n2 9 9\n0 1\n1 2", "1 to 3 cells form no grid"),
        ("3\n0,5,5\n1,9,5\n2,9,9\n0,1\n1,2", "1 to 3 cells form no grid"),
        ("1 1 1\n1 k 0\n1 1 1", "line 2, column 3: 'k' is not a number.*--walls"),
        ("1111\n1  1\n1111", "line 1, column 1: unknown character '1'.*--walls"),
        ('{"size": 3, "maze": }', "line 1, column 21: .*not valid JSON"),
        pytest.param("[" * 100_000, "not valid JSON", id="deep"),
        ("*****\n*S#G*\n*****", "line 1, column 1: unknown character '.'"),
        ("#####\nSx#xG\n#xxx#\n#####", "line 2, column 2: .*walls or a route"),
        ("XXXX\nXO.X\nXXXX", "unknown character 'O'"),
        ("█▀█\n█ █", "line 1, column 2: .*one plain character"),
        ("┌─┬─┐\n│ │ │", "line 2, column 6: .*cut off"),
        ("┌──┐\n│ ┌┘\n└─┘", "not evenly spaced"),
        (" _ _\n|_| |\n| | |", "line 3, column 1: .*cut off"),
        ("int m[2][2] = {{0, 1}};", "given as 2x2"),
        ("+--+\n|  |\n+-", "line 3, column 3: .*cut off"),
        ("+--+--+\n| |   |\n+--+--+", "line 2, column 2: different kinds of cell"),
        ("type octile\nheight 2\nwidth 2\nmap\n..", "line 6, column 1: the map has 1 row,"),
        ("type octile\nheight 1\nwidth 2\nmap\n...", "line 5, column 3: .*width 2"),
        ("type octile\nheight 1", "line 3, column 1: expected"),
        ("type octile\nheight 99999\nwidth 99999\nmap\n.", "past the limit"),
        pytest.param("#" * 10_000 + "\n#" * 10_000, "past the limit", id="huge once padded"),
    ],
)
def test_broken_text(text, message):
    with pytest.raises(FormatError, match=message):
        parse(text)


@pytest.mark.parametrize("text", ["1,2,3\n0,0,0", "1;0\n2;0\n3;0", "0 1 2 3\n0 0 0 1"])
def test_a_table_that_counts_up_reads_below_the_size_line_that_is_advised(text):
    with pytest.raises(FormatError, match="put the line") as refusal:
        parse(text)
    size = str(refusal.value).split("'")[1]
    cells = [[int(cell != "0") for cell in row[::2]] for row in text.splitlines()]
    assert parse(f"{size}\n{text}").grid.tolist() == cells


def test_a_huge_file_is_refused_unread(tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(2**30)
    with pytest.raises(FormatError, match="512 MiB"):
        load(tmp_path / "huge")


@pytest.mark.parametrize(
    ("before", "piece", "after"),
    [("", "G.", ""), ("[", "[0],", "[0]]"), ("m = [", "(0,),", "]"), ("[", '"#",', '"#"]')],
)
def test_too_many_goals_or_rows_are_refused_before_they_are_built(before, piece, after):
    text = before + piece * 1_100_000 + after
    tracemalloc.start()
    try:
        with pytest.raises(FormatError, match=r"past the limit.*1,000,000"):
            parse(text)
        assert tracemalloc.get_traced_memory()[1] < 8 * len(text)
    finally:
        tracemalloc.stop()
