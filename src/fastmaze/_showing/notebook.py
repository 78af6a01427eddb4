"""The pictures that a notebook shows. A large grid is sampled, to keep them fast."""

from __future__ import annotations

import io
import math
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze._showing.colours import GOAL, START
from fastmaze._showing.pictures import to_image, usual_scale

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from fastmaze._types import Cell, Distances, Shape

_SIDE = 600  # pixels
_MOST_SAMPLED = 1800  # cells to a side: more keeps thinner walls, and takes longer


def maze_png(
    walls: NDArray[Any],
    cost: NDArray[Any] | None = None,
    starts: ArrayLike = (),
    goals: ArrayLike = (),
) -> bytes | None:
    """Returns None in 3-D or without Pillow, and the notebook then shows the text form."""
    if walls.ndim != 2:
        return None
    sample = (slice(None, None, _step(walls.shape)),) * 2
    heat = None if cost is None else cost[sample]
    return _png(walls[sample], heat, walls.shape, starts, goals)


def field_png(shape: Shape, origin: Cell, window: Distances) -> bytes | None:
    """Unreached cells look like walls, since a field does not store the walls."""
    if len(shape) != 2:
        return None
    step = _step(shape)
    part = window[tuple(slice(-first % step, None, step) for first in origin)]
    top, left = (math.ceil(first / step) for first in origin)
    heat = np.full([math.ceil(size / step) for size in shape], np.inf)
    heat[top : top + part.shape[0], left : left + part.shape[1]] = (
        np.where(part < 0, np.inf, part) if part.dtype.kind == "i" else part
    )
    return _png(heat == np.inf, heat - heat.min(initial=0), shape, (), ())


def _step(shape: Shape) -> int:
    step = math.ceil(max(shape) / _MOST_SAMPLED)
    return step if step % 2 else step + 1  # an even step would meet only a maze's walls


def _png(
    walls: NDArray[Any], heat: ArrayLike | None, shape: Shape, starts: ArrayLike, goals: ArrayLike
) -> bytes | None:
    try:
        from PIL import Image
    except ImportError:
        return None
    picture = to_image(walls, heat=heat, scale=usual_scale(walls, _SIDE))
    picture.thumbnail((_SIDE, _SIDE), Image.Resampling.BOX)
    pixels = np.array(picture)
    for cells, colour in (goals, GOAL), (starts, START):
        _draw_squares(pixels, shape, np.reshape(cells, (-1, 2)), colour)
    stream = io.BytesIO()
    Image.fromarray(pixels).save(stream, "PNG", compress_level=3)
    return stream.getvalue()


def _draw_squares(
    pixels: NDArray[np.uint8], shape: Shape, cells: NDArray[Any], colour: tuple[int, int, int]
) -> None:
    """Each is as large as a cell, or larger if there are few, so that they are easy to find."""
    size = np.array(pixels.shape[:2])
    least_pixels = 9 if len(cells) <= 10 else 3 if len(cells) <= 2000 else 1
    side = max(int(min(size / shape)), least_pixels)
    corners = ((cells + 0.5) * size / shape - side / 2).round().astype(int)
    for offset in np.ndindex(side, side):
        pixels[tuple((corners + offset).clip(0, size - 1).T)] = colour
