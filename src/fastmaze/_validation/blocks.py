"""Converting large arrays a block at a time, since Ctrl-C cannot stop one NumPy call."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from collections.abc import Callable

    from numpy.typing import DTypeLike, NDArray

    Convert = Callable[[NDArray[Any]], NDArray[Any]]

_BLOCK = 1 << 21  # items; they take a few milliseconds


def converted(table: NDArray[Any], dtype: DTypeLike, convert: Convert = np.asarray) -> NDArray[Any]:
    """A new C-contiguous array of `dtype` that holds ``convert(table)``."""
    result = np.empty(table.shape, dtype)
    _fill(result, table, convert)
    return result


def _fill(result: NDArray[Any], table: NDArray[Any], convert: Convert) -> None:
    if table.size <= _BLOCK:
        result[...] = convert(table)
        return
    axis = next(axis for axis, size in enumerate(table.shape) if size > 1)
    for halves in zip(np.array_split(result, 2, axis), np.array_split(table, 2, axis), strict=True):
        _fill(*halves, convert)
