"""A picture's walls and ends."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from fastmaze._errors import FormatError
from fastmaze._formats.pictures.decoding import open_picture
from fastmaze._formats.pictures.marks import chroma_of, find_marks, start_and_goals
from fastmaze._formats.pictures.outline import picture_outline
from fastmaze._formats.pictures.tones import MID_GREY, find_walls
from fastmaze._formats.puzzle import Puzzle, Reading
from fastmaze._showing.colours import is_our_drawing

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL import Image

    from fastmaze._formats.legend import Legend
    from fastmaze._formats.pictures.outline import Outline
    from fastmaze._types import Cell, Walls


def read(data: bytes, legend: Legend) -> Reading:
    picture = open_picture(data)
    walls_are_light, threshold = legend.for_pictures()
    is_told = legend.named is not None or threshold is not None
    is_opaque = np.asarray(picture.getchannel("A")) >= 128
    picture = _on_paper(picture, "black" if walls_are_light else "white")
    grey, chroma = np.asarray(picture.convert("L")), chroma_of(picture)

    marks, marked = find_marks(picture, grey, chroma)
    ends = start_and_goals(marks) if marks else []
    if ends is None and not is_told:
        row, col = marks[-1].middle
        raise FormatError(
            f"row {row}, column {col}: the picture has {len(marks)} coloured marks, which make no "
            "clear start and goal; draw two, or if the dark ones are walls, pass --walls dark"
        )
    unmarked = ~marked if ends else np.ones_like(marked)
    if not is_told and not is_opaque.all() and _is_all_white(grey[is_opaque & unmarked]):
        raise FormatError(
            "the picture is white on transparent; if the white is its walls, pass --walls light, "
            "or else save it on a black background"
        )
    if threshold is None and is_our_drawing(picture):  # whose route and heat are never walls
        threshold = MID_GREY
    if threshold is None:
        is_wall = find_walls(255 - grey if walls_are_light else grey, chroma, unmarked)
    else:
        is_wall = unmarked & ((grey < threshold) != walls_are_light)
    return Reading(_with_ends(is_wall.astype(np.uint8), ends or []), picture=picture)


def _on_paper(picture: Image.Image, colour: str) -> Image.Image:
    """In RGB, with `colour` where it was transparent."""
    from PIL import Image

    paper = Image.new("RGB", picture.size, colour)
    paper.paste(picture, mask=picture)
    return paper


def _is_all_white(greys: NDArray[np.uint8]) -> bool:
    return bool(greys.size and greys.min() >= 250)


def _with_ends(grid: Walls, marks: list[Cell]) -> Puzzle:
    """The ends are the marks, or else the two gaps in the outer wall."""
    ends, outline = marks, picture_outline(grid, has_marks=bool(marks))
    # No route can go round a wall with fewer than two gaps, and it may be a mere obstacle.
    if outline and len(outline.gaps) >= 2:
        if not marks:
            grid, ends = outline.sealed, outline.gaps if len(outline.gaps) == 2 else []
        elif inside := _moved_inside(marks, outline):
            grid, ends = outline.sealed, inside
    if not ends:
        return Puzzle(grid, None, None)
    return Puzzle(grid, ends[0], ends[1] if len(ends) == 2 else ends[1:])


def _moved_inside(ends: list[Cell], outline: Outline) -> list[Cell] | None:
    """A mark in the margin points at its nearest gap. None if that makes no sense."""
    moved = [
        min(outline.gaps, key=lambda gap: math.dist(gap, end)) if outline.sealed[end] else end
        for end in ends
    ]
    return moved if moved[0] not in moved[1:] else None
