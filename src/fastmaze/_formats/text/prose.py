"""Telling a caption from a row of cells, by comparing it with the other rows.

A caption gives three signs: it does not line up with the rows, it has words, and it is not made
of what they are made of. Two signs are proof enough.
"""

from __future__ import annotations

import re
import string
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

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
_WHOLE_FIELDS = re.compile(rf".{{{REACH // 2},{REACH}}}(?=[\s,;]|$)")
_PUNCTUATION = re.compile(r"[#.](?=\d)|(?<=\w)\.$")  # as in "Maze #1."


def has_words(line: str) -> bool:
    return bool(_LABEL.match(line)) or any(map(_is_word, _LETTERS.findall(_head(line))))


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


def _head(line: str) -> str:
    """As much as is looked at, without half a field at its end."""
    whole = _WHOLE_FIELDS.match(line)
    return whole[0] if whole else line[:REACH]


class _Line(NamedTuple):
    """A line's cells, as compared with the other rows."""

    shared: list[Value]  # that another row has
    new: list[Value]  # the rest
    strays: list[str]  # those of the rest that have no meaning
    excess: int  # how much wider it is than the rows
    is_comment: bool
    is_wordy: bool

    def is_mostly_not(self, cells: Sequence[Value]) -> bool:
        return 2 * len(cells) < len(self.shared) + len(self.new)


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

    def is_caption(self, text: str, is_on_top: bool, is_set_apart: bool) -> bool | None:
        """None if it could be either."""
        line = self._compare(text)
        if not line.is_comment and (not line.strays or self._is_for_the_table(line, text)):
            return False
        # One cell more or fewer is a slip in a row, but no likeness in a line of other words.
        slack = not line.is_comment and (not line.is_wordy or line.is_mostly_not(line.new))
        is_trimmed = self.is_ragged and line.excess < 0
        lines_up = abs(line.excess) <= slack or is_trimmed
        if (is_set_apart or not lines_up) + line.is_wordy + self._is_foreign(line) >= 2:
            is_like_a_last_row = not (is_on_top or is_set_apart or line.is_comment or line.excess)
            return None if is_like_a_last_row else True
        has_cells = line.shared or "#" in line.new or len(set(line.new)) == 1
        fits = not line.excess or (is_trimmed and line.shared) or line.is_mostly_not(line.strays)
        return False if has_cells and fits and not line.is_wordy else None

    def _compare(self, line: str) -> _Line:
        def is_shared(cell: Value) -> bool:
            return self.rows_with[cell] > (line in self.rows)

        text = _head(line)
        is_comment = False
        if comment := _COMMENT.match(text):
            mark, rest = comment[1][0], text[comment.end() :]
            could_be_a_cell = is_shared(mark) or mark in self.named
            is_comment = has_words(rest) or not (could_be_a_cell or set(rest) <= USUAL_CHARACTERS)
            text = rest if is_comment else text
        cells = self._cells_of(text) if self.is_table else self._characters_of(text, is_shared)
        new = [cell for cell in cells if not is_shared(cell)]
        return _Line(
            shared=list(filter(is_shared, cells)),
            new=new,
            strays=[cell for cell in new if isinstance(cell, str) and cell not in self.known],
            excess=self._width_of(line) - self.width,
            is_comment=is_comment,
            is_wordy=is_comment or has_words(text),
        )

    def _is_for_the_table(self, line: _Line, text: str) -> bool:
        """A header or a damaged row, which the table's reader tells apart."""
        if self.is_table and line.excess == -1:  # R's header is quoted, and has no corner
            return text.count('"') == 2 * len(line.new) > 2
        has_text = any(len(stray) != 1 for stray in line.strays)
        return self.separator is not None and not line.excess and has_text

    def _is_foreign(self, line: _Line) -> bool:
        """Numbers prove little: a title may hold the maze's, and a table's row may have its own."""
        others = line.strays if self.is_table and not line.is_comment else line.new
        shares_symbols = not all(re.match(r"-?\d", str(cell)) for cell in line.shared)
        is_one_tile = not line.is_wordy and not line.shared and len(set(line.new)) == 1
        return not (line.is_mostly_not(others) or shares_symbols or is_one_tile)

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
        return [value_of(field) for field in self._fields_of(_head(line))]

    def _fields_of(self, line: str) -> list[str]:
        fields = tables.tidied(line, self.separator).split(self.separator, _MOST_FIELDS)
        return fields[:_MOST_FIELDS]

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
