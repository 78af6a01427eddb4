"""Whether a line at the top or bottom of a file is a caption or a row.

A judge learns what the rows look like. A line's *strays* are those of its characters or fields
that have no usual meaning, and that no other row has.
"""

from __future__ import annotations

import enum
import re
import string
from collections import Counter
from typing import TYPE_CHECKING

from fastmaze._formats.legend import FLOOR_CHARACTERS, MARKS, WALL_CHARACTERS
from fastmaze._formats.text import tables
from fastmaze._formats.text.fields import value_of
from fastmaze._formats.text.words import REACH, has_words

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

_USUAL = {*WALL_CHARACTERS, *FLOOR_CHARACTERS, *MARKS}
_PHRASE = re.compile(r"\S+ \S+|^[A-Z][a-z]+\b|[a-z][\d:]+$")  # "my maze", "Maze", "maze1"
_MOST_FIELDS = 50  # that are looked at in a line


class Verdict(enum.Enum):
    ROW = enum.auto()
    CAPTION = enum.auto()
    UNCLEAR = enum.auto()


class Judge:
    def __init__(self, rows: list[str], named: str | None) -> None:
        self.rows, self.known = set(rows), _USUAL | set(named or "")
        self.rows_with = Counter(cell for row in rows for cell in set(self.split(row)))

    def split(self, line: str) -> Sequence[float | str]:
        return line[:REACH]

    def only_in(self, line: str, cells: Iterable[float | str]) -> list[float | str]:
        """Those of `cells` that no other row has."""
        return [cell for cell in cells if self.rows_with[cell] <= (line in self.rows)]


class CharacterJudge(Judge):
    def __init__(self, rows: list[str], typical: str, named: str | None) -> None:
        super().__init__(rows, named)
        if typical.strip().isdigit():
            self.known.update(string.digits)
        self.takes_any_letter = named is not None
        lengths = Counter(map(len, rows))
        self.width = max(lengths, key=lambda length: (lengths[length], length))
        self.is_ragged = len(rows) - lengths[self.width] > 1  # trailing spaces were trimmed

    def verdict(self, line: str, is_on_top: bool, is_set_apart: bool) -> Verdict:
        fits = abs(len(line) - self.width) <= 1 or (self.is_ragged and len(line) < self.width)
        fits &= not is_set_apart
        comment = re.match(r"\s*(#+|//|;|%) ", line)
        text = line[comment.end() if comment else 0 : REACH]
        strays = set(self.only_in(line, text)) - self.known
        words = [run for run in re.findall(r"[^\W_]+", text) if strays.intersection(run)]
        half = len(text.replace(" ", "")) / 2
        is_mostly_words = sum(map(len, words)) > half
        is_language = any(map(has_words, words))

        if not fits and comment and self.only_in(line, comment[1]) and set(text) - _USUAL:
            return Verdict.CAPTION
        if not words:
            return Verdict.ROW
        size = re.match(r"(\d{1,9})[x×](\d{1,9})", line)  # with more after it, such as a legend
        if size and (not fits or self.width in map(int, size.groups())):
            return Verdict.CAPTION
        if not fits:
            symbols = re.findall(r"[^\w ]", text)
            has_no_cells = self.only_in(line, symbols) == symbols
            is_clear = is_set_apart + is_language + is_mostly_words + has_no_cells >= 2
            return Verdict.CAPTION if is_clear else Verdict.UNCLEAR
        if is_language and is_mostly_words:
            is_title = is_on_top and (comment or not self.takes_any_letter) and _PHRASE.search(line)
            is_clear = len(line) != self.width or bool(is_title)
            return Verdict.CAPTION if is_clear and line[-1] not in "#█" else Verdict.UNCLEAR
        is_one_tile = len(strays) == 1 and " " not in text
        has_few_strays = sum(map(strays.__contains__, text)) <= half
        return Verdict.ROW if is_one_tile or has_few_strays else Verdict.UNCLEAR


class TableJudge(Judge):
    def __init__(self, rows: list[str], typical: str, named: str | None) -> None:
        self.separator = tables.separator_of(typical)
        self.width = len(self.split(typical))
        super().__init__([row for row in rows if len(self.split(row)) == self.width], named)

    def split(self, line: str) -> Sequence[float | str]:
        row = tables.tidied(line[: 10 * REACH], self.separator)
        return list(map(value_of, row.split(self.separator, _MOST_FIELDS)[:_MOST_FIELDS]))

    def verdict(self, line: str, is_on_top: bool, is_set_apart: bool) -> Verdict:
        fields = self.split(line)
        texts = [field for field in self.only_in(line, fields) if isinstance(field, str)]
        strays = [text for text in texts if text not in self.known]
        has_numbers = any(isinstance(field, float) for field in fields)
        fits = len(fields) == self.width

        if re.match(r"\s*(#+ |//).*\w", line) and (not fits or fields[0] in texts):
            if not fits or strays or re.fullmatch(r"# *[1-9]\d*\W+[1-9]\d*", line):
                return Verdict.CAPTION  # a comment, perhaps of the size
            if fields.count("#") == 1 and has_numbers:
                return Verdict.UNCLEAR
        if not strays or (fits and str(fields[0]).strip('"').lower() in tables.INDEX_NAMES):
            return Verdict.ROW  # the table's reader drops a header and an index together
        if has_numbers and (fits or 2 * len(strays) <= len(fields)):
            is_far_off = abs(len(fields) - self.width) > 1 or is_set_apart
            is_like_level_1 = self.separator is None and 2 * len(set(strays)) >= len(fields)
            is_title = has_words(str(fields[0])) and (is_far_off or is_like_level_1)
            return Verdict.CAPTION if is_title else Verdict.ROW  # whose mistake will be reported
        if not any(map(str.isalpha, line[:REACH])):
            return Verdict.ROW
        are_column_names = len(set(fields)) == len(fields) < 2 * len(strays)
        are_column_names &= max(map(len, strays)) > 1
        is_title = not fits and (has_words(line) or 2 * len(strays) > len(fields))
        if is_title or (is_on_top and are_column_names):
            return Verdict.CAPTION
        return Verdict.ROW if len(set(strays)) == 1 else Verdict.UNCLEAR
