import numpy as np
from numpy.typing import NDArray

from fastmaze._types import Cell, Distances, Indices
from fastmaze._validation.forms import Query

def explore(
    checked: Query, sources: Indices, until: Indices | None, /
) -> tuple[Cell, Distances, Indices, Indices]: ...
def flow(checked: Query, goals: Indices, /) -> tuple[Cell, Distances, Indices | None]: ...
def components(checked: Query, /) -> tuple[Indices, NDArray[np.int64]]: ...
def explore_graph(
    first_edge: NDArray[np.int64], heads: Indices, source: int, /
) -> tuple[Indices, Indices, Indices]: ...
