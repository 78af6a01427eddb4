"""Cells split by spaces, tabs, commas or semicolons: CSV, and what ``np.savetxt`` writes."""

from __future__ import annotations

import csv
import functools
import itertools
import re
from typing import TYPE_CHECKING

import numpy as np

from fastmaze._formats.legend import FLOOR_CHARACTERS
from fastmaze._formats.limits import check_shape
from fastmaze._formats.text.fields import field_start, read_fields
from fastmaze._formats.text.labels import LOOKED_AT, find_labels, refuse_numbering

if TYPE_CHECKING:
    from fastmaze._errors import FormatError
    from fastmaze._formats.legend import Legend
    from fastmaze._formats.puzzle import Reading
    from fastmaze._formats.text.lines import Lines

_DELIMITED = re.compile(r"[,;]|\S\t|\d +\w|\d\" \"|\w +-?\d|\d\.0+$|\d\.\d+e[-+]\d|(?i:true|false)")
_FRACTION = re.compile(r"-?\d+\.\d+")  # alone in a row, it is a table of one column
_NUMBERS = re.compile(r"-?\d[\d.]*([ \t,;]+-?\d[\d.]*)+")
_EMPTY = "this {0}'s fields are all empty; fill them in, or remove it if it is no {0}"


def is_delimited(row: str) -> bool:
    return _DELIMITED.search(row[:1000].strip()) is not None


def separator_of(row: str) -> str | None:
    """None stands for spaces."""
    return next((mark for mark in ";\t," if mark in row.strip()), None)


def tidied(row: str, separator: str | None) -> str:
    """Without trailing separators, and with points for decimal commas."""
    row = row.rstrip(",;")
    return (
        row.replace(",", ".")
        if separator in (";", "\t") and "," in row and re.search(r"\d,\d", row)
        else row
    )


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


def read(lines: Lines, legend: Legend, is_bare: bool = False) -> Reading:
    """A bare table is known to be all cells, whatever they look like."""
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
    side = [fields[0] for fields in map(split, places[1:LOOKED_AT]) if fields]
    has_header, has_index = find_labels(top, side, len(split(places[-1])), lines)
    places = places[has_header:]

    def error_at(row: int, col: int, why: str) -> FormatError:
        start = field_start(lines.rows[places[row]], separator, col + has_index)
        return lines.error(places[row], start, why)

    def fields_of(row: int) -> list[str]:
        return split(places[row])[1:] if has_index else split(places[row])

    reading = read_fields(len(places), fields_of, legend, error_at)
    if has_header and reading.puzzle.grid.shape[1] + has_index < len(top):
        raise lines.error(0, len(lines.rows[0]), _EMPTY.format("column"))
    if lines.stated_size is None and not is_bare:
        if not has_index:
            refuse_numbering(len(places), fields_of, legend, error_at)
        _refuse_empty_edges(lines, reading)
    return reading


def _places_of_rows(lines: Lines, separator: str | None) -> list[int]:
    """All but blank lines and comments."""
    places = []
    for place, row in enumerate(lines.rows):
        if separator and not row.strip(" ,;") and separator in lines.unstripped(place):
            raise lines.error(place, 0, _EMPTY.format("row"))
        if row and not (place and re.match(r"\s*(#+ |// ?)[^\W\d_]{2}", row)):
            places.append(place)
    heights = [len(list(block)) for full, block in itertools.groupby(lines.rows, bool) if full]
    if len(heights) > 1 and min(heights) == max(heights) > 1:
        raise lines.error(heights[0], 0, "a second maze seems to follow this blank line; keep one")
    return places


def _refuse_empty_edges(lines: Lines, reading: Reading) -> None:
    """Empty fields around a table are a spreadsheet's padding, unless they could be its cells.

    They could where no floor is written, and beside decimals, since pandas writes NaN so.
    """
    grid, start, goal = reading.puzzle
    marks = bool(start) + (len(goal) if isinstance(goal, list) else bool(goal))
    has_floor = grid.size - np.count_nonzero(grid) > marks
    if not has_floor and lines.rows[0].endswith((",", ";")):
        raise lines.error(0, len(lines.rows[0]), _EMPTY.format("column"))
    if not has_floor or re.search(r"\d\.\d", lines.rows[0] + lines.rows[-1]):
        for row in -1, len(lines.rows):
            is_below_title = row < 0 and lines.unstripped(-2).strip(",;\t ")
            if re.fullmatch(r" *[,;\t][,;\s]*", lines.unstripped(row)) and not is_below_title:
                raise lines.error(row, 0, _EMPTY.format("row"))
