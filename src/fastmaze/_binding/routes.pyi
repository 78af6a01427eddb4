from typing import Literal, overload

from fastmaze._types import Indices, Options, Path

@overload
def solve(
    grid: object,
    start: object,
    goal: object,
    method: object,
    partial: object,
    options: Options,
    as_array: Literal[False],
    /,
) -> Path | None: ...
@overload
def solve(
    grid: object,
    start: object,
    goal: object,
    method: object,
    partial: object,
    options: Options,
    as_array: Literal[True],
    /,
) -> Indices | None: ...
def distance(grid: object, start: object, goal: object, options: Options, /) -> float | None: ...
def nearest(grid: object, start: object, goals: object, options: Options, /) -> Path | None: ...
