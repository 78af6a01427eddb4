"""What the characters and numbers of a text maze stand for."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import numpy as np

from fastmaze._formats.lines import VALUE_WORDS, quoted
from fastmaze._formats.puzzle import Puzzle, check_file_shape

if TYPE_CHECKING:
    from collections.abc import Callable

    from fastmaze._errors import FormatError
    from fastmaze._formats.lines import Lines
    from fastmaze._types import Cell, Walls

    ErrorAt = Callable[[int, int, str], FormatError]  # for a cell's (row, col) and a message

FLOOR, WALL, START, GOAL, UNKNOWN = range(5)

WALL_CHARACTERS = "#%Xx█▓▒■"
LONE_WALL_CHARACTERS = "*@"  # walls only where no others are: they also mark paths and players
FLOOR_CHARACTERS = " .o·\N{NO-BREAK SPACE}"  # `render` draws a path with "o"
MARKS = dict.fromkeys("SAPsap", START) | dict.fromkeys("GEFBgefb", GOAL)
NAME_THE_WALLS = "name the wall characters with --walls (walls= in Python)"


class Legend(dict[str, int]):
    """Maps a character or a table's field to its kind. With `walls` named, all else is floor."""

    def __init__(
        self, walls: str | None, usual_walls: str, usual_floor: str, marks: bool = True
    ) -> None:
        super().__init__(MARKS if marks else {})
        self.named = walls
        self.update(dict.fromkeys(usual_floor, FLOOR))
        self.update(dict.fromkeys(usual_walls if walls is None else walls, WALL))

    def __missing__(self, symbol: str) -> int:
        readable = symbol.isprintable() and symbol != "\N{REPLACEMENT CHARACTER}"
        return FLOOR if self.named is not None and readable and len(symbol) == 1 else UNKNOWN


class FieldLegend(Legend):
    """For tables, whose fields may be numbers in any spelling, booleans or quoted characters."""

    def __init__(self, walls: str | None) -> None:
        super().__init__(walls, WALL_CHARACTERS, FLOOR_CHARACTERS)
        for digit in "0123456789":  # a number goes by its value
            self.pop(digit, None)

    def __missing__(self, field: str) -> int:
        bare = field.strip()
        if len(bare) > 2 and bare[0] == bare[-1] in "\"'":
            bare = bare[1:-1]
        try:
            # A comma can be left in a field only as a decimal comma, between semicolons or tabs.
            value = float(VALUE_WORDS.get(bare.lower(), bare.replace(",", ".")))
        except ValueError:
            kind = self.get(bare, super().__missing__(bare))
        else:
            kind = WALL if is_wall_value(value, self.named) else FLOOR
        self[field] = kind
        return kind


def is_wall_value(value: float, walls: str | None) -> bool:
    return value != 0 if walls is None else value in wall_values(walls)


def wall_values(walls: str) -> set[int]:
    """Its numbers. "12" also names 1 and 2, but "100", "255" and "-1" only themselves."""
    numbers = re.findall(r"-?\d{1,18}", walls)
    lists = [number for number in numbers if number.isdigit() and len(set(number)) == len(number)]
    return set(map(int, [*numbers, *"".join(lists)]))


def read_characters(lines: Lines, legend: Legend) -> Walls:
    """The kind of each character. Short rows are filled with floor."""
    width = max(map(len, lines.rows))
    check_file_shape(len(lines.rows), width)
    text = "".join(row.ljust(width) for row in lines.rows)
    codes = (
        np.frombuffer(text.encode("ascii"), np.uint8)
        if text.isascii()
        else np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    )
    present = np.zeros(int(codes.max()) + 1, bool)
    present[codes] = True
    table = np.zeros(len(present), np.uint8)
    table[present] = [legend[chr(code)] for code in np.flatnonzero(present)]
    kinds: Walls = table[codes].reshape(-1, width)
    if table.max() == UNKNOWN:
        row, col = divmod(int(kinds.argmax()), width)
        character = quoted(text[row * width + col])
        raise lines.error(
            row, col, f"unknown character {character}; remove it, or {NAME_THE_WALLS}"
        )
    return kinds


def check_even_rows(lengths: list[int], error_at: ErrorAt) -> None:
    for row, length in enumerate(lengths):
        if length != lengths[0]:
            raise error_at(
                row,
                min(length, lengths[0]),
                f"this row has {length} cells and the first has {lengths[0]}; make them equal, "
                "or remove the line if it is no part of the maze",
            )


def to_puzzle(kinds: Walls, error_at: ErrorAt) -> Puzzle:
    starts, goals = _cells_of(kinds, START, most=2), _cells_of(kinds, GOAL)
    if len(starts) > 1:
        raise error_at(
            *starts[1],
            f"a second start (S, A or P); keep one, or if these are walls, {NAME_THE_WALLS}",
        )
    goal = goals if len(goals) > 1 else goals[0] if goals else None
    return Puzzle((kinds == WALL).view(np.uint8), starts[0] if starts else None, goal)


def _cells_of(kinds: Walls, kind: int, most: int | None = None) -> list[Cell]:
    rows, cols = np.divmod(np.flatnonzero(kinds == kind)[:most], kinds.shape[1])
    return list(zip(rows.tolist(), cols.tolist(), strict=True))
