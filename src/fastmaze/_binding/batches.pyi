from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from fastmaze._binding.terrain import Terrain
from fastmaze._types import Options, Path

class Batch:
    distances: NDArray[np.float64]
    unit_steps: bool
    def __init__(
        self,
        terrain: Terrain,
        starts: object,
        goals: object,
        wants_paths: bool,
        method: object,
        partial: object,
        options: Options,
        /,
    ) -> None: ...
    def run(
        self, done: int, end: int, on_pause: Callable[[], None] | None, /
    ) -> list[Path | None]: ...
