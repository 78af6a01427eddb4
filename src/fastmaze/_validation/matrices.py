"""Allocating a distance matrix."""

from __future__ import annotations

import contextlib
import os
import sys
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from fastmaze._types import Distances


def empty_matrix(rows: int, cols: int, dtype: np.dtype[Any]) -> Distances:
    size = rows * cols * dtype.itemsize
    # Some systems grant any amount of memory, and end the process once it has filled too much.
    if size <= _physical_memory():
        with contextlib.suppress(MemoryError):
            return np.empty((rows, cols), dtype)
    raise MemoryError(
        f"a matrix of {rows} starts and {cols} goals needs {size / 2**30:,.1f} GiB, which does not "
        "fit in memory; split starts into several calls"
    )


def _physical_memory() -> int:
    with contextlib.suppress(AttributeError, ValueError, OSError):
        if (pages := os.sysconf("SC_PHYS_PAGES")) > 0:
            return min(pages * os.sysconf("SC_PAGE_SIZE"), sys.maxsize)
    return sys.maxsize
