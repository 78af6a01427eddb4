from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmaze._api.mutable import LiveFlow
from fastmaze._binding.terrain import Terrain
from fastmaze._results.flow import Flow
from fastmaze._types import Indices
from fastmaze._validation.flow_rules import FlowRules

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
    flows: list[tuple[Flow | LiveFlow, Indices]]
    live_flows: list[LiveFlow]
    def __len__(self) -> int: ...
    def step(self, hold: object, priority: object, /) -> Agents: ...
    def retarget(self, agents: object, goals: object, /) -> Agents: ...
    def follow(
        self, agents: object, flow: object, present: Flow, rules: FlowRules | None, /
    ) -> Agents: ...
    def read_live_flows(self) -> None: ...
    def note_edits(self, cells: bytes, /) -> None: ...
    def add(self, starts: object, goals: object, /) -> Agents: ...
    def remove(self, agents: object, /) -> Agents: ...
    def block(self, cells: object, /) -> Agents: ...
    def with_order(self, order: Indices, newcomers: int, /) -> Agents: ...

def no_agents(
    grid: object, rules: dict[str, Any], seed: int, /, *, is_edited: bool = False
) -> Agents: ...
