"""`walls`, `floor` and `threshold`."""

import io
import json

import numpy as np
import pytest

from fastmaze import (
    FormatError,
    MazeError,
    load,
    parse,
)
from tests.support.text_forms import GRID, npy, table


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
    ("row", "options", "walls"),
    [
        ([0, 1, 10, 2], {"walls": "10"}, [0, 0, 1, 0]),
        ([0, 1, 3, 2], {"walls": "12"}, [0, 1, 0, 1]),
        ([0, 1, 3, 2], {"walls": "12,3"}, [0, 0, 1, 0]),
        ([0, 5, 0.5, np.nan], {"walls": "0.5, nan"}, [0, 0, 1, 1]),
        ([-1, 7, 0, 1], {"floor": "-1"}, [0, 1, 1, 1]),
        ([10, 1, 0, 3], {"floor": "10"}, [0, 1, 1, 1]),
        ([0, 1, 3, 2], {"floor": "0,2"}, [0, 1, 1, 0]),
        ([0.5, 0.51, -1, np.nan], {"threshold": 0.5}, [0, 1, 0, 1]),
        ([0, 5, 4, 9], {"threshold": 4}, [0, 1, 0, 1]),
        ([0, 5, 4, 9], {"threshold": -1}, [1, 1, 1, 1]),
    ],
)
def test_options_mean_the_same_for_every_form_of_numbers(row, options, walls):
    files = [table(",", [row]).encode(), json.dumps([row]).encode(), npy([row])]
    if set(row) <= set(range(10)) and options.get("walls") != "12,3":
        files.append(table("", [row]).encode())
    for file in files:
        assert load(io.BytesIO(file), **options).grid.tolist() == [walls], file


def test_floor_leaves_the_marks():
    grid, start, goal = parse("S.~\nT#G", floor=".~")
    assert (grid.tolist(), start, goal) == ([[0, 0, 0], [1, 1, 0]], (0, 0), (1, 2))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("0 1", {"walls": "1", "floor": "0"}, "both given"),
        ("0 1", {"floor": "0", "threshold": 1}, "both given"),
        ("0 1", {"walls": "#"}, "names no number"),
        ("0 1", {"threshold": np.nan}, "threshold=nan"),
        ("#.", {"threshold": 1}, "has none"),
        ("#.", {"floor": "light"}, "only to pictures"),
    ],
)
def test_options_that_cannot_apply(text, options, message):
    with pytest.raises(MazeError, match=message):
        parse(text, **options)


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
        parse("PK\3\4\0\0\1")
