"""The steps that all text formats share: from characters to kinds, and from kinds to a puzzle."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._formats.legend import GOAL, NAME_THE_WALLS, NAME_THEM, START, UNKNOWN, WALL, is_cell
from fastmaze._formats.limits import MAX_GOALS, check_shape
from fastmaze._formats.puzzle import Puzzle
from fastmaze._formats.text.lines import ErrorAt, quoted
from fastmaze._types import Cell
from fastmaze._wording import counted

Kinds = NDArray[np.uint8]


class Cells(NamedTuple):
    kinds: Kinds
    error_at: ErrorAt
    numbers: Sequence[float] = ()  # the different ones in the file, or a sample of them


def map_characters(rows: list[str], value_of: Callable[[str], int]) -> NDArray[np.uint8]:
    """A byte for each character. Short rows are filled with spaces."""
    width = max(map(len, rows))
    check_shape(len(rows), width)
    text = "".join(row.ljust(width) for row in rows)
    if text.isascii():  # several times as fast as indexing
        values = bytes(value_of(chr(code)) for code in range(256))
        cells = bytearray(text, "ascii").translate(values)
        return np.frombuffer(cells, np.uint8).reshape(-1, width)
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    present = np.zeros(int(codes.max()) + 1, bool)
    present[codes] = True
    table = np.zeros(len(present), np.uint8)
    table[present] = [value_of(chr(code)) for code in np.flatnonzero(present)]
    return np.reshape(table[codes], (-1, width))


def read_characters(rows: list[str], kind_of: Callable[[str], int], error_at: ErrorAt) -> Cells:
    kinds = map_characters(rows, kind_of)
    if kinds.max() == UNKNOWN:
        row, col = divmod(int(kinds.argmax()), kinds.shape[1])
        character = rows[row][col : col + 1] or " "
        if is_cell(character):
            advice = f"replace it, or {NAME_THE_WALLS}"
        else:
            advice = "write one plain character for each cell, and save the file as UTF-8"
        raise error_at(row, col, f"unknown character {quoted(character)}; {advice}")
    return Cells(kinds, error_at)


def check_even_rows(lengths: list[int], error_at: ErrorAt) -> None:
    for row, length in enumerate(lengths):
        if length != lengths[0]:
            why = f"this row has {counted(length, 'cell')} and the first has {lengths[0]}"
            if len(set(lengths)) > 2:
                why += f". Lines of {min(lengths)} to {max(lengths)} cells form no grid; keep "
                why += "only a maze's rows, all of one length. Nodes and edges are not read"
            else:
                why += "; make them equal, or remove lines that are not rows"
            raise error_at(row, min(length, lengths[0]), why)
    if not lengths[0]:
        raise error_at(0, 0, "the rows are empty; a maze needs at least one cell")


def to_puzzle(kinds: Kinds, error_at: ErrorAt) -> Puzzle:
    starts, goals = first_cells(kinds == START, 2), kinds == GOAL
    advice = f"pass --start and --goal, or if these are walls or floor, {NAME_THEM}"
    if len(starts) > 1:
        row, col = starts[1]
        raise error_at(row, col, f"a second start (S, A or P); keep one, {advice}")
    if np.count_nonzero(goals) > MAX_GOALS:
        row, col = first_cells(goals, 1)[0]
        why = f"the goals (G, E, F or B) are past the limit of {MAX_GOALS:,}; {advice}"
        raise error_at(row, col, why)
    rows, cols = np.divmod(np.flatnonzero(goals), kinds.shape[1])
    cells: list[Cell] = list(zip(rows.tolist(), cols.tolist(), strict=True))
    goal = cells[0] if len(cells) == 1 else cells or None
    return Puzzle((kinds == WALL).astype(np.uint8), starts[0] if starts else None, goal)


def first_cells(mask: NDArray[np.bool_], most: int) -> list[Cell]:
    """In reading order, without listing all the others."""
    cells: list[Cell] = []
    flat, place = mask.ravel(), 0
    while len(cells) < most and flat[place:].any():
        place += int(flat[place:].argmax())
        cells.append(divmod(place, mask.shape[1]))
        place += 1
    return cells
