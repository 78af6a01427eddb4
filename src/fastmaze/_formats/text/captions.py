"""What stands above and below the rows of a maze: titles, comments and a size line.

A line is dropped only if it is no row. One that could be either is refused.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from fastmaze._formats.text import drawings
from fastmaze._formats.text.prose import REACH, Rows, has_words

if TYPE_CHECKING:
    from fastmaze._formats.legend import Legend
    from fastmaze._formats.text.lines import Lines

_SAMPLED = 200  # lines, from all over the file
_UNDERLINE = re.compile(r"-{3,}|={3,}")
_SIZE = re.compile(r"\s*([1-9]\d{0,8})(?:(?:\s*[,;x×]\s*|\s+)([1-9]\d{0,8}))?[,;]*")
_PAIR = re.compile(r"\s*[-+]?\w[-+.\w]*[\s,;]+[-+]?\w[-+.\w]*[,;]*")


def without_captions(lines: Lines, legend: Legend) -> Lines:
    rows = lines.rows
    sample = [row for row in rows[:: 1 + len(rows) // _SAMPLED] if row.strip(",;")]
    maze = Rows(sample or rows[:1], legend.named)

    def is_caption(row: int, beside: int) -> bool:
        line = rows[row]
        if not line.strip(",; " if maze.is_table else ""):
            return True  # a spreadsheet's empty row, which the table's reader looks back at
        if _UNDERLINE.fullmatch(line) and row and has_words(rows[row - 1]):
            return maze.rows_with[line[0]] <= 1
        if drawings.recognises(lines.between(row, row + 1)) and not has_words(line):
            return False
        verdict = maze.is_caption(line, is_on_top=beside > row, is_set_apart=not rows[beside])
        if verdict is None:
            raise lines.error(
                row,
                0,
                "this line could be a caption or a row of the maze; remove a caption, or name a "
                "row's characters with --walls or --floor (walls= or floor= in Python)",
            )
        return verdict

    begin, end, size = 0, len(rows), None
    while end > max(1, len(rows) - REACH) and is_caption(end - 1, beside=end - 2):
        end -= 1
    while begin < min(end - 1, REACH):
        if size is None and (stated := _size_line(lines, begin, end)):
            size = lines.first + begin, *stated
        elif not is_caption(begin, beside=begin + 1):
            break
        begin += 1
    if legend.named is not None and not maze.is_table:  # then any text is cells
        for row in range(begin + 1, end - 1):
            if len(rows[row]) != maze.width and has_words(rows[row]) and is_caption(row, row):
                raise lines.error(row, 0, "this looks like a caption inside the maze; remove it")
    return lines.between(begin, end)._replace(stated_size=size)


def check_stated_size(lines: Lines, shape: tuple[int, ...]) -> None:
    """Either order will do, since some files give the width first."""
    if lines.stated_size and sorted(lines.stated_size[1:]) != sorted(shape):
        place, rows, cols = lines.stated_size
        raise lines.error(
            place - lines.first,
            0,
            f"the size is given as {rows}x{cols}, but the maze is {shape[0]}x{shape[1]}; "
            "correct the size, or check whether the file was cut off",
        )


def _size_line(lines: Lines, row: int, end: int) -> tuple[int, int] | None:
    """The numbers of a line "rows cols", or of a square's side alone."""
    match = _SIZE.fullmatch(lines.rows[row])
    if not match or not (below := lines.between(row + 1, end).rows):
        return None
    size = int(match[1]), int(match[2] or match[1])
    if not match[2]:  # or else a first row of packed digits
        width = len(below[0].strip())
        is_size = size[0] in (len(below), width) and len(match[1]) != width
    else:  # or else the first row of a table of two columns
        is_size = not _PAIR.fullmatch(below[0]) or (2 in size and 1 < len(below) in size)
    return size if is_size else None
