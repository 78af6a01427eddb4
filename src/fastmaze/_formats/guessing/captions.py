"""Finding the lines above and below a maze: comments, titles and a size line.

A title is text: a line that has a word, or has none of the maze's cells. Other lines are never
skipped. Text that could also be a row, because it touches the maze and is about as wide, is an
error. Words alone above the maze are always a title.
"""

import itertools
import re
import string
from collections import Counter
from collections.abc import Sequence, Set

from fastmaze._formats.guessing import tables
from fastmaze._formats.legend import MARKS, USUAL_CHARACTERS, Legend
from fastmaze._formats.text import drawings
from fastmaze._formats.text.fields import value_of
from fastmaze._formats.text.lines import MOST_EXAMINED, Lines, quoted

Fields = Sequence[float | str]

_MOST_SKIPPED = 1000  # lines, at each end of a file
_MOST_FIELDS = 50  # that are looked at in a line
_SAMPLED = 200  # lines, from all over the file
_LABEL = re.compile(rf"\"?(?![{''.join(MARKS)}])[^\W\d_]\d\d?\b|\d+[x×]\d")  # "v2" or "3x8"
_COMMENT = re.compile(r"\s*(#+ |% |; |//)([^#%]*)$")
_PUNCTUATION = re.compile(r"#(?=\d)|(?<=\w)\.(?=[a-z]{3}$|$)|(?<=v\d)\.")  # "#1.", "a.txt", "v1.2"
_RULE = re.compile(r"#*( ?[-=*]{3,})?")
_SIZE = re.compile(r"\s*([1-9]\d{0,8})(?:(?:\s*[,;x×]\s*|\s+)([1-9]\d{0,8}))?[,;]*")
_PAIR = re.compile(r"\s*[-+]?\w[-+.\w]*[\s,;]+[-+]?\w[-+.\w]*[,;]*")


def keep(lines: Lines, begin: int, end: int, legend: Legend) -> Lines:
    """Keep the lines from `begin` to `end`, and add a note about the others."""
    for part in lines.between(0, begin), lines.between(end, len(lines.rows)):
        if part.rows:
            first, last = part.first + 1, part.first + len(part.rows)
            place = f"line {first}" if first == last else f"lines {first} to {last}"
            legend.notes.append(f"skipped {place} ({quoted(part.rows[0])}) as not part of a maze")
    return lines.between(begin, end)


def without_comments(lines: Lines, legend: Legend) -> Lines:
    """Skip the comments at the top, with any empty comments and ruled lines among them."""
    rows, count = lines.rows, 0
    for place, (row, below) in enumerate(itertools.pairwise(rows[:_MOST_SKIPPED])):
        if row.strip() == "#":
            is_comment = count == place and (place > 0 or below not in USUAL_CHARACTERS)
        elif _RULE.fullmatch(row) and len(row) != len(rows[-1]):  # and so no top wall
            is_comment = rows[:count].count(row) == 1  # it closes a banner
        elif _COMMENT.match(row):  # after lines that could be rows, only words will do
            is_sure = not any(rows[count:place]) or has_words(row)
            is_comment = is_sure and _is_comment(row, rows, legend.characters)
        else:
            break
        if is_comment:
            count = place + 1
    return keep(lines, count, len(rows), legend)


def without_captions(lines: Lines, legend: Legend) -> Lines:
    rows, maze = lines.rows, _Rows(lines, legend.characters)

    def is_caption(row: int, beside: int) -> bool:
        line = rows[row]
        if not line.strip(",; " if maze.is_table else ""):
            return True  # a spreadsheet's empty row, which the table's reader looks back at
        if re.fullmatch(r"-{3,}|={3,}", line) and row and has_words(rows[row - 1], maze.named):
            return maze.rows_with[line[0]] <= 1 and line[0] not in maze.named
        if drawings.recognises(lines.between(row, row + 1)) and not has_words(line):
            return False
        verdict = _is_comment(line, rows, maze.named) or maze.is_title(
            line, is_on_top=beside > row, touches=bool(rows[beside])
        )
        if verdict is None:
            why = "this line could be a caption or a row of the maze; remove a caption, or name a "
            why += "row's characters with --walls or --floor (walls= or floor= in Python)"
            raise lines.error(row, 0, why)
        return verdict

    begin, end, size = 0, len(rows), None
    while end > max(1, len(rows) - _MOST_SKIPPED) and is_caption(end - 1, beside=end - 2):
        end -= 1
    while begin < min(end - 1, _MOST_SKIPPED):
        if size is None and (stated := _size_line(lines, begin, end)):
            size = lines.first + begin, *stated
        elif not is_caption(begin, beside=begin + 1):
            break
        begin += 1
    if legend.named is not None and not maze.is_table:  # then any text is cells
        for row in range(begin + 1, end - 1):
            if len(rows[row]) != maze.width and has_words(rows[row]) and is_caption(row, row):
                raise lines.error(row, 0, "this looks like a caption inside the maze; remove it")
    return keep(lines, begin, end, legend)._replace(stated_size=size)


def has_words(line: str, named: Set[str] = frozenset()) -> bool:
    """A character that the caller has named is a cell, so it is part of no word."""
    if (label := _LABEL.match(line)) and named.isdisjoint(filter(str.isalpha, label[0])):
        return True
    runs = re.findall(r"[^\W\d_]{2,}", _head(line))
    return any(named.isdisjoint(letters) and _is_word(letters) for letters in runs)


