import numpy as np
from numpy.typing import NDArray

from fastmaze._types import Indices, Options

def components(grid: object, options: Options, /) -> tuple[Indices, NDArray[np.int64]]: ...
