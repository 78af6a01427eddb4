"""Parting walls from floor by a picture's own tones. Here the walls are the darker."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from fastmaze._api.searches import components
from fastmaze._errors import FormatError
from fastmaze._formats.pictures.marks import LEAST_CHROMA
from fastmaze._formats.pictures.patches import bounds, grown, perimeter

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._formats.pictures.patches import Mask

    Tones = NDArray[np.uint8]

MID_GREY = 128
_LEAST_CONTRAST = 24  # less than this may be a JPEG's noise
_FAINTEST_WALL = 3 / 4  # of the way from ink to paper: more finds thinner walls, and more noise


def find_walls(grey: Tones, chroma: Tones, unmarked: Mask) -> Mask:
    """What is nearer to the ink than to the paper, and any lighter walls."""
    counts = _histogram(grey[unmarked])
    tones = np.flatnonzero(counts)
    if len(tones) < 2:
        return unmarked & (grey < MID_GREY)
    darkest, lightest = int(tones[0]), int(tones[-1])
    if len(tones) == 2:
        return unmarked & (grey < lightest)
    if lightest - darkest < _LEAST_CONTRAST:
        raise FormatError(
            f"the picture's greys run only from {darkest} to {lightest}, too close to tell walls "
            "from floor; pass the grey that parts them as --threshold (threshold= in Python)"
        )
    halfway = (darkest + lightest + 1) // 2
    dark = unmarked & (grey < halfway)
    ink = _quantile(counts[:halfway], 0.05)
    paper = _paper(grey, unmarked & ~dark, bounds(dark))
    walls = unmarked & (grey < (ink + paper + 1) // 2)

    # A thin wall that is spread over two pixels is dark in neither. What only lines a dark wall
    # is its blurred edge, and what is far more colourful than the ink is a route or a floor.
    ink_chroma = _quantile(_histogram(chroma[walls]), 0.5)
    is_tinted = chroma > min(255, max(LEAST_CHROMA, 2 * ink_chroma))
    faint = unmarked & ~is_tinted & (grey < round(ink + _FAINTEST_WALL * (paper - ink)))
    if (faint & ~grown(walls, 1)).any() and not _shatters(walls, faint):
        walls |= faint

    # The darkest thing may be just a frame, a caption or a speck beside pale walls.
    if pale_and_paper := _two_peaks(_histogram(grey[unmarked & ~walls])):
        pale = unmarked & (grey < sum(pale_and_paper) // 2)
        if perimeter(pale) > 2 * perimeter(walls) and not _shatters(walls, pale):
            walls |= pale
    return walls


def _histogram(greys: Tones) -> NDArray[np.int64]:
    from PIL import Image  # np.bincount would take eight bytes a pixel

    return np.array(Image.fromarray(greys[None]).histogram() if greys.size else [0] * 256)


def _quantile(counts: NDArray[np.int64], share: float) -> int:
    return int(np.searchsorted(counts.cumsum(), share * counts.sum()))


def _paper(grey: Tones, light: Mask, maze: tuple[slice, slice]) -> int:
    """The floor between the walls, which need not be the margin's."""
    between = grey[maze][light[maze]]
    return _quantile(_histogram(between if between.size else grey[light]), 0.5)


def _two_peaks(counts: NDArray[np.int64]) -> tuple[int, int] | None:
    """The lightest common tone, and a darker one with a valley between them."""
    smooth = np.convolve(counts, np.ones(7, int), "same")
    paper = _quantile(counts, 0.9)
    if not smooth[: max(0, paper - _LEAST_CONTRAST)].any():
        return None
    pale = int(smooth[: paper - _LEAST_CONTRAST].argmax())
    return (pale + 3, paper) if smooth[pale] > 2 * smooth[pale:paper].min() else None


def _shatters(walls: Mask, more: Mask) -> bool:
    """Whether `more` would cut the floor to bits, as the lines of squared paper would."""
    maze = bounds(walls | more)
    before, after = (components(mask[maze]).sizes[1:] for mask in (walls, walls | more))
    return not after.size or bool(5 * after.max() / after.sum() < before.max() / before.sum())
