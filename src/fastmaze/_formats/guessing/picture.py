"""A picture's walls and ends."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from fastmaze import FormatError
from fastmaze._formats.decoding import is_tiff, on_paper, open_picture
from fastmaze._formats.guessing.marks import (
    LEAST_CHROMA,
    MID_GREY,
    chroma_of,
    find_marks,
    start_and_goals,
)
from fastmaze._formats.guessing.outline import GAPS_NOTE, find_outline
from fastmaze._formats.guessing.overlays import find_route, refuse_tiles
from fastmaze._formats.guessing.patches import Mask, Tones, label_patches
from fastmaze._formats.guessing.tones import LEAST_CONTRAST, find_walls
from fastmaze._formats.legend import AS_COSTS, Legend
from fastmaze._formats.puzzle import Puzzle, Reading
from fastmaze._showing.colours import is_our_drawing
from fastmaze._types import Cell, Walls
from fastmaze._wording import counted

if TYPE_CHECKING:
    from PIL import Image

MARGIN_NOTE = "read the margin outside the outer wall as wall; --no-margin keeps it open"
_ALMOST_WHITE = 250
_GIS_TAGS = {33550, 33922, 34264, 34735, 42113}  # GeoTIFF's scale, place and keys; GDAL's no-data


def read(data: bytes, legend: Legend) -> Reading:
    original = open_picture(data)
    walls_are_light, threshold = legend.for_pictures()
    is_told = legend.says_what_is_wall
    if not is_told and is_tiff(data) and _is_raster(original):
        raise FormatError(
            f"the picture looks like a raster of costs, with {_range_of(original)}. {AS_COSTS}. "
            "If it is a drawing, pass --walls dark or light, or --threshold with a grey, 0 to 255"
        )
    picture, is_opaque = on_paper(original, "black" if walls_are_light else "white")
    grey, chroma = np.asarray(picture.convert("L")), chroma_of(picture)

    is_ours = is_our_drawing(picture)
    marks, marked = find_marks(picture, grey, chroma, is_ours)
    ends = start_and_goals(marks)
    if ends is None and not (is_told or legend.ends):
        refuse_tiles(find_walls(grey, chroma, ~marked))  # coloured tiles look like marks
        row, col = max(marks)
        raise FormatError(
            f"row {row}, column {col}: the picture has {counted(len(marks), 'coloured mark')}, so "
            "the start and goal are not clear; draw two, pass --start and --goal, or if the dark "
            "ones are walls, pass --walls dark"
        )
    if ends is None:  # only a patch that the caller names is sure to be a mark
        labels = label_patches(marked)[0]
        named = [labels[end] for end in legend.ends if np.less(np.abs(end), grey.shape).all()]
        marked &= np.isin(labels, named)
        legend.notes.append("read the other coloured patches as wall or floor, by their brightness")
    drawn = grey[is_opaque & ~marked]
    if not is_told and not is_opaque.all() and drawn.size and drawn.min() >= _ALMOST_WHITE:
        raise FormatError(
            "the picture is white on transparent; if the white is its walls, pass --walls light, "
            "or else save it on a black background"
        )
    if threshold is None and is_ours:  # our route and heat are never walls
        threshold = MID_GREY
    if threshold is None:
        _require_contrast(grey[~marked], original)
        is_wall = _infer_walls(
            picture, 255 - grey if walls_are_light else grey, chroma, marked, legend
        )
    else:
        is_wall = ~marked & ((grey < threshold) != walls_are_light)
    puzzle = _with_ends(is_wall.astype(np.uint8), ends or [], legend)
    return Reading(puzzle, picture=picture, has_sought_gaps=True)


def _infer_walls(
    picture: Image.Image, grey: Tones, chroma: Tones, marked: Mask, legend: Legend
) -> Mask:
    walls = find_walls(grey, chroma, ~marked)
    refuse_tiles(walls)
    if not (walls & (chroma >= LEAST_CHROMA)).any():
        return walls
    route = find_route(picture, grey, walls, marked, legend.notes)
    return walls if route is None else find_walls(grey, chroma, ~(marked | route))


def _is_raster(tiff: Image.Image) -> bool:
    """Whether it has one band of three values or more, and GIS tags or almost no white."""
    if tiff.mode[0] not in "IFLP" or len(values := np.unique(np.asarray(tiff))) < 3:
        return False
    if _GIS_TAGS & set(getattr(tiff, "tag_v2", ())) or not values[0] >= 0:  # or NaN
        return True
    return tiff.mode[0] in "IF" and not np.mean(np.asarray(tiff) >= 0.9 * values[-1]) > 1 / 6


def _range_of(picture: Image.Image) -> str:
    values = np.asarray(picture)
    return f"values from {np.fmin.reduce(values, None):.7g} to {np.fmax.reduce(values, None):.7g}"


def _require_contrast(greys: Tones, original: Image.Image) -> None:
    if greys.size and np.ptp(greys) < LEAST_CONTRAST and len(np.unique(greys)) > 2:
        found = f"greys from {greys.min()} to {greys.max()}"
        if original.mode[0] in "IF":
            found = f"{_range_of(original)}, which show as {found} of 255"
        raise FormatError(
            f"the picture has only {found}, too close to tell walls from floor; pass a brightness "
            "between the two as --threshold (threshold= in Python)"
        )


def _with_ends(grid: Walls, marks: list[Cell], legend: Legend) -> Puzzle:
    """The ends are the marks, or else the two gaps. A mark in the margin points at a gap."""
    sealed, gaps = find_outline(grid, is_forced=bool(legend.margin))
    ends = [
        min(gaps, key=lambda gap: math.dist(gap, mark), default=mark) if sealed[mark] else mark
        for mark in marks
    ]
    marks_fit = not ends or not (ends[0] in ends[1:] or any(sealed[end] for end in ends))
    if legend.margin and not marks_fit and not legend.ends:
        raise FormatError("a mark lies in the margin, and has no gap in the wall; omit margin")
    if legend.margin is False or not (marks_fit or legend.margin):
        sealed, ends = grid, marks
    if legend.margin is None and not np.array_equal(sealed, grid):
        legend.notes.append(MARGIN_NOTE)
    if not marks and len(gaps) == 2:
        ends = gaps
    if ends != marks and not legend.ends:
        legend.notes.append(GAPS_NOTE)
    if not ends:
        return Puzzle(sealed, None, None)
    return Puzzle(sealed, ends[0], ends[1] if len(ends) == 2 else ends[1:])
