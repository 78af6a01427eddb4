"""NumPy's .npy files. They are never unpickled."""

from __future__ import annotations

import io
import math

import numpy as np

from fastmaze._errors import FormatError, MazeError
from fastmaze._formats.legend import wall_values
from fastmaze._formats.lines import quoted
from fastmaze._formats.puzzle import Puzzle, check_file_shape


def recognises(data: bytes) -> bool:
    return data.startswith(b"\x93NUMPY")


def read(data: bytes, walls: str | None) -> Puzzle:
    if walls is not None and not wall_values(walls):
        raise MazeError(f"walls={quoted(walls)} names no number; for .npy pass digits, such as '0'")
    stream = io.BytesIO(data)
    try:
        if np.lib.format.read_magic(stream) == (1, 0):
            shape, by_column, dtype = np.lib.format.read_array_header_1_0(stream)
        else:
            shape, by_column, dtype = np.lib.format.read_array_header_2_0(stream)
    except Exception as error:  # the header is Python source, and fails in as many ways
        raise FormatError("the .npy header is damaged; save the array again") from error
    if dtype.kind not in "biufc" or len(shape) != 2 or min(shape) < 1:
        raise FormatError(
            f"the .npy file holds an array of shape {shape} and dtype {quoted(str(dtype))}; "
            "save a 2-D array of numbers"
        )
    check_file_shape(*shape)
    expected, found = math.prod(shape) * dtype.itemsize, len(data) - stream.tell()
    if found != expected:
        raise FormatError(
            f"the .npy header promises {expected} bytes of cells and {found} follow; the file is "
            "cut off or holds more than one array, so save it again"
        )
    cells = np.frombuffer(data, dtype, offset=stream.tell())
    with np.errstate(all="ignore"):
        is_wall = cells != 0 if walls is None else np.isin(cells, list(wall_values(walls)))
    grid = is_wall.reshape(tuple(map(int, shape)), order="F" if by_column else "C")
    return Puzzle(np.ascontiguousarray(grid).view(np.uint8), None, None)
