"""Mazes of one character a cell: "#" and space, and their kin."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import numpy as np

from fastmaze._formats.legend import (
    FLOOR,
    FLOOR_CHARACTERS,
    GOAL,
    MARKS,
    NAME_THE_WALLS,
    WALL,
    WALL_CHARACTERS,
)
from fastmaze._formats.limits import check_shape
from fastmaze._formats.puzzle import Reading
from fastmaze._formats.text.cells import check_even_rows, kinds_of_characters, to_puzzle
from fastmaze._formats.text.solutions import ROUTE_CHARACTERS, is_solution

if TYPE_CHECKING:
    from collections.abc import Callable

    from fastmaze._formats.legend import Legend
    from fastmaze._formats.text.cells import ErrorAt, Kinds
    from fastmaze._formats.text.lines import Lines

_QUOTED = re.compile(r"\s*\[?([\"']).*\1\]?")
_LONE_WALL_CHARACTERS = "*@"  # walls only where no others are: they also mark paths and players


def read(lines: Lines, legend: Legend) -> Reading:
    """From a file, where spaces may be cells or layout, and may have been trimmed."""
    _refuse_what_is_not_cells(lines, legend)
    kind_of = _choose_kinds(lines.rows, legend, lines.error)
    has_dots = kind_of(".") != GOAL and any("." in row for row in lines.rows)
    spaces_are_cells = not has_dots or any(" " in row.lstrip() for row in lines.rows)
    if not spaces_are_cells:
        check_even_rows(list(map(len, lines.rows)), lines.error)
    kinds = kinds_of_characters(lines.rows, kind_of, lines.error)
    _refuse_broken_rows(lines, kind_of)

    # Spaces beside an outer wall are layout. Beside open ground, they are more of it.
    left = min(len(row) - len(row.lstrip()) for row in lines.rows if row)
    above = 0
    if spaces_are_cells:
        above, below, right = _open_ground_around(lines, kinds[:, left:])
        left = left if _is_mostly_wall(kinds[:, left]) else 0
        if above or below or right:
            check_shape(above + len(kinds) + below, kinds.shape[1] + right)
            kinds = np.pad(kinds, ((above, below), (0, right)), constant_values=kind_of(" "))
    return Reading(
        to_puzzle(kinds[:, left:], lambda row, col, why: lines.error(row - above, col + left, why))
    )


def read_cells(rows: list[str], legend: Legend, error_at: ErrorAt) -> Reading:
    """From a list or table, where every character is a cell."""
    check_even_rows(list(map(len, rows)), error_at)
    kinds = kinds_of_characters(rows, _choose_kinds(rows, legend, error_at), error_at)
    return Reading(to_puzzle(kinds, error_at))


def _choose_kinds(rows: list[str], legend: Legend, error_at: ErrorAt) -> Callable[[str], int]:
    """Some characters go by the company that they keep."""
    check_shape(len(rows), max(map(len, rows)))
    text = "".join(rows)
    walls = "".join(character for character in WALL_CHARACTERS if character in text)
    walls = walls or next((c for c in _LONE_WALL_CHARACTERS if c in text), "")
    floor = FLOOR_CHARACTERS
    if legend.named is None and walls == "X" and "." not in text:
        floor += "O" * (text.count("O") > 1)  # a single one would be a mark
    elif legend.named is None and len(walls) > 1:
        _refuse_doubtful_crosses(rows, text, error_at)
    if legend.named is None and walls:
        route = "".join(c for c in ROUTE_CHARACTERS if c in text and c not in walls)
        floor += route if route and is_solution(rows, route) else ""
    kind_of = legend.for_characters(walls, floor)

    is_pacman = "%" in text and kind_of("%") == WALL and kind_of(".") == FLOOR
    has_goal = is_pacman and any(mark in text for mark in MARKS if kind_of(mark) == GOAL)
    if is_pacman and not has_goal and text.count(".") == 1:
        return lambda character: GOAL if character == "." else kind_of(character)
    return kind_of


def _refuse_doubtful_crosses(rows: list[str], text: str, error_at: ErrorAt) -> None:
    """Among other walls, X may be something else."""
    count = text.count("X") + text.count("x")
    if count == 1:
        why = (
            f"a single X among other walls could be a mark; write a goal as G, or {NAME_THE_WALLS}"
        )
    elif count and is_solution(rows, "Xx"):
        why = f"the X's from here could be walls or a route; {NAME_THE_WALLS}"
    else:
        return
    row = next(row for row, line in enumerate(rows) if "x" in line.lower())
    raise error_at(row, rows[row].lower().index("x"), why)


def _refuse_what_is_not_cells(lines: Lines, legend: Legend) -> None:
    """Naming the walls would make these readable, and wrong."""
    top = "".join(row[:1000] for row in lines.rows[:10])
    if {*"_|"} <= set(top) <= {*"_| .", *MARKS}:
        raise lines.error(0, 0, "a drawing in underscores needs its top wall, as in ' _ _'; add it")
    if not {*"\"'"} & set(legend.named or "") and all(map(_QUOTED.fullmatch, lines.rows)):
        raise lines.error(0, 0, "the rows are in quotes; remove them, or make a JSON list of them")


def _refuse_broken_rows(lines: Lines, kind_of: Callable[[str], int]) -> None:
    """Rows may have lost their trailing spaces, but not like this between side walls."""
    *rows, last = lines.rows
    if len(rows) < 2 or not all(
        kind_of(first) == WALL for first in {r[0] for r in lines.rows if r}
    ):
        return
    if "" in rows:
        raise lines.error(rows.index(""), 0, "a blank line inside the maze; remove it")
    width = len(rows[0])
    if len(last) < width - 2 and all(len(row) == width for row in rows):
        raise lines.error(
            len(rows),
            len(last),
            f"the last row has {len(last)} cells and the others have {width}; the file looks cut "
            "off, so complete the row, with '.' for floor",
        )


def _open_ground_around(lines: Lines, kinds: Kinds) -> tuple[int, int, int]:
    """How many rows above and below, and columns to the right, are spaces of the maze's own."""
    width = len(lines.unstripped(0))
    if any(len(lines.unstripped(row)) != width for row in range(len(kinds))):
        return 0, 0, 0

    def rows_beyond(edge: int, step: int) -> int:
        count = 0
        is_outer_wall = kinds[edge, 0] == kinds[edge, -1] == WALL and _is_mostly_wall(kinds[edge])
        while not is_outer_wall and lines.unstripped(edge + step * (count + 1)) == " " * width:
            count += 1
        return count

    right = 0 if _is_mostly_wall(kinds[:, -1]) else width - max(map(len, lines.rows))
    return rows_beyond(0, -1), rows_beyond(len(kinds) - 1, 1), right


def _is_mostly_wall(kinds: Kinds) -> bool:
    return bool(np.mean(kinds == WALL) >= 0.5)
