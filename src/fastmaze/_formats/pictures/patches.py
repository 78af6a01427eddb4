"""Patches of pixels."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from fastmaze._api.searches import components

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Cell, Indices

    Mask = NDArray[np.bool_]


def label_patches(mask: Mask) -> tuple[Indices, NDArray[np.int64]]:
    """Labels and sizes for the patches of `mask` that touch, even at a corner."""
    return components(~mask, moves=8, corners="ignore")


def cells_of_patches(labels: Indices) -> list[NDArray[np.intp]]:
    """An (n, 2) array for each label."""
    places = np.flatnonzero(labels)
    owners = labels.take(places)
    cells = np.column_stack(np.divmod(places[np.argsort(owners, kind="stable")], labels.shape[1]))
    return np.split(cells, np.cumsum(np.bincount(owners)[1:]))[:-1]


def middle(cells: NDArray[np.intp]) -> Cell:
    row, col = cells[((cells - cells.mean(axis=0)) ** 2).sum(axis=1).argmin()].tolist()
    return row, col


def grown(mask: Mask, pixels: int) -> Mask:
    """By so many pixels all round, with square corners."""
    for _ in range(pixels):
        padded = np.pad(mask, 1)
        tall = padded[:-2] | padded[1:-1] | padded[2:]
        mask = tall[:, :-2] | tall[:, 1:-1] | tall[:, 2:]
    return mask


def perimeter(mask: Mask) -> int:
    """The length of its edges, those of the picture aside."""
    down, across = mask[1:] != mask[:-1], mask[:, 1:] != mask[:, :-1]
    return int(np.count_nonzero(down) + np.count_nonzero(across))


def bounds(mask: Mask) -> tuple[slice, slice]:
    """The smallest rectangle that holds it all. The mask must not be empty."""
    rows, cols = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)
