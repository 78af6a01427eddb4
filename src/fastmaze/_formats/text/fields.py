"""Rows of fields, as tables and nested lists have: numbers, booleans or single characters."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze._formats.legend import (
    BOOLEANS,
    FLOOR,
    FLOOR_CHARACTERS,
    UNKNOWN,
    WALL,
    WALL_CHARACTERS,
)
from fastmaze._formats.limits import check_shape
from fastmaze._formats.puzzle import Reading
from fastmaze._formats.text import characters
from fastmaze._formats.text.cells import check_even_rows, to_puzzle
from fastmaze._formats.text.lines import quoted

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from fastmaze._formats.legend import Legend
    from fastmaze._formats.text.cells import ErrorAt

_MOST_REMEMBERED = 10_000  # a table of measurements has hardly two fields alike


def read_fields(
    count: int, fields_of: Callable[[int], Sequence[Any]], legend: Legend, error_at: ErrorAt
) -> Reading:
    """`fields_of` gives one of the `count` rows, so that they need not all be in memory."""
    check_shape(count, len(fields_of(0)))
    if (rows := _as_characters(count, fields_of)) is not None:
        return characters.read_cells(rows, legend, error_at)

    def holds(number: float) -> bool:
        return any(number in map(value_of, set(fields_of(row))) for row in range(count))

    kinds = _Kinds(legend, holds)
    packed = []
    for row in range(count):
        fields = fields_of(row)
        packed.append(bytes(map(kinds.__getitem__, fields)))
        if (col := packed[-1].find(UNKNOWN)) >= 0:
            why = f"{quoted(fields[col])} is no number or mark; write 0 for floor, 1 for a wall"
            raise error_at(row, col, why)
        if len(fields) != len(packed[0]):
            break
    check_even_rows(list(map(len, packed)), error_at)
    numbers = [value for value in map(value_of, kinds) if isinstance(value, float)]
    if len(numbers) == len(kinds):
        legend.require_a_number()
    grid = np.frombuffer(b"".join(packed), np.uint8).reshape(count, -1)
    return Reading(to_puzzle(grid, error_at), numbers)


def value_of(field: object) -> float | str:
    """A number, or else the text without its quotes."""
    text = str(field)
    bare = text.strip() or text[:1]
    if len(bare) > 2 and bare[0] == bare[-1] in "\"'":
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
    def __init__(self, legend: Legend, holds: Callable[[float], bool]) -> None:
        self.is_wall = legend.for_numbers(holds)
        self.kind_of = legend.beside_numbers(WALL_CHARACTERS, FLOOR_CHARACTERS)

    def __missing__(self, field: object) -> int:
        value = value_of(field)
        kind = self.kind_of(value) if isinstance(value, str) else (FLOOR, WALL)[self.is_wall(value)]
        if len(self) < _MOST_REMEMBERED:
            self[field] = kind
        return kind


def _as_characters(count: int, fields_of: Callable[[int], Sequence[Any]]) -> list[str] | None:
    """The rows as strings, if every field is one character and none is a number."""
    rows = []
    character_of: dict[Any, str] = {}
    for row in range(count):
        fields = fields_of(row)
        for field in fields:
            if field not in character_of:
                value = value_of(field)
                if not isinstance(value, str) or len(value) != 1:
                    return None
                character_of[field] = value
        rows.append("".join(map(character_of.__getitem__, fields)))
    return rows
