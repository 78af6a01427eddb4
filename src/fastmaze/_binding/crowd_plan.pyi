from fastmaze._binding.crowd import Agents
from fastmaze._types import Indices

def make_plan(
    agents: Agents, regions: Indices, time_limit: float, improve: float, max_bytes: float, /
) -> Indices | None: ...
