"""Dark lines in a picture that are not walls: a drawn solution, and the lines between tiles."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from fastmaze import FormatError
from fastmaze._formats.guessing.marks import LEAST_CHROMA, LEAST_TINT, MID_GREY, chroma_of
from fastmaze._formats.guessing.patches import (
    SPECK,
    Mask,
    Tones,
    bounds,
    hull,
    label_patches,
    perimeter,
)
from fastmaze._formats.guessing.tones import LEAST_CONTRAST

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL import Image

_LUMA = np.array([0.299, 0.587, 0.114])
_LEAST_LENGTH = 5  # of a line, in its own widths
_LEAST_TILE = 4  # pixels to a side
_TILE_NOISE = 2  # pixels by which tiles differ, once a picture has been resized


def find_route(
    picture: Image.Image, grey: Tones, walls: Mask, marked: Mask, notes: list[str]
) -> Mask | None:
    """The pixels of a single coloured line among black or grey walls, which are dark in `grey`."""
    maze = bounds(walls)
    floor = ~(walls | marked)[maze]
    if not floor.any():
        return None
    paper = np.median(np.asarray(picture)[maze][floor], axis=0)
    darkness = int(np.median(grey[maze][floor])) - grey.astype(np.int16)
    tint = np.where(darkness > 0, _tint_of(picture, paper), 0)
    coloured = (tint >= LEAST_CHROMA) & ~marked
    if not (coloured & walls).any():
        return None
    # A JPEG washes out a thin line, so a weak tint is enough to join its pieces.
    labels, sizes = label_patches((tint >= LEAST_TINT) | marked)
    sizes = np.bincount(labels[coloured], minlength=len(sizes))
    is_line = sizes > SPECK * sizes.max()
    lines = is_line[labels] & coloured
    black = walls & (tint < LEAST_TINT)
    if not (_is_thin(lines) and _lies_among(lines, black)):
        return None
    if (count := is_line.sum()) > 1:
        notes.append(f"read {count} coloured lines as wall or floor, by their brightness")
        return None
    notes.append("read the coloured line as a route, and so as floor; --threshold turns this off")
    return _without_walls(is_line[labels] & ~marked, grey, tint, darkness, black)


def _without_walls(
    patch: Mask, grey: Tones, tint: Tones, darkness: NDArray[np.int16], black: Mask
) -> Mask:
    """A line's pixels, without those of any wall that a JPEG has spread its colour into."""
    # At a line's blurred edge, tint and darkness fade together. A wall beside it stays dark.
    strong = patch & (tint >= LEAST_CHROMA)
    line: Mask = patch & (tint > np.median(tint[strong] / darkness[strong]) / 2 * darkness)
    as_dark_as_ink = patch & (grey < np.quantile(grey[black], 0.05) + 2 * LEAST_CONTRAST)
    if np.sum(as_dark_as_ink & ~strong) <= SPECK * as_dark_as_ink.sum():  # no colour has spread
        return line
    if as_dark_as_ink[strong].mean() > 0.5:
        raise FormatError(
            "the picture has a coloured line that is as dark as the walls, and blurred into them; "
            "if it is a solution, use a picture without it, and if it is a wall, pass --threshold"
        )
    return line & ~as_dark_as_ink


def _tint_of(picture: Image.Image, paper: NDArray[np.float64]) -> Tones:
    """Chroma, without that which a mixture of black and the paper's colour would have."""
    hue = (paper - paper.mean()) / max(paper @ _LUMA, MID_GREY)
    # Each channel loses the paper's hue times the pixel's luma. Halving avoids clipping.
    matrix = np.column_stack([(np.eye(3) - np.outer(hue, _LUMA)) / 2, np.full(3, 64)])
    half = chroma_of(picture.convert("RGB", tuple(matrix.ravel())))
    tint: Tones = np.minimum(2 * np.minimum(half, 127), chroma_of(picture))
    return tint


def _is_thin(lines: Mask) -> bool:
    length = perimeter(lines) / 2
    return bool(length**2 > _LEAST_LENGTH * np.count_nonzero(lines))


def _lies_among(lines: Mask, black: Mask) -> bool:
    """Whether the black walls surround the lines, are longer, and are more than a frame."""
    inside = hull(black)
    inner_walls = black & hull(inside & ~black)
    return bool(
        inside[lines].mean() > 0.5
        and perimeter(black) > perimeter(lines)
        and inner_walls.sum() > SPECK * black.sum()
    )


def refuse_tiles(walls: Mask) -> None:
    """Refuse thin lines that cross the whole maze and cut its floor into equal tiles."""
    if not (_has_inner_line(walls) or _has_inner_line(walls.T)):
        return
    labels, sizes = label_patches(walls)
    floor = ~walls[bounds(labels == 1 + sizes[1:].argmax())]
    heights, widths = (_tile_sides(np.asarray(floor.any(axis=axis))) for axis in (1, 0))
    if heights.size * widths.size < 3:
        return
    if min(heights.size, widths.size) > 1 or abs(heights[0] - widths[0]) <= _TILE_NOISE:
        raise FormatError(
            f"the picture has lines between its tiles of {heights[0]}x{widths[0]} pixels, and they "
            "would be read as walls; save the maze as text, with one character for each tile"
        )


def _has_inner_line(walls: Mask) -> bool:
    """Whether an inner row has about as much wall as any row. A quick test that most mazes fail."""
    counts = np.trim_zeros(walls.sum(axis=1, dtype=np.int32))
    is_line = counts > 0.9 * counts.max(initial=0)
    others = np.flatnonzero(~is_line)
    return bool(others.size and is_line[others[0] : others[-1]].any())


def _tile_sides(has_floor: Mask) -> NDArray[np.intp]:
    """The lengths of the runs of floor, if they are equal and the lines between them are thin."""
    runs = np.diff(np.flatnonzero(np.diff(has_floor, prepend=False, append=False)))
    tiles, lines = runs[::2], runs[1::2]
    are_equal = tiles.size and tiles.min() >= _LEAST_TILE and np.ptp(tiles) <= _TILE_NOISE
    if are_equal and 2 * min(lines, default=0) < tiles[0]:
        return tiles
    return np.empty(0, np.intp)