def _is_word(letters: str) -> bool:
    """False for rows of cells such as "TWTW" and "XXXOS", and for values such as "true"."""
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
    """The part of a long line that is examined. It ends after a whole field."""
    whole = len(line) > MOST_EXAMINED and re.match(r".*[\s,;]", line[:MOST_EXAMINED])
    return whole[0] if whole else line[:MOST_EXAMINED]


def _sample(rows: list[str]) -> list[str]:
    return [row for row in rows[:: 1 + len(rows) // _SAMPLED] if row.strip(",;")] or rows[:1]


def _is_comment(line: str, rows: list[str], named: Set[str]) -> bool:
    """A comment has words, or other text that no row could have."""
    if not (comment := _COMMENT.match(line[:MOST_EXAMINED])):
        return False
    mark, text = comment[1][0], set(comment[2]) - USUAL_CHARACTERS - set(filter(str.isalpha, named))
    if has_words(comment[2], named):
        return True
    others = [
        row[:MOST_EXAMINED] for row in _sample(rows) if not (_COMMENT.match(row) or has_words(row))
    ]
    cells = set(named).union(*others)
    if mark in cells:
        return any(map(str.isalnum, text - cells))
    return bool(text) or mark != "#"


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
        is_size = not _PAIR.fullmatch(below[0]) or (
            2 in size and len(below) > 1 and len(below) in size
        )
    return size if is_size else None


class _Rows:
    """What a file's rows look like, judged from a sample of its lines."""

    def __init__(self, lines: Lines, named: Set[str]) -> None:
        rows = _likely_rows(_sample(lines.rows), named)
        typical = rows[len(rows) // 2]
        whole = lines.unstripped(lines.rows.index(typical)).rstrip(" ")
        self.empty_columns = len(whole) - len(whole.rstrip(",;\t"))
        self.is_table = tables.is_delimited(typical)
        self.separator = tables.separator_of(typical) if self.is_table else None
        self.named, self.rows = named, set(rows)
        self.known = USUAL_CHARACTERS | named
        if typical.strip().isdigit():
            self.known |= set(string.digits)
        self.rows_with = Counter(cell for row in self.rows for cell in set(self._cells_of(row)))
        widths = Counter(map(self._width_of, rows))
        self.width = max(widths, key=lambda width: (widths[width], width))
        self.is_ragged = not self.is_table and len(rows) - widths[self.width] > 1  # once trimmed

    def is_title(self, line: str, is_on_top: bool, touches: bool) -> bool | None:
        """The rule at the top of this module. None if the line could be a title or a row."""
        is_wordy, excess = has_words(line, self.named), self._width_of(line) - self.width
        fields = self._cells_of(_PUNCTUATION.sub("", line) if is_wordy else line)
        itself = 1 if line in self.rows else 0  # a shared field is in some other row too
        shared = [f for f in fields if self.rows_with[f] > itself or f in self.named]
        strays = [
            f for f in fields if isinstance(f, str) and f not in shared and f not in self.known
        ]
        if not strays or (self.is_table and self._is_header(line, excess, strays)):
            return False
        has_cells = self._has_cells(fields, shared, strays, is_wordy)
        if is_wordy and not has_cells:  # only words
            return True if is_on_top or excess or not touches else None
        is_near = abs(excess) <= 1
        if not is_wordy:
            is_one_tile = len(set(fields)) == 1
            if touches and not excess and (shared or "#" in fields or is_one_tile):
                return False
            if has_cells or is_one_tile:  # not text, so never a title
                return False if shared and (is_near or self.is_ragged) else None
        could_be_a_row = touches and (is_near or (self.is_ragged and excess < 0))
        return None if could_be_a_row else True

    def _has_cells(self, fields: Fields, shared: Fields, strays: Fields, is_wordy: bool) -> bool:
        """One symbol of the rows is enough. Their digits and letters must be over half the line."""
        also_in_titles = r"-?\d| |[^\W\d]" if is_wordy else r"-?\d| "
        if not all(re.match(also_in_titles, str(field)) for field in shared):
            return True
        others = len(strays) if self.is_table else len(fields) - len(shared)
        return 2 * others < len(fields) - fields.count(" ")

    def _is_header(self, line: str, excess: int, strays: list[str]) -> bool:
        """Also true for a damaged row. The table reader tells the two apart."""
        if excess == -1:  # R's header is quoted, and has no corner
            return self.width > 2 and line.count('"') == 2 * (self.width - 1)
        has_text = any(len(stray) != 1 for stray in strays)
        return self.separator is not None and 0 <= excess <= self.empty_columns and has_text

    def _cells_of(self, line: str) -> Fields:
        if not self.is_table:
            return list(line[:MOST_EXAMINED])
        return list(map(value_of, self._fields_of(_head(line))))

    def _fields_of(self, line: str) -> list[str]:
        fields = tables.tidied(line, self.separator).split(self.separator, _MOST_FIELDS)
        return fields[:_MOST_FIELDS]

    def _width_of(self, line: str) -> int:
        return len(self._fields_of(line[: 10 * MOST_EXAMINED]) if self.is_table else line)


def _likely_rows(sample: list[str], named: Set[str]) -> list[str]:
    """The lines without words or comments, unless the maze itself looks like words."""
    wordy = {row for row in sample if has_words(row, named)}
    plain = [row for row in sample if row not in wordy]
    lengths = Counter(len(row) for row in sample if row in wordy and " " not in row)
    if lengths:
        length, count = lengths.most_common(1)[0]
        if count > max(1, len(plain)):
            return [row for row in sample if len(row) == length]
    uncommented = [row for row in plain if not (_COMMENT.match(row) and re.search(r"\d", row))]
    return uncommented or plain or sample
