"""Results that may not fit in memory, and the errors that say how to make them fit."""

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


def index_too_large(max_bytes: float) -> MemoryError:
    return MemoryError(
        f"an index of this map needs more than max_bytes={max_bytes:,.0f}; raise max_bytes, or use "
        "the maze without an index, which is fast on maps with few walls"
    )


def none_for_crowd(cells: int, moves: int) -> MemoryError:
    return MemoryError(
        f"not enough memory for this crowd, which takes up to {cells * moves // 8 + 1:,} bytes "
        "for each different goal; let agents share goals, or use a smaller grid"
    )


def none_for_plan() -> MemoryError:
    return MemoryError(
        "memory ran out before a plan was found, and there may be none; try another seed, "
        "or plan for fewer agents"
    )


def plan_too_large(max_bytes: float) -> MemoryError:
    return MemoryError(
        f"no plan was found in max_bytes={max_bytes:,.0f}, and there may be none; "
        "raise max_bytes, try another seed, or plan for fewer agents"
    )
