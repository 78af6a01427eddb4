from fastmaze._binding.crowd import Agents
from fastmaze._types import Indices

def make_plan(agents: Agents, time_limit: float, improve: float, /) -> Indices | None: ...
