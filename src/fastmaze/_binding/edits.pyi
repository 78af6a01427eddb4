from collections.abc import Callable
from typing import Any, TypeVar

from fastmaze._api.maze import Maze
from fastmaze._binding.terrain import Prepared
from fastmaze._types import Options, Shape, Walls

_Result = TypeVar("_Result")

class Editor:
    maze: Maze
    shape: Shape
    edits: int
    def __init__(
        self, grid: object, rules: Options, make_maze: Callable[[Prepared], Maze], edits: int, /
    ) -> None: ...
    def run(self, call: Callable[..., _Result], /, *arguments: Any, **options: Any) -> _Result: ...
    def edited_since(self, edits: int) -> bytes | None: ...
    def present_map(self) -> tuple[Walls, dict[str, Any]]: ...
    def tighten(self) -> None: ...
    def set(
        self, cells: object, wall: object, cost: object, exits: object, move_cost: object, /
    ) -> None: ...
