"""The result of `components`."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Components(NamedTuple):
    """The regions of a grid.

    `labels` is 0 on walls and 1..n in reading order. ``sizes[k]`` counts the cells labelled k, so
    ``sizes[0]`` counts the walls.
    """

    labels: NDArray[np.int32]
    sizes: NDArray[np.int64]

    def __repr__(self) -> str:
        rows, cols = self.labels.shape
        return f"<Components of a {rows}x{cols} grid: {len(self.sizes) - 1} regions>"


Components.__module__ = "fastmaze"
