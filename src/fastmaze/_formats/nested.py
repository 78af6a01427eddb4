"""Nested lists as in JSON, Python or C. They are matched as text, and never evaluated."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from fastmaze._formats.lines import check_stated_size
from fastmaze._formats.tables import read_fields

if TYPE_CHECKING:
    from fastmaze._errors import FormatError
    from fastmaze._formats.lines import Lines
    from fastmaze._formats.puzzle import Puzzle

_COMMENT = r"(?:#|//)[^\n]*|/\*[^*]*\*/"
_QUOTED = r"\"[^\"\n]?\"|'[^'\n]?'"
_OPENING = r"[\[{(](?=\s*[\[{(]\s*(?:-?\d|[\"']|(?i:true|false)))"
_ROW = r"\s*[\[{(]([^\[\]{}()]*)[\]})]\s*,?"


def recognises(lines: Lines) -> bool:
    head = "\n".join(row[:1000] for row in lines.rows[:20])
    return re.search(_OPENING, _blank(head)) is not None


def read(lines: Lines, walls: str | None) -> Puzzle:
    text = _blank("\n".join(lines.rows))

    def error(offset: int, why: str) -> FormatError:
        return lines.error(
            text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset) - 1, why
        )

    opening = re.search(_OPENING, text)
    end = begin = opening.end() if opening else 0
    rows, offsets = [], []
    next_row = re.compile(_ROW).match
    while row := next_row(text, end):
        rows.append(row[1].rstrip().removesuffix(","))
        offsets.append(row.start(1))
        end = row.end()
    if not rows or not re.compile(r"\s*[\]})]").match(text, end):
        raise error(end, "expected another row or a closing bracket; is the file cut off?")
    ending = re.compile(r"[\s\]});,]*(?:dtype=[\w.]+[\s)]*)?").match(text, end)
    if ending and ending.end() < len(text):
        raise error(ending.end(), "there is more after the list of rows; keep only the list")
    if text.lstrip().startswith("{") and "," in text[:begin]:  # a JSON object with other keys
        raise error(text.index(","), "there is more before the list of rows; keep only the list")

    separator = "," if any("," in row for row in rows) else None
    puzzle = read_fields(
        rows, separator, walls, lambda row, col, why: error(offsets[row] + col, why)
    )
    if declared := re.search(r"\[(\d{1,9})\]\s*\[(\d{1,9})\]\s*=\s*\{$", text[:begin]):
        check_stated_size(lines, (int(declared[1]), int(declared[2])), puzzle.grid.shape)
    return puzzle


def _blank(text: str) -> str:
    """Comments become spaces, so that all else keeps its place."""
    return re.sub(
        f"({_QUOTED})|{_COMMENT}", lambda match: match[1] or re.sub(".", " ", match[0]), text
    )
