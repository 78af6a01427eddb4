"""Patches of pixels."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._api.regions import components
from fastmaze._types import Cell, Indices

Mask = NDArray[np.bool_]
Tones = NDArray[np.uint8]

SPECK = 1 / 20  # of the largest thing of its kind


def label_patches(mask: Mask) -> tuple[Indices, NDArray[np.int64]]:
    """Labels and sizes for the patches of `mask` that touch, even at a corner."""
    return components(~mask, moves=8, corners="ignore")


def cells_of(labels: Indices) -> list[NDArray[np.intp]]:
    """An (n, 2) array for each label."""
    places = np.flatnonzero(labels)
    owners = labels.take(places)
    cells = np.column_stack(np.divmod(places[np.argsort(owners, kind="stable")], labels.shape[1]))
    return np.split(cells, np.cumsum(np.bincount(owners)[1:]))[:-1]


def middle(cells: NDArray[np.intp]) -> Cell:
    row, col = cells[((cells - cells.mean(axis=0)) ** 2).sum(axis=1).argmin()].tolist()
    return row, col


def grown(mask: Mask, pixels: int) -> Mask:
    """Dilation: by so many pixels all round, with square corners."""
    mask = mask.copy()
    for bit in range(pixels.bit_length()):
        shift = min(2**bit, pixels + 1 - 2**bit)  # they add up to `pixels`
        for side in mask, mask.T:
            side[shift:] |= side[:-shift]
            side[:-shift] |= side[shift:]
    return mask


def hull(mask: Mask) -> Mask:
    """All that lies between two True of a row, or of a column."""
    within = np.zeros_like(mask)
    for lines, result in (mask, within), (np.ascontiguousarray(mask.T), within.T):
        places = np.arange(lines.shape[1], dtype=np.int32)
        first, last = lines.argmax(axis=1), places[-1] - lines[:, ::-1].argmax(axis=1)
        has_any = lines.any(axis=1, keepdims=True)
        result |= (places >= first[:, None]) & (places <= last[:, None]) & has_any
    return within


def perimeter(mask: Mask) -> int:
    """The length of the mask's edges, without those on the border of the picture."""
    down, across = mask[1:] != mask[:-1], mask[:, 1:] != mask[:, :-1]
    return int(np.count_nonzero(down) + np.count_nonzero(across))


def bounds(mask: Mask) -> tuple[slice, slice]:
    """The smallest rectangle that holds it all. The mask must not be empty."""
    rows, cols = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)
