import numpy as np
from numpy.typing import NDArray

from fastmaze._types import Options, Path

def smooth(grid: object, path: object, options: Options, /) -> Path | None: ...
def line_of_sight(
    grid: object, starts: object, ends: object, options: Options, /
) -> NDArray[np.bool_]: ...
def field_of_view(
    grid: object, cell: object, radius: object, blocked: object, /
) -> NDArray[np.bool_]: ...
