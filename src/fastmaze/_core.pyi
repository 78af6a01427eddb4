from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from fastmaze._types import Cell, Distances, Indices, Path, Shape, Walls
from fastmaze._validation.moves import Movement

_Options: TypeAlias = Mapping[str, object]

class Rules:
    movement: Movement

class Terrain:
    shape: Shape
    ndim: int
    walls: Walls
    rules: Rules
    cost: NDArray[Any] | None
    charge: str | None
    exits: NDArray[np.bool_] | None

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
        options: _Options,
        /,
    ) -> None: ...
    def run(
        self, done: int, end: int, on_pause: Callable[[], None] | None, /
    ) -> list[Path | None]: ...

class Trails:
    def __init__(
        self,
        shape: Shape,
        origin: Cell,
        distances: Distances,
        linked: Indices | None,
        wall_limit: int,
        /,
    ) -> None: ...
    def next_step(self, cell: object, /) -> Cell | None: ...
    def next_steps(self, cells: object, /) -> Indices: ...
    def path(self, cell: object, reverse: bool, /) -> Path | None: ...
    def roots(self) -> Indices: ...
    def order(self, sources: bytes, /) -> Indices: ...
    def coordinates(self, cells: Indices, /) -> Indices: ...
    def renumbered(self, cells: Indices, /) -> Indices: ...

class Agents:
    terrain: Terrain
    positions: Indices
    goals: Indices
    closed: Indices
    order: Indices
    arrived: NDArray[np.bool_]
    random: int
    def __len__(self) -> int: ...
    def step(self) -> Agents: ...
    def retarget(self, agents: object, goals: object, /) -> Agents: ...
    def add(self, starts: object, goals: object, /) -> Agents: ...
    def remove(self, agents: object, /) -> Agents: ...
    def block(self, cells: object, /) -> Agents: ...
    def with_order(self, order: Indices, /) -> Agents: ...

@overload
def solve(
    grid: object,
    start: object,
    goal: object,
    method: object,
    partial: object,
    options: _Options,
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
    options: _Options,
    as_array: Literal[True],
    /,
) -> Indices | None: ...
def distance(grid: object, start: object, goal: object, options: _Options, /) -> float | None: ...
def nearest(grid: object, start: object, goals: object, options: _Options, /) -> Path | None: ...
def explore(
    grid: object, sources: object, until: object, initial: object, options: _Options, /
) -> tuple[Shape, Cell, Distances, Indices, Indices | bytes]: ...
def flow(
    grid: object, goals: object, initial: object, options: _Options, /
) -> tuple[Shape, Cell, Distances, Indices | None, int]: ...
def components(grid: object, options: _Options, /) -> tuple[Indices, NDArray[np.int64]]: ...
def prepare(grid: object, rules: _Options, /) -> Terrain: ...
def explore_graph(
    first_edge: NDArray[np.int64], heads: Indices, source: int, /
) -> tuple[Indices, Indices, Indices]: ...
def vertices_to(parent: Indices, vertex: int, /) -> list[int] | None: ...
def smooth(grid: object, path: object, blocked: object, cost: object, /) -> Path | None: ...
def carve(rows: int, cols: int, seed: int, loops: float, /) -> Walls: ...
def no_agents(grid: object, wrap: object, exits: object, seed: int, /) -> Agents: ...
def use_avx2(wanted: bool) -> bool: ...
def kernels_run() -> set[str]: ...
