"""Lists of rows as Python, NumPy or C write them. They are matched as text, and never evaluated."""

import functools
import re

from fastmaze import FormatError
from fastmaze._formats.limits import check_counts
from fastmaze._formats.text.fields import Table, field_start
from fastmaze._formats.text.lines import Lines, listed_lines

_COMMENT = r"(?:#|//)[^\n]*|/\*[^*]*\*/"
_STRING = r"\"[^\"\n\\]*\"|(?<!\w)'[^'\n\\]*'"
_LIST_FOLLOWS = r"\s*[\[{(]\s*(?:-?\d|[\"']|(?i:true|false|nan|-?inf))"
_STRING_FOLLOWS = rf"\s*(?:{_STRING})\s*,\s*[\"']"
_OPENING = re.compile(rf"[\[{{(](?={_LIST_FOLLOWS}|(?P<strings>{_STRING_FOLLOWS}))")
_LIST_ROW = re.compile(r"\s*[\[{(]([^\[\]{}()]*)[\]})]\s*,?")
_STRING_ROW = re.compile(r"\s*[\"']((?<=\")[^\"\n\\]*|(?<=')[^'\n\\]*)[\"']\s*,?")
_CLOSING = re.compile(r"\s*[\]})][\s\]});,]*(?:dtype=[\w.<'|]+[\s)]*)?")


def recognises(lines: Lines) -> bool:
    head = "\n".join(row[:10_000] for row in lines.rows[:20])
    return _OPENING.search(_blank_comments(head)) is not None


def read(lines: Lines) -> Table | Lines:
    text = "\n".join(lines.rows)
    brackets = sum(map(text.count, "[{("))
    check_counts(brackets, text.count(",") - brackets)  # each row may end in a comma
    text = _blank_comments(text)
    error = functools.partial(lines.error_in, text)

    opening = _OPENING.search(text)
    end = begin = opening.end() if opening else 0
    has_strings = bool(opening and opening["strings"])
    if has_strings:
        check_counts(text.count(","), 0)
    rows, offsets = [], []
    while row := (_STRING_ROW if has_strings else _LIST_ROW).match(text, end):
        rows.append(row[1] if has_strings else row[1].rstrip().removesuffix(","))
        offsets.append(row.start(1))
        end = row.end()
    closing = _CLOSING.match(text, end)
    if not rows or not closing:
        raise error(end, "expected another row or a closing bracket; is the file cut off?")
    if closing.end() < len(text):
        raise error(closing.end(), "there is more after the list of rows; keep only the list")
    if text.lstrip().startswith("{") and "," in text[:begin]:  # a dictionary with other keys
        raise error(text.index(","), "there is more before the list of rows; keep only the list")
    if has_strings:
        return listed_lines(rows, lambda row, col, why: error(offsets[row] + col, why))

    separator = "," if any("," in row for row in rows) else None

    def error_at(row: int, col: int, why: str) -> FormatError:
        return error(offsets[row] + field_start(rows[row], separator, col), why)

    def fields_of(row: int) -> list[str]:
        return rows[row].split(separator) if rows[row] else []

    if declared := re.search(r"\[(\d{1,9})\]\s*\[(\d{1,9})\]\s*=\s*\{$", text[:begin]):
        size = int(declared[1]), int(declared[2])
        lines.check_size(text.count("\n", 0, begin), size, (len(rows), len(fields_of(0))))
    return Table(len(rows), fields_of, error_at)


def _blank_comments(text: str) -> str:
    """Comments become spaces, so that all else keeps its place."""
    # Runs of code are matched whole, since a call for every string would be slow.
    code = rf"((?:{_STRING}|[^#/\"']+){{1,1000}})"
    return re.sub(f"{code}|{_COMMENT}", lambda match: match[1] or re.sub(".", " ", match[0]), text)
