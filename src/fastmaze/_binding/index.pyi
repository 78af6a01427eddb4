from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

from fastmaze._binding.terrain import Prepared, Terrain
from fastmaze._types import Indices, Path

class HubLabels:
    searches: int
    nbytes: int
    cells: Indices
    pieces: Indices
    labels: NDArray[Any]
    def __init__(self, terrain: Terrain, /) -> None: ...
    def added_to(self, plain: Prepared, /) -> Prepared: ...
    def dissect(self, max_bytes: float, /) -> None: ...
    def clear(self, max_bytes: float, /, *, may_be_short: bool) -> None: ...
    def run(
        self, first: int, end: int, on_pause: Callable[[], None] | None, /
    ) -> list[Path | None]: ...
    def restore(self, cells: Indices, pieces: Indices, labels: NDArray[Any], /) -> None: ...
