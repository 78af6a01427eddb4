"""Cells split by spaces, tabs, commas or semicolons: CSV, and what ``np.savetxt`` writes."""

from __future__ import annotations

import csv
import functools
import itertools
import re
from typing import TYPE_CHECKING

from fastmaze._formats.legend import FLOOR_CHARACTERS
from fastmaze._formats.limits import check_shape
from fastmaze._formats.text.fields import field_start, read_fields, value_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from fastmaze._errors import FormatError
    from fastmaze._formats.legend import Legend
    from fastmaze._formats.puzzle import Reading
    from fastmaze._formats.text.lines import Lines

_DELIMITED = re.compile(r"[,;]|\S\t|\d +\w|\w +-?\d|\d\.0+$|\d\.\d+e[-+]\d|(?i:true|false)")
_FRACTION = re.compile(r"-?\d+\.\d+")  # alone in a row, it is a table of one column
_NUMBERS = re.compile(r"-?\d[\d.]*([ \t,;]+-?\d[\d.]*)+")
INDEX_NAMES = ("", "index", "id", "row", "unnamed: 0")  # above a column of row numbers


def is_delimited(row: str) -> bool:
    return _DELIMITED.search(row[:1000].strip()) is not None


def separator_of(row: str) -> str | None:
    """None stands for spaces."""
    return next((mark for mark in ";\t," if mark in row.strip()), None)


def tidied(row: str, separator: str | None) -> str:
    """Without trailing separators, and with points for decimal commas."""
    row = row.rstrip(",;")
    return row.replace(",", ".") if separator in (";", "\t") and re.search(r"\d,\d", row) else row


def recognises(lines: Lines) -> bool:
    if is_delimited(lines.rows[0]) or all(map(_FRACTION.fullmatch, lines.rows)):
        return True
    if _NUMBERS.fullmatch(lines.rows[-1][:1000].strip()) and not re.match(r"\s*\d", lines.rows[0]):
        return True  # whose first line is wrong, and must not make characters of the rest
    # Spaced characters, if there is another floor than the spaces.
    floors = FLOOR_CHARACTERS.strip() + "O" + "*" * ("#" in lines.rows[0])
    rows = [row.strip() for row in lines.rows]
    return (
        len(rows[0]) > 2
        and not any(row[1::2].strip() or " " in row[::2] for row in rows)
        and any(floor in row for row in rows for floor in floors)
    )


def read(lines: Lines, legend: Legend) -> Reading:
    separator = separator_of(lines.rows[0])
    places = _places_of_rows(lines, separator)

    @functools.lru_cache(1)  # one row may be the whole file
    def split(place: int) -> list[str]:
        row = tidied(lines.rows[place], separator)
        if separator is None:
            check_shape(len(places), row.count(" ") - 2 * row.count("  "))  # at least so many
            return row.split()
        check_shape(len(places), row.count(separator))
        try:
            return next(csv.reader([row], delimiter=separator))
        except csv.Error:
            raise lines.error(place, 0, "a field here is far too long for a cell") from None

    top = split(places[0])
    side = [fields[0] for fields in map(split, places[:10]) if fields]
    labelled = _has_labels(top, side[1:], len(split(places[-1])))
    if labelled:
        places = places[1:]
    elif lines.stated_size is None and (doubt := _doubtful_labels(top, side)):
        raise lines.error(0, 0, f"{doubt}, or else save the table without a header or index")

    def error_at(row: int, col: int, why: str) -> FormatError:
        start = field_start(lines.rows[places[row]], separator, col + labelled)
        return lines.error(places[row], start, why)

    return read_fields(len(places), lambda row: split(places[row])[labelled:], legend, error_at)


def _places_of_rows(lines: Lines, separator: str | None) -> list[int]:
    """All but blank lines and comments."""
    places = []
    for place, row in enumerate(lines.rows):
        if separator and not row.strip(" ,;") and separator in lines.unstripped(place):
            why = "this row's fields are all empty; fill them in, or remove it if it is no row"
            raise lines.error(place, 0, why)
        if row and not (place and re.match(r"\s*(#+ |// ?)[^\W\d_]{2}", row)):
            places.append(place)
    heights = [len(list(block)) for full, block in itertools.groupby(lines.rows, bool) if full]
    if len(heights) > 1 and min(heights) == max(heights) > 1:
        raise lines.error(heights[0], 0, "a second maze seems to follow this blank line; keep one")
    return places


def _has_labels(top: list[str], side: list[str], width: int) -> bool:
    """Whether there is a header and a column of row numbers, as pandas and R write."""
    if not top or not side or not (_counts_up(side) or (not top[0] and len(top) > 3)):
        return False
    if len(top) == width - 1:  # the corner is left out
        return len(top) > 1 and _counts_up(top[:10]) and len(side) > 1
    names = [value_of(field) for field in top[1:]]
    are_names = _counts_up(top[1:10]) or all(isinstance(name, str) for name in names)
    is_corner = top[0].strip().lower() in INDEX_NAMES
    return is_corner and are_names and len(set(names)) == len(names) == width - 1


def _doubtful_labels(top: list[str], side: list[str]) -> str | None:
    if top[:1] == [""] and len(side) > 2 and _counts_up(side[1:]):
        return "this looks like a header above an index; if it is a row, fill in its first cell"
    if [field.strip().upper() for field in top[:3]] == [*"ABC"]:
        return "this looks like a header of column letters; if it is a row, write S and G for ends"
    for fields, what in (
        (top[:10], "row looks like a header of column"),
        (side, "column looks like row"),
    ):
        if len(fields) > 2 and _counts_up(fields):
            return f"this {what} numbers; if they are cells, put a line 'ROWS COLS' above the table"
    return None


def _counts_up(fields: Sequence[str]) -> bool:
    values = list(map(value_of, fields))
    return values in (list(range(len(values))), list(range(1, len(values) + 1)))
