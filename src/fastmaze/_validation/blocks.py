"""Converting large arrays a block at a time, since Ctrl-C cannot stop one NumPy call."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from collections.abc import Callable

    from numpy.typing import DTypeLike, NDArray

_BLOCK = 1 << 21


def converted(
    table: NDArray[Any],
    dtype: DTypeLike,
    convert: Callable[[NDArray[Any]], NDArray[Any]] = np.asarray,
) -> NDArray[Any]:
    """A new C-contiguous array of `dtype` that holds ``convert(table)``."""
    if table.size <= _BLOCK:
        return convert(table).astype(dtype, order="C")
    result = np.empty(table.shape, dtype)
    rows, cols = table.shape
    height = max(1, _BLOCK // cols)
    for top in range(0, rows, height):
        for left in range(0, cols, _BLOCK):
            block = np.s_[top : top + height, left : left + _BLOCK]
            result[block] = convert(table[block])
    return result
