"""Cells split by spaces, tabs, commas or semicolons: CSV, and what ``np.savetxt`` writes."""

from __future__ import annotations

import itertools
import re
from typing import TYPE_CHECKING

import numpy as np

from fastmaze._formats.legend import (
    FLOOR_CHARACTERS,
    UNKNOWN,
    FieldLegend,
    check_even_rows,
    to_puzzle,
)
from fastmaze._formats.lines import quoted
from fastmaze._formats.puzzle import check_file_shape

if TYPE_CHECKING:
    from collections.abc import Callable

    from fastmaze._errors import FormatError
    from fastmaze._formats.lines import Lines
    from fastmaze._formats.puzzle import Puzzle

    ErrorInRow = Callable[[int, int, str], FormatError]  # for a place in a row's text


def recognises(lines: Lines) -> bool:
    first = lines.rows[0].strip()
    if re.search(r"[,;]|\S\t|\d +\w|\w +-?\d|\d\.0+$|\d\.\d+e[-+]\d|(?i:true|false)", first):
        return True
    # Spaced characters, if there is another floor than the spaces.
    rows = [row.strip() for row in lines.rows]
    return (
        len(first) > 2
        and not any(row[1::2].strip() or " " in row[::2] for row in rows)
        and any(floor in row for row in rows for floor in FLOOR_CHARACTERS.strip())
    )


def read(lines: Lines, walls: str | None) -> Puzzle:
    separator = next((mark for mark in ";\t," if mark in lines.rows[0].strip()), None)
    filled = [place for place, row in enumerate(lines.rows) if row]
    rows = [lines.rows[place].rstrip(",;") for place in filled]
    heights = [len(list(block)) for full, block in itertools.groupby(lines.rows, bool) if full]
    if len(heights) > 1 and min(heights) == max(heights) > 1:
        raise lines.error(heights[0], 0, "a second maze seems to follow this blank line; keep one")
    top, side = rows[0].split(separator, 9), [row.split(separator, 1)[0] for row in rows[:9] if row]
    for fields, what in (top[:9], "row looks like column"), (side, "column looks like row"):
        if len(fields) > 2 and [field.strip() for field in fields] == [*"012345678"[: len(fields)]]:
            raise lines.error(0, 0, f"this {what} numbers; save the table without them")
    return read_fields(
        rows, separator, walls, lambda row, col, why: lines.error(filled[row], col, why)
    )


def read_fields(
    rows: list[str], separator: str | None, walls: str | None, error_in_row: ErrorInRow
) -> Puzzle:
    """`separator` is as for ``str.split``."""

    def error_at(row: int, col: int, why: str) -> FormatError:
        pattern = r"\S+" if separator is None else f"(?:^|(?<={separator}))[^{separator}]*"
        field = next(itertools.islice(re.finditer(pattern, rows[row]), col, None), None)
        return error_in_row(row, field.start() if field else len(rows[row]), why)

    legend = FieldLegend(walls)
    packed = []
    for row in rows:
        check_file_shape(len(rows), row.count(separator) if separator else len(row) // 32)
        packed.append(bytes(map(legend.__getitem__, row.split(separator) if row else ())))
        check_file_shape(len(rows), len(packed[-1]))
    for place, kinds in enumerate(packed):
        if (col := kinds.find(UNKNOWN)) >= 0:
            field = quoted(rows[place].split(separator)[col])
            raise error_at(
                place, col, f"{field} is no number or mark; write 0 for floor, 1 for a wall"
            )
    check_even_rows(list(map(len, packed)), error_at)
    if not packed[0]:
        raise error_at(0, 0, "the rows are empty; a maze needs at least one cell")
    return to_puzzle(np.frombuffer(b"".join(packed), np.uint8).reshape(len(rows), -1), error_at)
