"""Mazes drawn in "+--+" or "o---o" style. Each wall line and each room becomes one cell."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import numpy as np

from fastmaze._formats.legend import GOAL, START, WALL, Legend, read_characters, to_puzzle

if TYPE_CHECKING:
    from fastmaze._formats.lines import Lines
    from fastmaze._formats.puzzle import Puzzle


def recognises(lines: Lines) -> bool:
    return any(re.search(r"[+o]-+[+o]", row) for row in lines.rows[:3])


def read(lines: Lines, walls: str | None) -> Puzzle:
    corner = "+" if "+" in lines.rows[0] else "o"
    kinds = read_characters(lines, Legend(walls, corner + "-|", " ."))
    top, bottom = lines.rows[0], lines.rows[-1]
    if len(lines.rows) < 3 or not bottom.endswith(corner) or len(bottom) != len(top):
        raise lines.error(
            len(lines.rows) - 1, len(bottom), "the drawing looks cut off; complete its bottom wall"
        )
    if "" in lines.rows[::2]:
        raise lines.error(
            2 * lines.rows[::2].index(""), 0, "a blank line in the drawing; remove it"
        )
    posts = [match.start() for match in re.finditer(re.escape(corner), top)]
    if len(posts) < 2 or kinds.shape[1] != len(top):
        widest = max(range(len(lines.rows)), key=lambda row: len(lines.rows[row]))
        raise lines.error(widest, len(top), "this is outside the top wall; line the drawing up")

    # Posts and the stretches between them take turns. A stretch is as much as its largest kind.
    pitch = max(2, int(np.gcd.reduce(np.diff(posts))))
    on_posts = np.arange(posts[0], len(top), pitch)
    begins = np.column_stack([on_posts, on_posts + 1]).ravel()
    begins = begins[begins < len(top)]
    merged = np.maximum.reduceat(kinds, begins, axis=1)
    partly_wall = np.logical_or.reduceat(kinds == WALL, begins, axis=1) & np.logical_or.reduceat(
        kinds != WALL, begins, axis=1
    )
    two_marks = (merged == GOAL) & np.logical_or.reduceat(kinds == START, begins, axis=1)
    for row, col in np.argwhere(partly_wall | two_marks)[:1].tolist():
        raise lines.error(
            row, begins[col], "this stretch is not one thing; line its walls up with the corners"
        )
    return to_puzzle(merged, lambda row, col, why: lines.error(row, begins[col], why))
