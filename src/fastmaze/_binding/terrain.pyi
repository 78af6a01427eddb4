from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmaze._binding.rules import Rules
from fastmaze._types import Shape, Walls

class Terrain:
    shape: Shape
    ndim: int
    walls: Walls
    rules: Rules
    cost: NDArray[Any] | None
    charge: str | None
    exits: NDArray[np.bool_] | None
