"""Rows of fields, as tables and nested lists have: numbers, booleans or single characters."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from fastmaze._formats.legend import (
    BOOLEANS,
    FLOOR,
    FLOOR_CHARACTERS,
    NAME_THE_WALLS,
    UNKNOWN,
    WALL,
    WALL_CHARACTERS,
    Legend,
    is_cell,
)
from fastmaze._formats.text.cells import Cells, check_even_rows
from fastmaze._formats.text.lines import ErrorAt, quoted

_MOST_REMEMBERED = 10_000  # a table of measurements has hardly two fields alike


class Table(NamedTuple):
    height: int
    fields_of: Callable[[int], Sequence[Any]]  # one row, so that they need not all be in memory
    error_at: ErrorAt


def read_numbers(table: Table, legend: Legend) -> Cells:
    """Read a table of numbers, which may also hold marks and the usual characters."""
    count, fields_of, error_at = table

    def holds(number: float) -> bool:
        return any(number in map(value_of, set(fields_of(row))) for row in range(count))

    kinds = _Kinds(legend, holds)
    packed = [bytes(map(kinds.__getitem__, fields_of(row))) for row in range(count)]
    check_even_rows(list(map(len, packed)), error_at)
    for row, cells in enumerate(packed):
        if (col := cells.find(UNKNOWN)) >= 0:
            field = fields_of(row)[col]
            why = f"{quoted(field)} is not a number or mark; use 0 for floor, 1 for a wall"
            if is_cell(str(value_of(field))) and legend.threshold is None:
                why += f", or {NAME_THE_WALLS}"
            raise error_at(row, col, why)
    numbers = [value for value in map(value_of, kinds) if isinstance(value, float)]
    if len(numbers) == len(kinds):
        legend.require_a_number()
    return Cells(np.frombuffer(b"".join(packed), np.uint8).reshape(count, -1), error_at, numbers)


def value_of(field: object) -> float | str:
    """A number, or else the text without its quotes."""
    text = str(field)
    bare = text.strip() or text[:1]
    if len(bare) > 2 and bare[0] in "\"'" and bare[-1] == bare[0]:
        bare = bare[1:-1]
    try:
        return float(BOOLEANS.get(bare.lower(), bare))
    except ValueError:
        return bare


def field_start(row: str, separator: str | None, col: int) -> int:
    """Where a field begins in the text of its row."""
    pattern = r"\S+" if separator is None else f"(?:^|(?<={separator}))[^{separator}]*"
    starts = (field.start() for at, field in enumerate(re.finditer(pattern, row)) if at == col)
    return next(starts, len(row))


class _Kinds(dict[Any, int]):
    """The kind of each field, worked out when it is first looked up."""

    def __init__(self, legend: Legend, holds: Callable[[float], bool]) -> None:
        self.is_wall = legend.for_numbers(holds)
        self.kind_of = legend.for_characters(WALL_CHARACTERS, FLOOR_CHARACTERS, has_numbers=True)

    def __missing__(self, field: object) -> int:
        value = value_of(field)
        if isinstance(value, str):
            kind = self.kind_of(value)
        else:
            kind = WALL if self.is_wall(value) else FLOOR
        if len(self) < _MOST_REMEMBERED:
            self[field] = kind
        return kind


def as_characters(table: Table) -> list[str] | None:
    """The rows as strings, if every field is one character and none is a number."""
    rows = []
    for fields in map(table.fields_of, range(table.height)):
        values = {field: value_of(field) for field in set(fields)}
        if not all(isinstance(value, str) and len(value) == 1 for value in values.values()):
            return None
        rows.append("".join(map(str, map(values.__getitem__, fields))))
    return rows
