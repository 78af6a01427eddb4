from fastmaze._types import Cell, Distances, Indices, Options, Shape
from fastmaze._validation.flow_rules import FlowRules

def explore(
    grid: object,
    sources: object,
    until: object,
    initial: object,
    workers: object,
    options: Options,
    /,
) -> tuple[Shape, Cell, Distances, Indices, Indices | bytes]: ...
def flow(
    grid: object, goals: object, initial: object, workers: object, options: Options, /
) -> tuple[Shape, Cell, Distances, Indices | None, int, FlowRules | None]: ...
