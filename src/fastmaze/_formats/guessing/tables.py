"""Cells split by spaces, tabs, commas or semicolons: CSV, and what ``np.savetxt`` writes."""

import csv
import functools
import itertools
import re

from fastmaze import FormatError
from fastmaze._formats.guessing.labels import LOOKED_AT, find_labels, refuse_numbering
from fastmaze._formats.legend import FLOOR, FLOOR_CHARACTERS, Legend
from fastmaze._formats.limits import check_shape
from fastmaze._formats.text.cells import Cells
from fastmaze._formats.text.fields import Table, field_start, value_of
from fastmaze._formats.text.lines import MOST_EXAMINED, Lines, quoted

_DELIMITED = re.compile(r"[,;]|\S\t|\d +\w|\d\" \"|\w +-?\d|\d\.0+$|\d\.\d+e[-+]\d|(?i:true|false)")
_FRACTION = re.compile(r"-?\d+\.\d+")  # alone in a row, it is a table of one column
_NUMBERS = re.compile(r"-?\d[\d.]*([ \t,;]+-?\d[\d.]*)+")
_EMPTY = "the fields of {} are all empty; fill them in, or remove them"


def is_delimited(row: str) -> bool:
    return _DELIMITED.search(row[:MOST_EXAMINED].strip()) is not None


def separator_of(row: str) -> str | None:
    """None stands for spaces."""
    return next((mark for mark in ";\t," if mark in row.strip()), None)


def tidied(row: str, separator: str | None) -> str:
    """Without trailing separators, and with points for decimal commas."""
    has_decimal_commas = separator in (";", "\t") and "," in row and re.search(r"\d,\d", row)
    return row.rstrip(",;").replace(",", ".") if has_decimal_commas else row.rstrip(",;")


def recognises(lines: Lines) -> bool:
    if is_delimited(lines.rows[0]) or all(map(_FRACTION.fullmatch, lines.rows)):
        return True
    # A table with a wrong first line must not be read as characters.
    second_is_numbers = len(lines.rows) > 2 and _is_numbers(lines.rows[1])
    if _is_numbers(lines.rows[-1]) and (second_is_numbers or not re.match(r"\s*\d", lines.rows[0])):
        return True
    # Spaced characters, if there is another floor than the spaces.
    floors = FLOOR_CHARACTERS.strip() + ("O*" if "#" in lines.rows[0] else "O")
    rows = [row.strip() for row in lines.rows]
    is_spaced = len(rows[0]) > 2 and not any(row[1::2].strip() or " " in row[::2] for row in rows)
    return is_spaced and any(floor in row for row in rows for floor in floors)


def _is_numbers(row: str) -> bool:
    return _NUMBERS.fullmatch(row[:MOST_EXAMINED].strip()) is not None


def read(lines: Lines, legend: Legend) -> Table:
    """Read the table, without its header and index."""
    separator = separator_of(next(filter(is_delimited, lines.rows[:2]), lines.rows[0]))
    places = _places_of_rows(lines, separator, legend)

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
    width = len(split(places[-1]))
    has_room = separator and lines.unstripped(places[-1]).count(separator) >= len(top) - 1
    if has_room and len(top) > width and (isinstance(value_of(top[-1]), str) or not top[0]):
        name = f"column {quoted(top[-1])}" if len(top[-1]) > 1 else "this column"
        raise lines.error(0, len(lines.rows[0]), _EMPTY.format(name))
    has_header, has_index = find_labels(top, side, width, lines, legend)
    if has_header:
        index = ", and the first column, its index" if has_index else ""
        legend.notes.append(f"skipped line {lines.first + 1}, the table's header{index}")
        places = places[1:]

    def error_at(row: int, col: int, why: str) -> FormatError:
        start = field_start(lines.rows[places[row]], separator, col + 1 if has_index else col)
        return lines.error(places[row], start, why)

    def fields_of(row: int) -> list[str]:
        return split(places[row])[1:] if has_index else split(places[row])

    table = Table(len(places), fields_of, error_at)
    if not (lines.stated_size or lines.error_in_list or has_index):
        refuse_numbering(table, legend)
    return table


def _places_of_rows(lines: Lines, separator: str | None, legend: Legend) -> list[int]:
    """The indices of the lines that are neither blank nor comments."""
    places, comments = [], []
    for place, row in enumerate(lines.rows):
        if separator and not row.strip(" ,;") and separator in lines.unstripped(place):
            raise lines.error(place, 0, _EMPTY.format("this row"))
        if place and re.match(r"\s*(#+ |// ?)[^\W\d_]{2}", row):
            comments.append(lines.first + place + 1)
        elif row:
            places.append(place)
    if comments:
        legend.notes.append(f"skipped the comments on lines {quoted(comments)}")
    heights = [len(list(block)) for full, block in itertools.groupby(lines.rows, bool) if full]
    if len(heights) > 1 and min(heights) == max(heights) and heights[0] > 1:
        raise lines.error(heights[0], 0, "a second maze seems to follow this blank line; keep one")
    return places


def refuse_empty_edges(lines: Lines, cells: Cells) -> None:
    """Empty fields around a table are a spreadsheet's padding, unless they could be its cells.

    They could where no floor is written, and beside decimals, since pandas writes NaN so.
    """
    has_floor = (cells.kinds == FLOOR).any()
    if not has_floor and lines.rows[0].endswith((",", ";")):
        raise lines.error(0, len(lines.rows[0]), _EMPTY.format("this column"))
    if not has_floor or re.search(r"\d\.\d", lines.rows[0] + lines.rows[-1]):
        for row in -1, len(lines.rows):
            is_below_title = row < 0 and lines.unstripped(-2).strip(",;\t ")
            if re.fullmatch(r" *[,;\t][,;\s]*", lines.unstripped(row)) and not is_below_title:
                raise lines.error(row, 0, _EMPTY.format("this row"))
