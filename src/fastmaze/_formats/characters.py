"""Mazes of one character a cell: "#" and space, and their kin."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from fastmaze._formats.legend import (
    FLOOR_CHARACTERS,
    GOAL,
    LONE_WALL_CHARACTERS,
    NAME_THE_WALLS,
    WALL,
    WALL_CHARACTERS,
    Legend,
    check_even_rows,
    read_characters,
    to_puzzle,
)
from fastmaze._formats.puzzle import check_file_shape

if TYPE_CHECKING:
    from fastmaze._formats.lines import Lines
    from fastmaze._formats.puzzle import Puzzle


def read(lines: Lines, walls: str | None) -> Puzzle:
    text = "".join(lines.rows)
    usual = "".join(character for character in WALL_CHARACTERS if character in text)
    usual = usual or next((c for c in LONE_WALL_CHARACTERS if c in text), "")
    legend = Legend(walls, usual, FLOOR_CHARACTERS)
    if walls is None:
        _refuse_a_lone_x(lines, text, usual)
    dot_is_goal = "%" in text and legend["%"] == WALL != legend["."] and text.count(".") == 1
    if dot_is_goal and not any(mark in text for mark, kind in legend.items() if kind == GOAL):
        legend["."] = GOAL

    space_is_floor = (
        "." not in text or dot_is_goal or any(" " in row.lstrip() for row in lines.rows)
    )
    if not space_is_floor:
        check_even_rows(list(map(len, lines.rows)), lines.error)
    kinds = read_characters(lines, legend)

    # Spaces beside an outer wall are layout. Beside open ground, they are more of it.
    indent = min(len(row) - len(row.lstrip()) for row in lines.rows if row)
    if space_is_floor and np.mean(kinds[:, indent] == WALL) < 0.5:
        indent = 0
    _refuse_broken_rows(lines, legend)
    if space_is_floor and np.mean(kinds[:, -1] == WALL) < 0.5 and len(set(lines.lengths)) == 1:
        check_file_shape(len(kinds), lines.lengths[0])
        kinds = np.pad(kinds, ((0, 0), (0, lines.lengths[0] - kinds.shape[1])))
    return to_puzzle(kinds[:, indent:], lambda row, col, why: lines.error(row, col + indent, why))


def _refuse_a_lone_x(lines: Lines, text: str, walls: str) -> None:
    if len(walls) > 1 and "x" in walls.lower() and text.count("X") + text.count("x") == 1:
        row = next(row for row, line in enumerate(lines.rows) if "x" in line.lower())
        raise lines.error(
            row,
            lines.rows[row].lower().index("x"),
            f"a single X among other walls could be a mark; write a goal as G, or {NAME_THE_WALLS}",
        )


def _refuse_broken_rows(lines: Lines, legend: Legend) -> None:
    """Rows may have lost their trailing spaces, but not like this between side walls."""
    *rows, last = lines.rows
    if len(rows) < 2 or not all(legend[row[0]] == WALL for row in lines.rows if row):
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
