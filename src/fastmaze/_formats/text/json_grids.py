"""JSON: a list of rows, or an object that holds one. A row is a list of cells, or a string."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING, Any, NamedTuple

from fastmaze._formats.limits import check_counts
from fastmaze._formats.text import literals
from fastmaze._formats.text.fields import read_fields
from fastmaze._formats.text.lines import quoted
from fastmaze._formats.text.prose import has_words
from fastmaze._formats.text.strings import read_strings

if TYPE_CHECKING:
    from collections.abc import Iterator

    from fastmaze._errors import FormatError
    from fastmaze._formats.legend import Legend
    from fastmaze._formats.puzzle import Reading
    from fastmaze._formats.text.lines import Lines

_OPENING = re.compile(r'\s*(\{\s*"|\[\s*[\["])')
_NAMES_A_GRID = re.compile(r"(?i)maze|grid|map|board|matrix|layout|level|tiles")
_BETWEEN_ITEMS = re.compile(r"[\s,]*")


class Document(NamedTuple):
    lines: Lines
    text: str
    value: Any


def decode(lines: Lines) -> Document | None:
    """None for text that is not meant as JSON. A title may stand above it."""
    begin = next((at for at, row in enumerate(lines.rows[:20]) if re.match(r"\s*[\[{]", row)), None)
    if begin is None or (begin and not has_words(lines.rows[0])):
        return None
    lines = lines.after(begin)
    text = "\n".join(lines.rows)
    if not _OPENING.match(text):
        return None
    commas = text.count(",")
    has_lists = re.search(r"\[\s*\[", text)
    check_counts(text.count("[") + text.count("{") if has_lists else commas, commas)
    try:
        return Document(lines, text, json.loads(text))
    except (ValueError, RecursionError) as error:
        is_code = literals.recognises(lines) and text.count('":') < 2
        if is_code or not re.match(r'[\s\[{]*"|\s*\[\s*\[\[', text):
            return None
        why = (
            f"this is not valid JSON ({getattr(error, 'msg', 'too deep or too long')}); correct it"
        )
        raise lines.error_in(text, getattr(error, "pos", 0), why) from None


def read(document: Document, legend: Legend) -> Reading:
    lines, text, value = document
    grids = list(_find_grids(value))
    if len(grids) != 1:
        keys = quoted([key for key, _ in grids if key is not None])
        found = f"{len(grids)} grids{f', under {keys}' * (keys != '[]')}" if grids else "no grid"
        why = f"the JSON holds {found}; keep one list of rows, each a string or a list of cells"
        raise lines.error(0, 0, why)
    key, rows = grids[0]

    def error_at(row: int, col: int, why: str) -> FormatError:
        offset = _start_of_item(text, _start_of_grid(text, key), row)
        is_string = text.startswith('"', offset)
        offset = offset + 1 + col if is_string else _start_of_item(text, offset, col)
        return lines.error_in(text, offset, why)

    if all(isinstance(row, str) for row in rows):
        return read_strings(rows, legend, error_at)
    for place, row in enumerate(rows):
        if not isinstance(row, list) or not {list, dict}.isdisjoint(map(type, row)):
            raise error_at(place, 0, "this row is no list of cells; write a number for each cell")
    return read_fields(len(rows), rows.__getitem__, legend, error_at)


def _find_grids(document: Any) -> Iterator[tuple[str | None, list[Any]]]:
    """Each list of rows, with its key."""
    waiting: list[tuple[str | None, Any, bool]] = [(None, document, True)]
    for key, value, is_alone in waiting:
        if isinstance(value, dict):
            waiting += [(name, item, is_alone and len(value) == 1) for name, item in value.items()]
        elif not isinstance(value, list) or not value:
            continue
        elif _is_row(value[0]):
            if key is None or _NAMES_A_GRID.search(key) or _could_be_a_grid(value, is_alone):
                yield key, value
        elif isinstance(value[0], (list, dict)):
            waiting += [(key, item, is_alone and len(value) == 1) for item in value]


def _is_row(value: Any) -> bool:
    is_flat_list = isinstance(value, list) and not (value and isinstance(value[0], (list, dict)))
    return is_flat_list or isinstance(value, str)


def _could_be_a_grid(rows: list[Any], is_alone: bool) -> bool:
    """Beside a grid, an object may list words or coordinates."""
    if isinstance(rows[0], str):
        return len(rows[0]) > 1 and all(type(r) is str and not has_words(r) for r in rows[:100])
    is_pair = len(rows[0]) == 2 and all(type(item) is int for item in rows[0])
    return not is_pair or (
        is_alone and all(row in ([0, 0], [0, 1], [1, 0], [1, 1]) for row in rows)
    )


def _start_of_grid(text: str, key: str | None) -> int:
    named = key is not None and re.search(rf"{re.escape(json.dumps(key))}\s*:\s*(?=\[)", text)
    return named.end() if named else text.index("[")


def _start_of_item(text: str, start_of_list: int, place: int) -> int:
    """Only errors need this, and `json` keeps no places."""
    decoder, offset = json.JSONDecoder(), start_of_list + 1
    for _ in range(place):
        try:
            offset = decoder.raw_decode(text, _skip_commas(text, offset))[1]
        except ValueError:
            return offset
    return _skip_commas(text, offset)


def _skip_commas(text: str, offset: int) -> int:
    between = _BETWEEN_ITEMS.match(text, offset)
    return between.end() if between else offset
