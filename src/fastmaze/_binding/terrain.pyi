from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmaze._binding.rules import Rules
from fastmaze._types import Indices, Shape, Walls

class Terrain:
    shape: Shape
    ndim: int
    walls: Walls
    rules: Rules
    cost: NDArray[Any] | None
    charge: str | None
    exits: NDArray[np.bool_] | None
    move_cost: NDArray[Any] | None
    links: tuple[Indices, NDArray[np.float64] | None] | None

class Prepared:
    terrain: Terrain
    nbytes: int
    index: Any
