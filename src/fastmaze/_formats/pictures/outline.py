"""A maze's outer wall: the margin around it, and the gaps in it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fastmaze._api.searches import components
from fastmaze._formats.pictures.patches import (
    bounds,
    cells_of_patches,
    grown,
    label_patches,
    middle,
    perimeter,
)

if TYPE_CHECKING:
    from fastmaze._formats.pictures.patches import Mask
    from fastmaze._types import Cell, Walls

_SPECK = 1 / 20  # of the largest thing of its kind
_MOST_GAPS = 200  # an outline with more is no wall
_MOST_WOBBLY_GAPS = 6
_LEAST_WALL_SHARE = 0.7  # of a picture's outline
_WIDEST_GAP = 3  # corridors
_MOST_SLACK = 12  # pixels; each takes a pass over the picture
_MOST_BLOCKS = 24  # a picture with no more squares to a side is too coarse to show a curve


class Outline(NamedTuple):
    sealed: Walls  # the grid with its margin turned to wall, so that no route goes round the maze
    gaps: list[Cell]  # the middle of each, in reading order


def box_outline(grid: Walls) -> Outline | None:
    """For a maze drawn cell by cell: the rectangle around its walls."""
    is_wall, inside = grid != 0, np.zeros(grid.shape, bool)
    if is_wall.any():
        inside[bounds(is_wall)] = True
    return _outline(is_wall, inside, least_wall_share=0.5)


def picture_outline(grid: Walls, has_marks: bool) -> Outline | None:
    """For a picture, whose maze may be round or wobbly, and whose edges have specks and notches."""
    is_wall = grid != 0
    if not is_wall.any():
        return None
    solid = _without_specks(is_wall)
    is_coarse = _is_coarse(solid)
    if is_coarse and _wall_share(solid[bounds(solid)]) <= _LEAST_WALL_SHARE:
        return None
    hull = _between(solid, 0) | _between(solid, 1)
    if not is_coarse and (inside := _inside_wobbly_wall(hull, solid, is_wall)) is not None:
        outline = _outline(is_wall, inside, _LEAST_WALL_SHARE)
        if outline and 2 <= len(outline.gaps) <= (_MOST_WOBBLY_GAPS if has_marks else 2):
            return outline
    outline = _outline(is_wall, hull, _LEAST_WALL_SHARE)
    if outline is None or len(outline.gaps) <= 2:
        return outline
    inside = _without_notches(hull, is_wall)
    return Outline(outline.sealed, [gap for gap in outline.gaps if inside[gap]])


def _inside_wobbly_wall(hull: Mask, solid: Mask, is_wall: Mask) -> Mask | None:
    """Where the wall curves inwards, the hull has an opening much wider than a corridor.

    None if it has no such opening, or if there is no wall to follow.
    """
    floor = hull & ~is_wall
    corridor = 2 * np.count_nonzero(floor) / max(1, perimeter(floor))
    widest_gap = round(_WIDEST_GAP * corridor)
    openings = label_patches(_rim(hull) & floor)[1][1:]
    if len(openings) <= 2 and openings.max(initial=0) <= widest_gap:
        return None
    slack = min(_MOST_SLACK, round(corridor / 3))  # the two sides of a gap need not be level
    thick = grown(np.pad(solid, slack + 1), slack)
    bridged = _bridged(thick, widest_gap) | _bridged(thick.T, widest_gap).T
    is_margin = grown(components(bridged).labels == 1, slack)[(slice(slack + 1, -slack - 1),) * 2]
    inside = _without_notches(hull & ~is_margin, is_wall)
    # Scattered obstacles are bridged too, but their outline is jagged.
    is_smooth = np.count_nonzero(_rim(inside)) < 1.2 * np.count_nonzero(_rim(hull))
    return inside if is_smooth and np.count_nonzero(inside & floor) > 0.8 * floor.sum() else None


def _without_specks(is_wall: Mask) -> Mask:
    pieces, sizes = label_patches(is_wall)
    sizes[0] = 0
    solid: Mask = (sizes > sizes.max() * _SPECK)[pieces]
    return solid


def _is_coarse(mask: Mask) -> bool:
    """Whether it is a few large squares, or few pixels."""
    mask = mask[bounds(mask)]
    steps = [np.flatnonzero((side[1:] != side[:-1]).any(axis=1)) + 1 for side in (mask, mask.T)]
    block = np.gcd.reduce(np.concatenate([*steps, mask.shape]))
    return bool(max(mask.shape) <= _MOST_BLOCKS * block)


def _wall_share(box: Mask) -> float:
    return float(box[_rim(np.ones_like(box))].mean())


def _between(mask: Mask, axis: int) -> Mask:
    """From the first to the last True of each line along `axis`."""
    places = np.expand_dims(np.arange(mask.shape[axis]), 1 - axis)
    first = mask.argmax(axis, keepdims=True)
    end = mask.shape[axis] - np.flip(mask, axis).argmax(axis, keepdims=True)
    within: Mask = (places >= first) & (places < end) & mask.any(axis, keepdims=True)
    return within


def _bridged(mask: Mask, reach: int) -> Mask:
    """With each column's runs of up to `reach` False between two True filled."""
    reach = min(reach, len(mask))
    filled = np.pad(mask, ((reach, reach), (0, 0)))
    shifts = [min(2**bit, reach + 1 - 2**bit) for bit in range(reach.bit_length())]
    for shift in shifts:  # smear down by `reach`, then wear that much off again
        filled[shift:] |= filled[:-shift]
    for shift in shifts:
        filled[:-shift] &= filled[shift:]
    return filled[reach : reach + len(mask)]


def _rim(inside: Mask) -> Mask:
    padded = np.pad(inside, 1)
    return inside & ~(padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:])


def _without_notches(inside: Mask, is_wall: Mask) -> Mask:
    """A notch is open to the margin, but leads nowhere."""
    openings = _rim(inside) & ~is_wall
    if len(label_patches(openings)[1]) <= 3:  # two gaps are kept, even if one is a dead end
        return inside
    regions, sizes = components(is_wall | ~inside)
    opened = regions[openings]
    is_notch = np.zeros(len(sizes), bool)
    is_notch[opened] = sizes[opened] <= sizes[opened].max() * _SPECK
    return inside & ~is_notch[regions]


def _outline(is_wall: Mask, inside: Mask, least_wall_share: float) -> Outline | None:
    rim = _rim(inside)
    openings = rim & ~is_wall
    if np.count_nonzero(openings) >= (1 - least_wall_share) * np.count_nonzero(rim):
        return None
    labels, sizes = label_patches(openings)
    if len(sizes) > _MOST_GAPS:
        return None
    return Outline(
        (is_wall | ~inside).astype(np.uint8), list(map(middle, cells_of_patches(labels)))
    )
