"""Names for the types that cross the public interface."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

if TYPE_CHECKING:
    from collections.abc import Sequence

    import numpy as np
    from numpy.typing import NDArray

Cell: TypeAlias = tuple[int, int]
Path: TypeAlias = list[Cell]
CellLike: TypeAlias = "Sequence[SupportsIndex] | NDArray[np.integer[Any]]"
Walls: TypeAlias = "NDArray[np.uint8]"  # C-contiguous and 2-D; 0 is open
