"""JSON. A row is a list of cells, or a string."""

import json
import re
from typing import Any

from fastmaze import FormatError
from fastmaze._formats.limits import check_counts
from fastmaze._formats.text import literals
from fastmaze._formats.text.fields import Table
from fastmaze._formats.text.lines import Lines, listed_lines

_NEXT_ITEM = re.compile(r"[^\s,]|\Z")
_OTHER_VALUES = 100  # that an object may hold beside a grid at the limit


def decode(lines: Lines) -> Any:
    """None for text that is not meant as JSON."""
    text = "\n".join(lines.rows)
    if not re.match(r'\s*(\{\s*"|\[\s*[\["])', text):
        return None
    values = text.count(",") + 1
    rows = text.count("[") + text.count("{") if re.search(r"\[\s*\[", text) else values
    check_counts(rows, values - _OTHER_VALUES if "{" in text else values)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        is_code = literals.recognises(lines) and text.count('":') < 2
        if is_code or not re.match(r'[\s\[{]*"|\s*\[\s*\[\[', text):
            return None
        why = f"this is not valid JSON ({getattr(error, 'msg', 'too deep or too long')})"
        raise lines.error_in(text, getattr(error, "pos", 0), f"{why}; correct it") from None


def read(lines: Lines, key: str | None, rows: list[Any]) -> Table | Lines:
    """`rows` are the decoded value of `key`."""

    def error_at(row: int, col: int, why: str) -> FormatError:
        text = "\n".join(lines.rows)
        named = re.search(rf"{re.escape(json.dumps(key))}\s*:\s*(?=\[)", text)
        offset = _start_of_item(text, named.end() if named else text.index("["), row)
        is_string = text.startswith('"', offset)
        offset = offset + 1 + col if is_string else _start_of_item(text, offset, col)
        return lines.error_in(text, offset, why)

    if all(isinstance(row, str) for row in rows):
        return listed_lines(rows, error_at)
    for place, row in enumerate(rows):
        if not isinstance(row, list) or not {list, dict}.isdisjoint(map(type, row)):
            raise error_at(place, 0, "this row is not a list of cells; use a number for each cell")
    return Table(len(rows), rows.__getitem__, error_at)


def _start_of_item(text: str, start_of_list: int, place: int) -> int:
    """Only errors need this, and `json` does not record positions."""
    offset = end = start_of_list + 1
    for _ in range(place + 1):
        offset = next(_NEXT_ITEM.finditer(text, end)).start()
        try:
            end = json.JSONDecoder().raw_decode(text, offset)[1]
        except ValueError:
            break
    return offset
