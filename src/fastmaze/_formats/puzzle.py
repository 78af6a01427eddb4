"""What every reader returns, and how large it may be."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fastmaze._errors import FormatError
from fastmaze._storage import reading, restore_array, store

if TYPE_CHECKING:
    from fastmaze._types import Cell, Walls

MAX_CELLS = 80_000_000  # just below where Pillow begins to warn of decompression bombs
MAX_LINES = 1_000_000
MAX_BYTES = 512 * 2**20


class Puzzle(NamedTuple):
    """A maze as read from a file.

    `grid` is ``uint8``, with 1 for a wall. `start` and `goal` are None if the file marks none, and
    `goal` is a list if it marks several.
    """

    grid: Walls
    start: Cell | None
    goal: Cell | list[Cell] | None

    def __repr__(self) -> str:
        rows, cols = self.grid.shape
        goal = f"{len(self.goal)} goals" if isinstance(self.goal, list) else f"goal={self.goal}"
        return f"<Puzzle of {rows}x{cols} cells: start={self.start}, {goal}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._restore, (store(grid=np.asarray(self.grid), start=self.start, goal=self.goal),)

    @classmethod
    def _restore(cls, state: dict[str, Any]) -> Puzzle:  # pickles refer to this name
        with reading(state, cls):
            return cls(restore_array(state["grid"], 2), state["start"], state["goal"])


Puzzle.__module__ = "fastmaze"


def check_file_shape(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS or rows > MAX_LINES:
        raise FormatError(
            f"a maze of {rows}x{cols} is past the limit for files ({MAX_CELLS:,} cells and "
            f"{MAX_LINES:,} rows); use a smaller one, or give the searches an array of your own"
        )


def check_file_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise FormatError(
            f"the file is past the limit of {MAX_BYTES // 2**20} MiB; save the maze as .npy or PNG"
        )
