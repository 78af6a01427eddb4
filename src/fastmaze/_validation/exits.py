"""The `exits` array."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze._errors import MazeError
from fastmaze._validation.arrays import values_and_mask
from fastmaze._validation.blocks import converted

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Cell


def as_exits(exits: Any, shape: tuple[int, ...], copy: bool) -> NDArray[np.bool_]:
    """A contiguous array of `shape`, which is the grid's shape and then the number of moves."""
    needed = f"it must broadcast to {shape}, the grid's shape and then the number of moves"
    try:
        array, mask = values_and_mask(exits)
    except ValueError:
        raise MazeError(f"exits is not rectangular; {needed}") from None
    if array.dtype != bool:
        raise TypeError(f"exits has dtype {array.dtype}; it must be bool, as in exits != 0")
    try:
        whole = np.broadcast_to(array if mask is None else array & ~mask, shape)
    except ValueError:
        raise MazeError(f"exits has shape {array.shape}; {needed}") from None
    return whole if whole.flags.c_contiguous and not copy else converted(whole, np.bool_)


def one_way(rules: list[str], source: Cell, target: Cell) -> MazeError:
    return MazeError(
        f"{' or '.join(rules)} has a one-way move from {source} to {target}, so its regions are "
        "not defined; allow the move back or forbid both, or use explore"
    )
