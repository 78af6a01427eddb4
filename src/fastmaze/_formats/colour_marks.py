"""Finding the coloured marks in a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fastmaze._formats.outline import blobs, cells_of_blobs, middle

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL import Image

    from fastmaze._types import Cell

_LEAST_CHROMA = 80  # between the strongest and the weakest of red, green and blue
_MOST_MARKS = 100  # more patches of one hue are a pattern
_GREEN = 2  # of six hues, from red


class Mark(NamedTuple):
    middle: Cell
    hue: int
    cells: NDArray[np.intp]


def find_marks(picture: Image.Image) -> list[Mark]:
    """Compact patches of colour in an RGBA picture, in reading order.

    A hue that also covers something long or large is that of the walls, the floor or a route.
    """
    red, green, blue, alpha = map(np.asarray, picture.split())
    chroma = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    coloured = (chroma >= _LEAST_CHROMA) & (alpha >= 128)
    if not coloured.any():
        return []
    angle = np.asarray(picture.convert("RGB").convert("HSV").getchannel("H"))
    hues = ((angle.astype(np.uint16) * 6 + 128) // 256 % 6).astype(np.uint8)
    for hue in np.flatnonzero(np.bincount(hues[coloured])):
        labels, sizes = blobs(coloured & (hues == hue))
        if len(sizes) > _MOST_MARKS or not all(
            _is_compact(cells, labels.shape) for cells in cells_of_blobs(labels)
        ):
            coloured &= hues != hue
    patches = cells_of_blobs(blobs(coloured)[0])
    return [Mark(middle(cells), int(hues[middle(cells)]), cells) for cells in patches]


def _is_compact(cells: NDArray[np.intp], shape: tuple[int, ...]) -> bool:
    extent = np.ptp(cells, axis=0) + 1
    return bool(extent.max() <= max(3, max(shape) // 3) and 5 * len(cells) >= extent.max() ** 2)


def start_and_goals(marks: list[Mark]) -> list[Cell] | None:
    """The start, then the goals; None if it is not clear which is which."""
    if len(marks) == 2:  # green goes first, or else the upper one
        return [mark.middle for mark in sorted(marks, key=lambda mark: mark.hue != _GREEN)]
    hues = [mark.hue for mark in marks]
    if len(set(hues)) == 2 and 1 in map(hues.count, hues):  # one start, and goals of another hue
        return [mark.middle for mark in sorted(marks, key=lambda mark: hues.count(mark.hue))]
    return None
