"""Separating walls from floor by brightness. "Ink" is the dark walls, and "paper" the floor."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._api.regions import components
from fastmaze._formats.guessing import patches
from fastmaze._formats.guessing.marks import LEAST_CHROMA, MID_GREY
from fastmaze._formats.guessing.patches import SPECK, Mask, Tones, bounds, grown, perimeter

LEAST_CONTRAST = 24  # less than this may be a JPEG's noise
_SMOOTHED_TONES = 7  # the width of the moving sum over a histogram
_FAINTEST_WALL = 3 / 4  # of the way from ink to paper: more finds thinner walls, and more noise


def find_walls(grey: Tones, chroma: Tones, unmarked: Mask) -> Mask:
    """The pixels nearer to the ink than to the paper, and any that clearly form lighter walls."""
    counts = _histogram(grey[unmarked])
    tones = np.flatnonzero(counts)
    if len(tones) <= 2:
        return unmarked & (grey < (int(tones[1]) if len(tones) == 2 else MID_GREY))
    halfway = int(tones[0] + tones[-1] + 1) // 2
    dark = unmarked & (grey < halfway)
    ink = _quantile(counts[:halfway], 0.05)
    light, maze = unmarked & ~dark, bounds(dark)  # the margin need not have the floor's tone
    floor = grey[maze][light[maze]]
    paper = _quantile(_histogram(floor if floor.size else grey[light]), 0.5)
    walls = unmarked & (grey < (ink + paper + 1) // 2)

    # A thin wall that is spread over two pixels is dark in neither. Faint pixels that only border
    # a dark wall are its blurred edge. Those far more colourful than the ink are a route or floor.
    ink_chroma = _quantile(_histogram(chroma[walls]), 0.5)
    is_tinted = chroma > min(255, max(LEAST_CHROMA, 2 * ink_chroma))
    faint = unmarked & ~is_tinted & (grey < round(ink + _FAINTEST_WALL * (paper - ink)))
    if _adds_thin_lines(walls, faint) and not _shatters(walls, faint):
        walls |= faint

    # The darkest thing may be just a frame, a caption or a speck, with no part among pale walls.
    if pale_and_paper := _two_peaks(_histogram(grey[unmarked & ~walls])):
        pale = unmarked & (grey < sum(pale_and_paper) // 2)
        apart = pale & ~grown(walls, 2)
        among = walls & patches.hull(apart)
        is_frame = 2 * apart.sum() > pale.sum() and among.sum() < SPECK * walls.sum()
        if (
            is_frame
            and perimeter(pale) > 2 * max(perimeter(walls), sum(grey.shape))
            and not _shatters(walls, pale)
        ):
            walls |= pale
    return walls


def _adds_thin_lines(walls: Mask, faint: Mask) -> bool:
    """Whether `faint` adds thin lines beside wide corridors, and not patches of pale floor."""
    apart = faint & ~grown(walls, 1)
    if not apart.any() or patches.label_patches(apart)[1][1:].max() < 4:
        return False
    thick, roomy = (grown(~grown(mask, 1), 1) for mask in (walls | ~faint, faint))  # opening
    return bool(thick[apart].mean() < 0.5 and roomy.sum() > 0.9 * np.sum(~faint))


def _histogram(greys: Tones) -> NDArray[np.int64]:
    from PIL import Image  # np.bincount would take eight bytes a pixel

    return np.array(Image.fromarray(greys[None]).histogram() if greys.size else [0] * 256)


def _quantile(counts: NDArray[np.int64], share: float) -> int:
    return int(np.searchsorted(counts.cumsum(), share * counts.sum()))


def _two_peaks(counts: NDArray[np.int64]) -> tuple[int, int] | None:
    """Two separate peaks of the histogram: a darker tone, and the lightest common one."""
    smooth = np.convolve(counts, np.ones(_SMOOTHED_TONES, int), "same")
    paper = _quantile(counts, 0.9)
    if not smooth[: max(0, paper - LEAST_CONTRAST)].any():
        return None
    pale = int(smooth[: paper - LEAST_CONTRAST].argmax())
    has_valley = smooth[pale] > 2 * smooth[pale:paper].min()
    return (pale + _SMOOTHED_TONES // 2, paper) if has_valley else None


def _shatters(walls: Mask, more: Mask) -> bool:
    """Whether `more` would split the floor into pieces, as the lines of squared paper would."""
    maze = bounds(walls | more)
    before, after = (components(mask[maze]).sizes[1:] for mask in (walls, walls | more))
    return not after.size or bool(5 * after.max() / after.sum() < before.max() / before.sum())
