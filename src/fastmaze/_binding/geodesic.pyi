from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fastmaze._types import Cell, Options, Shape

def geodesic(
    grid: object, sources: object, initial: object, options: Options, /
) -> tuple[Shape, Cell, NDArray[np.float64], NDArray[np.int16], tuple[float, ...], bool]: ...
def sources_of(
    distance: NDArray[np.float64], heading: NDArray[np.int16], sides: tuple[float, ...], /
) -> NDArray[np.int32] | None: ...
def line_down(
    distance: NDArray[np.float64],
    heading: NDArray[np.int16],
    sides: tuple[float, ...],
    sources: NDArray[np.int32] | None,
    cell: Sequence[int],
    offset: Sequence[float],
    /,
) -> NDArray[np.float64] | None: ...
