"""NumPy's .npy files. They are never unpickled."""

import io

import numpy as np

from fastmaze import FormatError
from fastmaze._formats.legend import Legend
from fastmaze._formats.limits import check_shape
from fastmaze._formats.puzzle import Puzzle, Reading
from fastmaze._formats.text.lines import quoted


def read(data: bytes, legend: Legend) -> Reading:
    legend.refuse_margin()
    stream = io.BytesIO(data)
    try:
        cells = np.load(stream, allow_pickle=False)
    except Exception as error:  # the header is Python source, and fails in as many ways
        raise FormatError(
            "the .npy file is damaged, cut off or past the limit, or holds Python objects; "
            "save a 2-D array of numbers"
        ) from error
    if cells.dtype.kind not in "biufc" or cells.ndim != 2 or not cells.size:
        raise FormatError(
            f"the .npy file holds an array of shape {cells.shape} and dtype "
            f"{quoted(str(cells.dtype))}; save a 2-D array of numbers"
        )
    if stream.read(1):
        raise FormatError("the .npy file has more data after the array; save only one array in it")
    check_shape(*cells.shape)
    with np.errstate(all="ignore"):
        is_wall = legend.for_numbers(lambda number: (cells == number).any())
        legend.require_a_number()
        grid = np.ascontiguousarray(is_wall(cells)).astype(np.uint8)
    return Reading(Puzzle(grid, None, None), numbers=cells)
