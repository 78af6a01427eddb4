"""Pictures, one pixel a cell."""

from __future__ import annotations

import io
import math
import re
from typing import TYPE_CHECKING

import numpy as np

from fastmaze._errors import FormatError, MazeError
from fastmaze._extras import require_pillow
from fastmaze._formats.colour_marks import find_marks, start_and_goals
from fastmaze._formats.lines import quoted
from fastmaze._formats.outline import picture_outline
from fastmaze._formats.puzzle import MAX_CELLS, Puzzle, check_file_shape

if TYPE_CHECKING:
    from PIL import Image

    from fastmaze._formats.outline import Outline
    from fastmaze._types import Cell

SHADES = ("dark", "light")
_FORMATS = ("PNG", "GIF", "JPEG", "BMP", "PPM")
_SIGNATURE = (
    rb"(?s)\x89PNG|GIF8[79]a|\xff\xd8\xff|BM....\0\0\0\0|P[1-6]\s+(#[^\n]*\n\s*)*\d+\s+\d+\s"
)


def recognises(data: bytes) -> bool:
    return re.match(_SIGNATURE, data[:4096]) is not None


def open_picture(data: bytes) -> Image.Image:
    """The picture as a viewer shows it, in RGBA."""
    require_pillow()
    from PIL import Image, ImageOps

    try:
        picture: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        check_file_shape(picture.height, picture.width)
        picture = ImageOps.exif_transpose(picture)
        if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
            picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
        return picture.convert("RGBA")
    except (FormatError, MemoryError):
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise FormatError(
            f"the picture is past the limit of {MAX_CELLS:,} pixels; scale it down"
        ) from None
    except Exception as error:  # Pillow's decoders raise many types
        raise FormatError("the picture is damaged or cut off; save it again") from error


def read(data: bytes, walls: str | None) -> Puzzle:
    if walls not in (None, *SHADES):
        raise MazeError(
            f'walls={quoted(walls or "")} does not apply to a picture; pass "dark" or "light"'
        )
    picture = open_picture(data)
    is_wall = (np.asarray(picture.convert("L")) < 128) != (walls == "light")
    is_wall &= np.asarray(picture.getchannel("A")) >= 128
    marks = find_marks(picture)
    ends = start_and_goals(marks) if marks else []
    if ends is None and walls is None:
        row, col = marks[-1].middle
        raise FormatError(
            f"row {row}, column {col}: the picture has {len(marks)} coloured marks, which make no "
            "clear start and goal; draw two, or pass --walls dark to read it by brightness alone"
        )
    for mark in marks if ends else ():
        is_wall[tuple(mark.cells.T)] = False

    grid = is_wall.view(np.uint8)
    outline = picture_outline(grid)
    if outline and len(outline.gaps) < 2:  # no route can go round it, and it may be a mere obstacle
        outline = None
    if outline and not ends:
        grid, ends = outline.sealed, outline.gaps if len(outline.gaps) == 2 else []
    elif outline and ends and (inside := _moved_inside(ends, outline)):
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
