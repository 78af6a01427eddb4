from typing import Any

from numpy.typing import NDArray

from fastmaze._types import Walls

def survey_costs(walls: Walls, cost: NDArray[Any], most: float, /) -> tuple[float, bool, int]: ...
