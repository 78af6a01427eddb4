"""Finding the coloured marks in a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from fastmaze._formats.guessing.patches import Mask, Tones, cells_of, grown, label_patches, middle
from fastmaze._types import Cell

if TYPE_CHECKING:
    from PIL import Image

MID_GREY = 128
LEAST_CHROMA = 80  # of a colour, as against a grey
LEAST_TINT = 24  # of a colour that fades into its surroundings
_MOST_MARKS = 100  # more patches of one hue are a pattern
_HUES = ((np.arange(256) * 6 + 128) // 256 % 6).astype(np.uint8)  # six, from red
_GREEN = 2
_HUE_NOISE = 18  # of 256: how far a JPEG's pixels stray from their hue


def chroma_of(picture: Image.Image) -> Tones:
    """For each pixel of an RGB picture, the strongest of red, green and blue less the weakest."""
    red, green, blue = map(np.asarray, picture.split())
    chroma: Tones = np.maximum(np.maximum(red, green), blue)
    chroma -= np.minimum(np.minimum(red, green), blue)
    return chroma


def find_marks(
    picture: Image.Image, grey: Tones, chroma: Tones, is_ours: bool
) -> tuple[dict[Cell, int], Mask]:
    """The middle and hue of each compact patch of colour, and the pixels that they cover or tint.

    A hue that also covers something long or large is that of the walls, the floor or a route.
    """
    coloured = chroma >= LEAST_CHROMA
    if not coloured.any():
        return {}, coloured
    angles = np.asarray(picture.convert("HSV").getchannel("H"))
    hues = _HUES[angles]
    if is_ours:  # our ends may have any shape, and are darker than our route and heat
        coloured &= grey < MID_GREY
    else:
        for hue in range(6):
            if not (strong := coloured & (hues == hue)).any():
                continue
            # A JPEG washes out a thin line's colour, and leaves only specks of it strong.
            patches = (hues == hue) & (chroma >= min(LEAST_CHROMA, int(chroma[strong].max()) // 2))
            if not _are_marks(patches):
                turns = angles - np.uint8(np.median(angles[patches]))  # wraps round, as hues do
                coloured &= ~patches & (np.minimum(turns, -turns) > _HUE_NOISE)
    covered = coloured.copy()
    for hue in np.unique(hues[coloured]):  # a mark's blurred edge must not wall it in
        patches = coloured & (hues == hue)
        is_tinted = (hues == hue) & (chroma >= LEAST_TINT) & (grey > grey[patches].min())
        covered |= grown(patches, 2) & is_tinted
    cells = cells_of(label_patches(coloured)[0])
    return {cell: int(hues[cell]) for cell in map(middle, cells)}, covered


def _are_marks(mask: Mask) -> bool:
    """Whether the patches are few and small, and each fills a fifth of the square around it."""
    labels, sizes = label_patches(mask)
    longest = max(3, max(mask.shape) // 3)
    if len(sizes) > _MOST_MARKS or sizes[1:].max() > longest**2:
        return False
    extents = np.array([np.ptp(cells, axis=0).max() + 1 for cells in cells_of(labels)])
    return bool(extents.max() <= longest and (5 * sizes[1:] >= extents**2).all())


def start_and_goals(marks: dict[Cell, int]) -> list[Cell] | None:
    """The start, then the goals; None if it is not clear which is which."""
    hues = list(marks.values())
    if len(marks) in (0, 2):  # green goes first, or else the upper one
        return sorted(marks, key=lambda cell: marks[cell] != _GREEN)
    if len(set(hues)) == 2 and 1 in map(hues.count, hues):  # one start, and goals of another hue
        return sorted(marks, key=lambda cell: hues.count(marks[cell]))
    return None
