"""What a `Crowd` needs to move on a `MutableMaze`, and to follow live flows."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from fastmaze._validation.agents import check_maze_rules

if TYPE_CHECKING:
    from collections.abc import Callable

    from fastmaze._api.maze import Maze
    from fastmaze._api.mutable import MutableMaze
    from fastmaze._binding.crowd import Agents
    from fastmaze._types import Indices

Result = TypeVar("Result")


class MazeCopy:
    """The crowd's own walls and exits. Its tables are repaired from the difference to the maze."""

    def __init__(self, maze: MutableMaze) -> None:
        self.maze = maze
        maze._turn.run(self._copy)

    def _copy(self, present: Maze) -> None:
        grid, rules = self.maze._turn.present_map()
        check_maze_rules(grid.shape, rules)
        self.rules: dict[str, Any] = {name: rules[name] for name in ("moves", "corners", "wrap")}
        self.arrays = {"wall": grid.copy()}
        if "exits" in rules:
            shape = (*grid.shape, len(present._map.terrain.rules.movement.moves))
            exits = np.broadcast_to(rules["exits"], shape).copy()
            self.rules["exits"] = self.arrays["exits"] = exits
        self._edits: int | None = self.maze._turn.edits

    def open(self, cells: Indices) -> None:
        """Until the next `catch_up`, so that agents can be put back where a wall has been built."""
        self._edits = None
        self.arrays["wall"][cells[:, 0], cells[:, 1]] = 0

    def catch_up(self, agents: Agents) -> None:
        """Needs the maze's turn. If it is cut short, the next call does all of it again."""
        editor = self.maze._turn
        if self._edits == editor.edits:
            return
        grid, rules = editor.present_map()
        present = {"wall": grid}
        if "exits" in rules:
            present["exits"] = np.broadcast_to(rules["exits"], self.arrays["exits"].shape)
        edited = None if self._edits is None else editor.edited_since(self._edits)
        if edited is None:
            differs = self.arrays["wall"] != grid
            if "exits" in rules:
                differs |= (self.arrays["exits"] != present["exits"]).any(axis=2)
            edited = np.flatnonzero(differs).astype(np.int32).tobytes()
        agents.note_edits(edited)
        cells = np.divmod(np.frombuffer(edited, np.int32), grid.shape[1])
        for name, array in self.arrays.items():
            array[cells] = present[name][cells]
        self._edits = editor.edits


def in_turn_on(mazes: list[MutableMaze], call: Callable[[], Result]) -> Result:
    """The turns are always taken in one order, so that two crowds cannot wait for each other."""
    if not mazes:
        return call()
    first = min(mazes, key=id)
    others = [maze for maze in mazes if maze is not first]
    return first._turn.run(lambda _: in_turn_on(others, call))
