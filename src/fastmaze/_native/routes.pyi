from collections.abc import Callable
from typing import Literal, overload

import numpy as np
from numpy.typing import NDArray

from fastmaze._types import Indices, Path
from fastmaze._validation.forms import Query

@overload
def route_if_plain(
    grid: object, start: object, goal: object, wants_path: Literal[True], regions: Indices | None, /
) -> Path | None: ...
@overload
def route_if_plain(
    grid: object,
    start: object,
    goal: object,
    wants_path: Literal[False],
    regions: Indices | None,
    /,
) -> int | None: ...
@overload
def route(
    checked: Query, start: int, goals: int | Indices, wants_path: Literal[True], /
) -> Path | None: ...
@overload
def route(
    checked: Query, start: int, goals: int | Indices, wants_path: Literal[False], /
) -> float | None: ...
def route_many(
    checked: Query,
    starts: Indices,
    goals: Indices,
    distances: NDArray[np.float64],
    wants_paths: bool,
    on_pause: Callable[[], None] | None,
    /,
) -> list[Path | None]: ...
