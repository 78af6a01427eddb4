"""Reading an array-like with its mask, which ``np.asarray`` drops, and finding a bad entry."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np

from fastmaze import MazeError

if TYPE_CHECKING:
    from numpy.typing import NDArray


def as_array(value: Any) -> NDArray[Any]:
    """A masked array if `value`, its ``__array__`` or one of its rows has a mask; else a plain one.

    Ragged rows raise ValueError.
    """
    if isinstance(value, (list, tuple)) and _has_array_like_rows(value):
        rows = list(map(as_array, value))
        return np.ma.stack(rows) if any(map(_has_mask, rows)) else np.array(rows)
    if hasattr(value, "__dask_graph__"):  # Dask's own __array__ drops the mask
        value = value.compute()
    array = np.asanyarray(value)
    return array if _has_mask(array) else np.asarray(array)


def values_and_mask(value: Any) -> tuple[NDArray[Any], NDArray[np.bool_] | None]:
    """Two plain arrays. The mask is None if no entry is masked."""
    array = as_array(value)
    if _has_mask(array) and not array.dtype.names and np.any(array.mask):
        return np.asarray(array), np.asarray(array.mask)
    return np.asarray(array), None


def rectangular(name: str, value: Any, fix: str) -> tuple[NDArray[Any], NDArray[np.bool_] | None]:
    """`values_and_mask` for an argument. Ragged rows raise an error that ends with `fix`."""
    try:
        return values_and_mask(value)
    except ValueError as error:
        raise MazeError(f"{name} is not rectangular; {fix}") from error


def first_true(flags: NDArray[np.bool_]) -> int | None:
    """Its index in ``flags.flat``."""
    return int(flags.argmax()) if flags.any() else None


def first_cell(flags: NDArray[np.bool_]) -> tuple[int, ...]:
    """The coordinates of the first true entry. Needs one."""
    return tuple(map(int, np.unravel_index(flags.argmax(), flags.shape)))


def _has_mask(array: NDArray[Any]) -> TypeGuard[np.ma.MaskedArray[Any, Any]]:
    return type(array) is not np.ndarray and isinstance(array, np.ma.MaskedArray)


def _has_array_like_rows(rows: list[Any] | tuple[Any, ...]) -> bool:
    if not rows or isinstance(rows[0], (int, float, np.generic)):
        return False
    return any(
        _has_array_like_rows(row)
        if isinstance(row, (list, tuple))
        else type(row) is not np.ndarray and hasattr(row, "__array__")
        for row in rows
    )
