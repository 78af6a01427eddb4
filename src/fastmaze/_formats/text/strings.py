"""A list of strings, each a row, from JSON or source code."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fastmaze._formats.text import characters, digits, drawings, tables
from fastmaze._formats.text.lines import Lines

if TYPE_CHECKING:
    from fastmaze._errors import FormatError
    from fastmaze._formats.legend import Legend
    from fastmaze._formats.puzzle import Reading
    from fastmaze._formats.text.cells import ErrorAt


def read_strings(rows: list[str], legend: Legend, error_at: ErrorAt) -> Reading:
    """No row is a caption here, and no space is layout."""

    class Strings(Lines):
        def error(self, row: int, col: int, why: str) -> FormatError:
            return error_at(row, col, why)

    for row, text in enumerate(rows):
        if not text or "\n" in text or "\r" in text:
            raise error_at(row, 0, "this string is not one row; give each a single line of cells")
    lines = Strings([row.rstrip() for row in rows], 0, rows)
    if drawings.recognises(lines):
        return drawings.read(lines, legend)
    if tables.recognises(lines):
        return tables.read(lines, legend, is_bare=True)
    if digits.recognises(lines):
        return digits.read(lines, legend)
    return characters.read_cells(rows, legend, error_at)
