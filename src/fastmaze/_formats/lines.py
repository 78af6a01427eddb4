"""A text maze as numbered lines, and what may stand above it: a title and a size line."""

from __future__ import annotations

import re
import reprlib
from typing import NamedTuple

from fastmaze._errors import FormatError
from fastmaze._formats.puzzle import MAX_LINES, check_file_bytes

# Lines that count as blank: a Markdown fence, and a spreadsheet's hint and empty rows.
_FILLER = re.compile(r"(```\w*|sep=.|[,;]+)\s*")
VALUE_WORDS = {"true": 1, "false": 0, "nan": 1, "inf": 1}


class Lines(NamedTuple):
    rows: list[str]  # without trailing white space
    first: int  # the file's line number of rows[0]
    lengths: list[int]  # of the rows as they were, trailing white space included

    def after(self, count: int) -> Lines:
        """Without the first `count` rows, and any blank ones that follow them."""
        while count < len(self.rows) and not self.rows[count]:
            count += 1
        return Lines(self.rows[count:], self.first + count, self.lengths[count:])

    def error(self, row: int, col: int, message: str) -> FormatError:
        return FormatError(f"line {self.first + row}, column {col + 1}: {message}")


def quoted(text: str) -> str:
    """A short form of text from a file, with all that a terminal would act on escaped."""
    return reprlib.repr(text)


def split_lines(text: str) -> Lines:
    check_file_bytes(len(text))
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES + 100:  # a maze of the most rows, and its header
        raise FormatError(f"the file is past the limit of {MAX_LINES:,} lines; use a smaller maze")
    raw = text.split("\n")
    rows = ["" if _FILLER.fullmatch(line) else line.rstrip() for line in raw]
    while rows and not rows[-1]:
        rows.pop()
    if not rows:
        raise FormatError("line 1, column 1: the file is empty; it needs at least one row of cells")
    return Lines(rows, 1, list(map(len, raw[: len(rows)]))).after(0)


def skip_title(lines: Lines, alphabet: set[str]) -> Lines:
    """Drop leading lines of prose: lines with a word that the maze's `alphabet` cannot spell."""
    for count, line in enumerate(lines.rows):
        if line and not _is_prose(line, alphabet, len(lines.rows[-1])):
            return lines.after(count)
    return lines  # no maze at all, which the reader will report from the first line


def _is_prose(line: str, alphabet: set[str], width: int) -> bool:
    if alphabet.issuperset(line):
        return False
    words = re.findall(r"(?<!\w)[^\W\d_]{2,}", line[:1000])
    if all(alphabet.issuperset(word) or word.lower() in VALUE_WORDS for word in words):
        return False
    if len(line) == width and all(len(set(word)) == 1 for word in words):  # a run of one tile
        return False
    # A row of the maze with a few stray letters in it must be reported, not dropped.
    return 2 * sum(map(len, words)) > len(line) or (len(line) != width and not _is_table_row(line))


def _is_table_row(line: str) -> bool:
    fields = re.split(r"[\s,;]+", line[:1000])
    return len(fields) > 2 and 2 * sum(field in ("0", "1") for field in fields) > len(fields)


def take_size_line(lines: Lines) -> tuple[Lines, tuple[int, int] | None]:
    """The lines below an opening "rows cols", or a square's side alone, and that size."""
    match = re.fullmatch(
        r"\s*([1-9]\d{0,8})(?:(?:\s*[,;x×]\s*|\s+)([1-9]\d{0,8}))?[,;]*", lines.rows[0]
    )
    body = lines.after(1)
    if not match or not body.rows:
        return lines, None
    size = int(match[1]), int(match[2] or match[1])
    if match[2]:  # or else the first row of a table of two columns
        is_pair = re.fullmatch(r"\s*[-+]?\w[-+.\w]*[\s,;]+[-+]?\w[-+.\w]*[,;]*", body.rows[0])
        is_size = not is_pair or (2 in size and len(body.rows) in size)
    else:  # or else a first row of packed digits
        is_size = size[0] == len(body.rows) and len(match[1]) != len(body.rows[0].strip())
    return (body, size) if is_size else (lines, None)


def check_stated_size(lines: Lines, stated: tuple[int, int], shape: tuple[int, ...]) -> None:
    """Either order will do, since some files give the width first."""
    if sorted(stated) != sorted(shape):
        raise lines.error(
            0,
            0,
            f"the size is given as {stated[0]}x{stated[1]}, but the maze is {shape[0]}x{shape[1]}; "
            "correct the size, or check whether the file was cut off",
        )
