"""Telling a caption from a row of cells, by comparing it with the other rows.

A caption gives three signs: it does not line up with the rows, it has words, and it is not made
of what they are made of. Two signs are proof enough.
"""

from __future__ import annotations

import re
import string
from collections import Counter
from typing import TYPE_CHECKING

from fastmaze._formats.legend import MARKS, USUAL_CHARACTERS
from fastmaze._formats.text import tables
from fastmaze._formats.text.fields import value_of

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    Value = float | str

REACH = 1000  # how many characters of a line, and lines at each end of a file, are looked at
_MOST_FIELDS = 50  # that are looked at in a line
_LETTERS = re.compile(r"([^\W\d_]{2,})")
_LABEL = re.compile(rf"\"?(?![{''.join(MARKS)}])[^\W\d_]\d\d?\b|\d+[x×]\d")  # "v2" or "3x8"
_COMMENT = re.compile(r"\s*(#+ |% |; |//)(?=[^#%]*$)")
_PUNCTUATION = re.compile(r"[#.](?=\d)|(?<=\w)\.$")  # as in "Maze #1."


def has_words(line: str) -> bool:
    return bool(_LABEL.match(line)) or any(map(_is_word, _LETTERS.findall(line[:REACH])))


def _is_word(letters: str) -> bool:
    """Unlike tiles such as "TWTW" and "XXXOS", and values such as "true"."""
    kinds = len(set(letters.lower()))
    if not letters.isascii():
        return kinds > 1
    return (
        kinds > max(2, len(letters) / 2)
        and re.fullmatch(r"[A-Z]+|[A-Za-z][a-z]+([A-Z][a-z]{2,})*", letters) is not None
        and re.search("[aeiouyAEIUY]", letters) is not None  # O is a common tile
        and not set(letters) <= USUAL_CHARACTERS
        and letters.lower() not in ("true", "false", "inf", "null", "none")
    )


class Rows:
    """What a file's rows look like, going by a sample of its lines."""

    def __init__(self, sample: list[str], named: str | None) -> None:
        rows = _likely_rows(sample)
        typical = rows[len(rows) // 2]
        self.is_table = tables.is_delimited(typical)
        self.separator = tables.separator_of(typical) if self.is_table else None
        self.named, self.rows = set(named or ""), set(rows)
        self.known = USUAL_CHARACTERS | self.named | set(string.digits * typical.strip().isdigit())
        self.rows_with = Counter(cell for row in self.rows for cell in set(self._cells_of(row)))
        widths = Counter(map(self._width_of, rows))
        self.width = max(widths, key=lambda width: (widths[width], width))
        self.is_ragged = not self.is_table and len(rows) - widths[self.width] > 1  # once trimmed

    def is_caption(self, line: str, is_on_top: bool, is_set_apart: bool) -> bool | None:
        """None if it could be either. A *stray* is a cell with no meaning, in no other row."""

        def is_shared(cell: Value) -> bool:
            return self.rows_with[cell] > (line in self.rows)

        comment = _COMMENT.match(line[:REACH])
        text = line[comment.end() if comment else 0 : REACH]
        cells = self._cells_of(text) if self.is_table else self._characters_of(text, is_shared)
        new = [cell for cell in cells if not is_shared(cell)]
        strays = [cell for cell in new if isinstance(cell, str) and cell not in self.known]
        is_comment = comment is not None and bool(
            strays or (re.search(r"\d", text) and not (is_shared("#") or "#" in self.named))
        )
        if not strays and not is_comment:
            return False
        excess = self._width_of(line) - self.width
        is_full = self.separator and not excess and {len(stray) for stray in strays} != {1}
        lacks_corner = self.is_table and excess == -1 and line.count('"') == 2 * len(cells) > 2
        if (is_full or lacks_corner) and not is_comment:
            return False  # a header or a damaged row, which the table's reader tells apart

        is_wordy = is_comment or has_words(text)
        is_foreign = (
            2 * len(strays if self.is_table and not is_comment else new) >= len(cells)
            and not any(is_shared(cell) and not re.match(r"-?\d", str(cell)) for cell in cells)
            and (is_wordy or len(set(cells)) > 1)
        )
        slack = not is_comment and (not is_wordy or 2 * len(new) < len(cells))  # for a slip
        lines_up = not is_set_apart and (abs(excess) <= slack or (self.is_ragged and excess < 0))
        if (not lines_up) + is_wordy + is_foreign >= 2:
            return True if is_on_top or is_comment or excess or is_set_apart else None
        is_like_a_row = len(new) < len(cells) or len(set(new)) == 1 or "#" in cells
        is_close = not excess or 2 * len(strays) < len(cells)
        return False if is_like_a_row and is_close and not is_wordy else None

    def _characters_of(self, text: str, is_shared: Callable[[str], bool]) -> list[Value]:
        """The letters of a word are no marks or floor, so each gets a quote to set it apart."""
        cells: list[Value] = []
        for piece in _LETTERS.split(_PUNCTUATION.sub("", text)):
            is_word = piece.isalpha() and not set(piece) <= self.known
            if is_word and 2 * sum(map(is_shared, piece)) < len(piece):
                cells += [f"'{letter}" for letter in piece]
            else:
                cells += piece.replace(" ", "") if is_shared(" ") else piece
        return cells

    def _cells_of(self, line: str) -> Sequence[Value]:
        if not self.is_table:
            return line[:REACH]
        return [value_of(field) for field in self._fields_of(line[:REACH])]

    def _fields_of(self, line: str) -> list[str]:
        return tables.tidied(line, self.separator).split(self.separator, _MOST_FIELDS)[
            :_MOST_FIELDS
        ]

    def _width_of(self, line: str) -> int:
        return len(self._fields_of(line[: 10 * REACH]) if self.is_table else line)


def _likely_rows(sample: list[str]) -> list[str]:
    """Those without words or comments, unless the maze itself is made of such."""
    wordy = {row for row in sample if has_words(row)}
    plain = [row for row in sample if row not in wordy]
    lengths = Counter(len(row) for row in sample if row in wordy and " " not in row)
    for length, count in lengths.most_common(1):
        if count > max(1, len(plain)):
            return [row for row in sample if len(row) == length]
    uncommented = [row for row in plain if not (_COMMENT.match(row) and re.search(r"\d", row))]
    return uncommented or plain or sample
