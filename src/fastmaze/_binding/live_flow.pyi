from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from fastmaze._binding.edits import Editor
from fastmaze._results.flow import Flow
from fastmaze._types import Distances, Indices

_Result = TypeVar("_Result")

class GoalSet:
    cells: Indices
    initial: NDArray[np.float64] | None

class LiveField:
    frozen: Flow | None
    goals: GoalSet
    max_distance: float | None
    patience: int
    served_edits: int
    def __init__(
        self, editor: Editor, max_distance: float | None, make_flow: Callable[..., Flow], /
    ) -> None: ...
    def run(self, call: Callable[..., _Result], /, *arguments: Any, **options: Any) -> _Result: ...
    def present_flow(self) -> Flow: ...
    def retarget(
        self, goals: object, initial: object, /, *, may_be_closed: bool = False
    ) -> None: ...
    def coordinates(self, cells: Indices, /) -> Indices: ...
    def restore(self, distances: Distances, following: Indices, patience: int, /) -> None: ...
