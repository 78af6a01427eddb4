"""Text as numbered lines."""

from __future__ import annotations

import re
import reprlib
from typing import NamedTuple

from fastmaze._errors import FormatError
from fastmaze._formats.limits import check_bytes, check_counts

_FILLER = re.compile(r"```\w*|sep=.?")  # a Markdown fence, and a spreadsheet's hint


class Lines(NamedTuple):
    """A stretch of a file."""

    rows: list[str]  # without trailing white space
    first: int  # the place of rows[0] in the file, from 0
    file: list[str]  # every line, as it was
    stated_size: tuple[int, int, int] | None = None  # a size line's place, and its two numbers

    def between(self, begin: int, end: int) -> Lines:
        """``rows[begin:end]``, less the blank ones at either end."""
        while begin < end and not self.rows[begin]:
            begin += 1
        while begin < end and not self.rows[end - 1]:
            end -= 1
        return self._replace(rows=self.rows[begin:end], first=self.first + begin)

    def after(self, count: int) -> Lines:
        return self.between(count, len(self.rows))

    def unstripped(self, row: int) -> str:
        """`row` may lie outside the stretch."""
        return self.file[self.first + row] if 0 <= self.first + row < len(self.file) else ""

    def error(self, row: int, col: int, why: str) -> FormatError:
        return FormatError(f"line {self.first + row + 1}, column {col + 1}: {why}")

    def error_in(self, joined: str, offset: int, why: str) -> FormatError:
        """For a place in the rows joined by line ends."""
        line_start = joined.rfind("\n", 0, offset) + 1
        return self.error(joined.count("\n", 0, offset), offset - line_start, why)


def split_lines(text: str) -> Lines:
    check_bytes(len(text))
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    check_counts(text.count("\n"), 0)
    file = text.split("\n")
    rows = ["" if _FILLER.fullmatch(row) else row for row in map(str.rstrip, file)]
    lines = Lines(rows, 0, file).after(0)
    if not lines.rows:
        raise FormatError("line 1, column 1: the file is empty; it needs at least one row of cells")
    return lines


def quoted(value: object) -> str:
    """A short form of something from a file, with all that a terminal would act on escaped."""
    return reprlib.repr(value)
