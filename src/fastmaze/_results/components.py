"""The result of `components`."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._storage import reading, reduced, restore_array, store
from fastmaze._wording import counted, size_text


class Components(NamedTuple):
    """The connected regions of a grid, as a named tuple ``(labels, sizes)``.

    `labels` is 0 on walls. The regions are numbered from 1, in the order of their first cells, row
    by row. ``sizes[k]`` counts the cells labelled k, so ``sizes[0]`` counts the walls.
    """

    labels: NDArray[np.int32]
    sizes: NDArray[np.int64]

    def __repr__(self) -> str:
        regions = counted(len(self.sizes) - 1, "region")
        return f"<Components of a {size_text(self.labels.shape)} grid: {regions}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self, store(labels=self.labels, sizes=self.sizes))

    @classmethod
    def _restore(cls, state: dict[str, Any]) -> Components:  # pickles refer to this name
        with reading(state, cls):
            return cls(
                restore_array(state["labels"], None, "int32"),
                restore_array(state["sizes"], 1, "int64"),
            )
