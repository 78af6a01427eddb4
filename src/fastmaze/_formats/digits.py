"""Packed digits, one a cell."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from fastmaze._formats.legend import MARKS, Legend, check_even_rows, read_characters, to_puzzle

if TYPE_CHECKING:
    from fastmaze._formats.lines import Lines
    from fastmaze._formats.puzzle import Puzzle


def recognises(lines: Lines) -> bool:
    return any(re.match(rf"\s*[{''.join(MARKS)}]*\d", row) for row in lines.rows[:2])


def read(lines: Lines, walls: str | None) -> Puzzle:
    lines = lines._replace(rows=[row.strip() for row in lines.rows])
    check_even_rows(list(map(len, lines.rows)), lines.error)
    return to_puzzle(read_characters(lines, Legend(walls, "123456789", "0")), lines.error)
