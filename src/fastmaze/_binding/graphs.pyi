import numpy as np
from numpy.typing import NDArray

from fastmaze._types import Indices

def explore_graph(
    first_edge: NDArray[np.int64], heads: Indices, source: int, /
) -> tuple[Indices, Indices, Indices]: ...
def vertices_to(parent: Indices, vertex: int, /) -> list[int] | None: ...
