from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmaze._binding.terrain import Terrain
from fastmaze._results.flow import Flow
from fastmaze._types import Indices

class Agents:
    terrain: Terrain
    positions: Indices
    goals: Indices
    closed: Indices
    order: Indices
    arrived: NDArray[np.bool_]
    random: int
    newcomers: int
    own_goals: Indices
    flows: list[tuple[Flow, Indices]]
    def __len__(self) -> int: ...
    def step(self, hold: object, priority: object, /) -> Agents: ...
    def retarget(self, agents: object, goals: object, /) -> Agents: ...
    def follow(self, agents: object, flow: object, /) -> Agents: ...
    def add(self, starts: object, goals: object, /) -> Agents: ...
    def remove(self, agents: object, /) -> Agents: ...
    def block(self, cells: object, /) -> Agents: ...
    def with_order(self, order: Indices, newcomers: int, /) -> Agents: ...

def no_agents(grid: object, rules: dict[str, Any], seed: int, /) -> Agents: ...
