"""What every reader returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fastmaze._showing.notebook import maze_png
from fastmaze._storage import reading, reduced, restore_array, store
from fastmaze._types import Cell, Walls

if TYPE_CHECKING:
    from pathlib import Path

    from PIL import Image


class Puzzle(NamedTuple):
    """A maze as read from a file: a named tuple ``(grid, start, goal)``.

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

    def _repr_png_(self) -> bytes | None:
        return maze_png(self.grid, None, self.start or (), self.goal or ())

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self, store(grid=np.asarray(self.grid), start=self.start, goal=self.goal))

    @classmethod
    def _restore(cls, state: dict[str, Any]) -> Puzzle:  # pickles refer to this name
        with reading(state, cls):
            return cls(restore_array(state["grid"], 2), state["start"], state["goal"])


class Reading(NamedTuple):
    """A puzzle, and what the command line needs of the file that it came from."""

    puzzle: Puzzle
    numbers: ArrayLike = ()  # those in the file, or a sample of them
    picture: Image.Image | None = None  # in RGB
    picture_file: Path | None = None  # the one that a ROS map names
    has_sought_gaps: bool = False  # in an outer wall, to take for the ends
