"""A table's header and index, as pandas, R and spreadsheets write them."""

import re

from fastmaze._formats.legend import USUAL_CHARACTERS, Legend
from fastmaze._formats.text.fields import Table, value_of
from fastmaze._formats.text.lines import Lines

LOOKED_AT = 10  # fields of the first row and column
_MOST_BY_CHANCE = 4  # a row of up to this many cells may read 1, 2, 3, ... by chance
_INDEX_NAMES = ("", "index", "id", "row", "unnamed: 0")
_SAVE_WITHOUT = "or else save the table without a header or index"


def find_labels(
    top: list[str], side: list[str], width: int, lines: Lines, legend: Legend
) -> tuple[bool, bool]:
    """Whether `top` is a header, and whether `side`, the first column below it, is an index."""
    values = [value_of(field) for field in top[:LOOKED_AT]]
    words = [value for value in values if isinstance(value, str)]
    if len(top) < 2 or not side or not legend.characters.isdisjoint(words):
        return False, False
    if len(top) == width - 1:  # the corner is left out
        are_names = _counts_up(top) or len(set(words)) == len(values)
        is_labelled = are_names and len(side) > 1 and _counts_up(side)
        return is_labelled, is_labelled
    if not isinstance(corner := values[0], str) or (corner and len(top) != width):
        return False, False

    # A short row may count up by chance. Then it needs both a corner that is no cell and an index.
    is_named, has_numbers = corner not in USUAL_CHARACTERS, _counts_up(side)
    is_confirmed = (is_named or has_numbers) if len(top) > 3 else (is_named and has_numbers)
    if _counts_up(top[1:]) and is_confirmed:
        return True, True
    if len(set(words)) == len(values) and {len(word) for word in words} != {1}:
        stem, *stems = (re.sub(r"\d+", "", word.lower()) for word in words)  # "col" of "col7"
        is_odd_one = len(stems) > 1 and len(set(stems)) == 1 and stem not in stems
        has_index = corner.lower() in _INDEX_NAMES or is_odd_one
        if not has_index and stem not in stems and len(side) > 1 and has_numbers:
            why = "this column could be an index; if so, name it 'index', or else drop the header"
            raise lines.error(0, 0, why)
        return True, has_index
    if is_named and has_numbers and len(side) > (2 if corner else 1):
        why = "a header above an index; if it is a row, make its first cell a number"
    elif [word.upper() for word in words[:3]] == [*"ABC"]:
        why = "a header of column letters; if it is a row, write S and G for ends"
    else:
        return False, False
    raise lines.error(0, 0, f"this looks like {why}, {_SAVE_WITHOUT}")


def refuse_numbering(table: Table, legend: Legend) -> None:
    """Refuse a first row or column that counts up, unless it is short and looks like cells."""
    count, fields_of, error_at = table
    top = list(fields_of(0))
    side = [field for row in range(min(count, LOOKED_AT)) for field in fields_of(row)[:1]]
    for run, what in (top, "row looks like a header of column"), (side, "column looks like row"):
        if len(run) < 3 or min(count, len(top)) == 1 or not _counts_up(run) or "." in run[1]:
            continue
        last = value_of(run[-1])
        if len(run) <= _MOST_BY_CHANCE and last == len(run):
            uses = sum(list(map(value_of, fields_of(row))).count(last) for row in range(count))
            if uses > 1 or last in legend.numbers():
                continue
        why = f"if they are cells, put the line '{count} {len(top)}' above the table"
        raise error_at(0, 0, f"this {what} numbers; {why}, {_SAVE_WITHOUT}")


def _counts_up(fields: list[str]) -> bool:
    """Whether the fields are consecutive numbers from 0 or 1."""
    values = list(map(value_of, fields[:LOOKED_AT]))
    return values in (list(range(len(values))), list(range(1, len(values) + 1)))
