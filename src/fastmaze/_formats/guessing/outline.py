"""A maze's outer wall: the margin around it, and the gaps in it."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fastmaze._api.regions import components
from fastmaze._formats.guessing import patches
from fastmaze._formats.guessing.patches import SPECK, Mask, grown, label_patches
from fastmaze._types import Cell, Walls

GAPS_NOTE = "took gaps in the outer wall for the ends; --start and --goal choose others"
_MOST_GAPS = 6
_WIDEST_GAP = 0.6  # of the maze's shorter side
_MOST_BLOCKS = 24  # a picture with no more squares to a side is too coarse to show a curve

# The grid with its margin turned to wall, so that no route goes round the maze; and the gaps.
Outline = tuple[Walls, list[Cell]]


def find_outline(grid: Walls, is_picture: bool = True, is_forced: bool = False) -> Outline:
    """Finds a margin and gaps only if there is a clear outer wall, or if `is_forced`."""
    if not (is_wall := grid != 0).any():
        return grid, []
    pieces, sizes = label_patches(is_wall)
    sizes[0] = 0
    is_solid = sizes > (sizes.max() * SPECK if is_picture else 0)
    solid = is_wall if is_solid[1:].all() else is_solid[pieces]
    box = patches.bounds(solid)
    is_wall, hull = is_wall[box], patches.hull(is_wall[box])
    floor = hull & ~is_wall
    # The mean width of a corridor is its area over half the length of its two sides.
    corridor = 2 * int(np.count_nonzero(floor)) / max(1, patches.perimeter(floor))
    sealed, corner = np.ones_like(grid), [side.start for side in box]
    for shape, widest, most in _shapes(solid[box], hull, corridor, is_picture):
        gaps = _plain_gaps(is_wall, shape, corridor)
        if 2 <= len(gaps) <= most and max(np.ptp(gap, axis=0).max() for gap in gaps) < widest:
            sealed[box] = is_wall | ~shape
            return sealed, [patches.middle(gap + corner) for gap in gaps]
    sealed[box] = ~floor
    return sealed if is_forced else grid, []


def _shapes(
    solid: Mask, hull: Mask, corridor: float, is_picture: bool
) -> Iterator[tuple[Mask, float, int]]:
    """What may lie inside the outer wall, how wide a gap may be, and how many there may be."""
    widest = _WIDEST_GAP * min(solid.shape)
    if not is_picture or _is_coarse(solid):
        yield np.ones_like(solid), widest, _MOST_GAPS
        return
    narrow = min(3 * corridor, widest)
    square = hull.copy()  # the whole box, except for any rounded corners
    square[1:-1, 1:-1] = True
    yield square, narrow, _MOST_GAPS
    # Morphological closing: the margin is what a square as wide as a gap reaches from outside.
    radius = round(narrow / 2)
    pad = 2 * radius + 1
    outside = components(grown(np.pad(solid, pad), radius)).labels == 1
    closed = hull & ~grown(outside, radius)[pad:-pad, pad:-pad]
    # Two straight sides and an uneven rest may be a cropped maze.
    is_cropped = min(solid[[0, -1]].mean(1).max(), solid[:, [0, -1]].mean(0).max()) > 0.7
    if closed.sum() > 0.8 * hull.sum():
        yield closed, widest, 2 if is_cropped else _MOST_GAPS
    yield hull, widest, 2


def _plain_gaps(is_wall: Mask, inside: Mask, corridor: float) -> list[NDArray[np.intp]]:
    """The cells of each gap, if the edge of `inside` is mostly wall and its gaps lead inwards."""
    regions, sizes = components(is_wall | ~inside)
    sizes[0] = 0
    is_notch = np.zeros(len(sizes), bool)
    is_notch[regions[_rim(inside)]] = True
    is_notch &= (sizes > 0) & (sizes < min(corridor**2 / 2, sizes.max() * SPECK))
    rim = _rim(inside & ~is_notch[regions] if is_notch.any() else inside)
    labels, widths = label_patches(rim & ~is_wall)
    count, opened, length = len(widths) - 1, int(widths[1:].sum()), np.count_nonzero(rim)
    if count > _MOST_GAPS or opened >= (0.3 if count == 2 else 0.15) * length:
        return []
    gaps = patches.cells_of(labels)
    entered = list({regions[tuple(gap[0])] for gap in gaps})
    # Dents in a closed wall are not joined inside it, and leave its floor shut in.
    least = (0.9 if len(entered) == count else 0.3) * int(sizes.sum())
    is_smooth = length < 1.2 * 2 * sum(inside.shape)  # unlike the outline of scattered walls
    return gaps if is_smooth and sizes[entered].sum() > max(least, inside.size / 6, opened) else []


def _is_coarse(mask: Mask) -> bool:
    """Whether it is a few large squares, or few pixels."""
    steps = [np.flatnonzero((side[1:] != side[:-1]).any(axis=1)) + 1 for side in (mask, mask.T)]
    block = np.gcd.reduce(np.concatenate([*steps, mask.shape]))
    return bool(max(mask.shape) <= _MOST_BLOCKS * block)


def _rim(inside: Mask) -> Mask:
    padded = np.pad(inside, 1)
    return inside & ~(padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:])
