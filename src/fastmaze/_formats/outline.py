"""A maze's outer wall: the margin around it, and the gaps in it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fastmaze._searches import components

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Cell, Indices, Walls

    Mask = NDArray[np.bool_]

_SPECK = 1 / 20  # of the largest thing of its kind
_MOST_GAPS = 200  # an outline with more is no wall


class Outline(NamedTuple):
    sealed: Walls  # the grid with its margin turned to wall, so that no route goes round the maze
    gaps: list[Cell]  # the middle of each, in reading order


def box_outline(grid: Walls) -> Outline | None:
    """For a maze drawn cell by cell: the rectangle around its walls."""
    is_wall = grid != 0
    inside = _between(is_wall.any(axis=1, keepdims=True), 0) & _between(
        is_wall.any(axis=0, keepdims=True), 1
    )
    return _outline(is_wall, inside, least_wall_share=0.5)


def picture_outline(grid: Walls) -> Outline | None:
    """For a picture, whose maze may be round, and whose edges have specks and notches."""
    pieces, sizes = blobs(grid != 0)
    sizes[0] = 0
    solid = (sizes > sizes.max() * _SPECK)[pieces]
    outline = _outline(grid != 0, _between(solid, 0) | _between(solid, 1), least_wall_share=0.7)
    if outline is None or len(outline.gaps) <= 2:
        return outline
    regions, sizes = components(outline.sealed)
    depths = [sizes[regions[gap]] for gap in outline.gaps]
    gaps = [
        gap for gap, size in zip(outline.gaps, depths, strict=True) if size > max(depths) * _SPECK
    ]
    return Outline(outline.sealed, gaps)


def blobs(mask: Mask) -> tuple[Indices, NDArray[np.int64]]:
    """Labels and sizes for the patches of `mask` that touch, even at a corner."""
    return components(~mask, moves=8, corners="ignore")


def cells_of_blobs(labels: Indices) -> list[NDArray[np.intp]]:
    """An (n, 2) array for each label."""
    places = np.flatnonzero(labels)
    owners = labels.take(places)
    cells = np.column_stack(np.divmod(places[np.argsort(owners, kind="stable")], labels.shape[1]))
    return np.split(cells, np.cumsum(np.bincount(owners)[1:]))[:-1]


def middle(cells: NDArray[np.intp]) -> Cell:
    row, col = cells[((cells - cells.mean(axis=0)) ** 2).sum(axis=1).argmin()].tolist()
    return row, col


def _between(mask: Mask, axis: int) -> Mask:
    """From the first to the last True of each line along `axis`."""
    places = np.expand_dims(np.arange(mask.shape[axis]), 1 - axis)
    first = mask.argmax(axis, keepdims=True)
    end = mask.shape[axis] - np.flip(mask, axis).argmax(axis, keepdims=True)
    within: Mask = (places >= first) & (places < end) & mask.any(axis, keepdims=True)
    return within


def _outline(is_wall: Mask, inside: Mask, least_wall_share: float) -> Outline | None:
    padded = np.pad(inside, 1)
    rim = inside & ~(padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:])
    openings = rim & ~is_wall
    if np.count_nonzero(openings) >= (1 - least_wall_share) * np.count_nonzero(rim):
        return None
    labels, sizes = blobs(openings)
    if len(sizes) > _MOST_GAPS:
        return None
    return Outline((is_wall | ~inside).view(np.uint8), list(map(middle, cells_of_blobs(labels))))
