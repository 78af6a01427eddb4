from collections.abc import Callable

from fastmaze._types import Distances, Options, Path

class Batch:
    searches: int
    def run(
        self, first: int, end: int, on_pause: Callable[[], None] | None, /
    ) -> list[Path | None]: ...

class Paths(Batch):
    def __init__(
        self,
        grid: object,
        starts: object,
        goals: object,
        method: object,
        partial: object,
        options: Options,
        /,
    ) -> None: ...

class Pairs(Batch):
    distances: Distances
    def __init__(
        self, grid: object, starts: object, goals: object, options: Options, /
    ) -> None: ...

class Matrix(Batch):
    distances: Distances
    def __init__(
        self, grid: object, starts: object, goals: object, options: Options, /
    ) -> None: ...
