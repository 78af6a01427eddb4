"""Text as numbered lines."""

import json
import re
import reprlib
from collections.abc import Callable
from typing import NamedTuple

from fastmaze import FormatError
from fastmaze._formats.limits import check_bytes, check_counts

ErrorAt = Callable[[int, int, str], FormatError]  # for a row and a column, and a message

MOST_EXAMINED = 1000  # characters of a line that a guess looks at, so that long lines are fast

_FILLER = re.compile(r"```\w*|sep=.?")  # a Markdown fence, and a spreadsheet's hint


class Lines(NamedTuple):
    """Consecutive lines of a file, or a list of strings in it."""

    rows: list[str]  # without trailing white space
    first: int  # the place of rows[0] in `file`, from 0
    file: list[str]  # every line or string, as it was
    stated_size: tuple[int, int, int] | None = None  # a size line's place, and its two numbers
    error_in_list: ErrorAt | None = None

    def between(self, begin: int, end: int) -> "Lines":
        """``rows[begin:end]``, without the blank lines at either end."""
        while begin < end and not self.rows[begin]:
            begin += 1
        while begin < end and not self.rows[end - 1]:
            end -= 1
        return self._replace(rows=self.rows[begin:end], first=self.first + begin)

    def after(self, count: int) -> "Lines":
        return self.between(count, len(self.rows))

    def unstripped(self, row: int) -> str:
        """The line as it is in the file. `row` may lie outside `rows`."""
        return self.file[self.first + row] if 0 <= self.first + row < len(self.file) else ""

    def error(self, row: int, col: int, why: str) -> FormatError:
        if self.error_in_list:
            return self.error_in_list(row, col, why)
        return FormatError(f"line {self.first + row + 1}, column {col + 1}: {why}")

    def error_in(self, joined: str, offset: int, why: str) -> FormatError:
        """An error at `offset` in `joined`, which is the rows joined by newlines."""
        line_start = joined.rfind("\n", 0, offset) + 1
        return self.error(joined.count("\n", 0, offset), offset - line_start, why)

    def check_size(self, place: int, size: tuple[int, ...], shape: tuple[int, ...]) -> None:
        """Compare `shape` with the size that row `place` states, in either order."""
        if sorted(size) != sorted(shape):
            why = f"the size is given as {size[0]}x{size[1]}, but the maze is {shape[0]}x{shape[1]}"
            raise self.error(place, 0, f"{why}; correct it, or check whether the file was cut off")


def as_text(content: bytes | str) -> str:
    if isinstance(content, str):
        return content
    # A byte that is no UTF-8 does no harm in a title, and is an unknown character in a maze.
    return content.decode(json.detect_encoding(content), "replace")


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


def listed_lines(strings: list[str], error_at: ErrorAt) -> Lines:
    for row, text in enumerate(strings):
        if not text or "\n" in text or "\r" in text:
            raise error_at(row, 0, "this string is not one row; give each a single line of cells")
    return Lines([text.rstrip() for text in strings], 0, strings, error_in_list=error_at)


def quoted(value: object) -> str:
    """A short form of something from a file, with control characters escaped."""
    return reprlib.repr(value)
