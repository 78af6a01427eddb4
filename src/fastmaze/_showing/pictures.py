"""A maze as a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from fastmaze import MazeError
from fastmaze._extras import LazyModule, require_pillow
from fastmaze._showing.colours import FLOOR, RAMP, WALL
from fastmaze._showing.route import draw_route
from fastmaze._types import CellsLike, Walls
from fastmaze._validation.grids import as_table, as_walls, check_shape, wrong_shape
from fastmaze._validation.scalars import as_integer

if TYPE_CHECKING:
    from PIL import Image
else:
    Image = LazyModule("PIL.Image")

_USUAL_SIDE = 800  # pixels
_LARGEST_USUAL_SCALE = 32
_WALL_INDEX, _RAMP_INDEX = 1, 2  # in the palette, where 0 is floor


def to_image(
    grid: ArrayLike,
    path: CellsLike | None = None,
    *,
    heat: ArrayLike | None = None,
    scale: int | None = None,
) -> Image.Image:
    """Draw a maze as a Pillow image, with the path in orange from a green start to a blue goal.

    Parameters
    ----------
    path : cells, optional
        They are joined by straight lines, so they may be waypoints from `smooth`. No line is drawn
        for a step over a wall or across a wrapped edge.
    heat : array_like of the grid's shape, optional
        Distances, drawn from yellow (0, or the lowest if that is negative) to violet (the highest).
        Unreached cells stay white: inf, NaN, masked cells and negative integers. In an array of
        floats, -1 also stays white if it is the only negative value.
    scale : int, optional
        The side of a cell in pixels. The default is the largest, from 1 to 32, that fits in 800
        pixels. With the default, the path and its ends are drawn wider on a large map, so that
        they stay visible.

    Examples
    --------
    >>> to_image([[0, 1, 0], [0, 0, 0]], scale=10).size
    (30, 20)
    """
    require_pillow()
    walls = as_walls(grid)
    rows, cols = walls.shape
    widen = scale is None
    scale = usual_scale(walls) if scale is None else as_integer("scale", scale)
    if scale < 1:
        raise MazeError(f"scale={scale} is out of range; it must be 1 or more")
    check_shape((rows * scale, cols * scale), f"the picture at scale={scale}")
    colours = np.zeros((rows, cols), np.uint8) if heat is None else _ramp_steps(heat, walls)
    colours[walls != 0] = _WALL_INDEX
    picture = Image.fromarray(colours)
    picture.putpalette(bytes(FLOOR + WALL) + RAMP.tobytes())
    picture = picture.resize((cols * scale, rows * scale), Image.Resampling.NEAREST).convert("RGB")
    if path is not None:
        draw_route(picture, walls, path, widen=widen)
    return picture


def usual_scale(walls: Walls, side: int = _USUAL_SIDE) -> int:
    return max(1, min(_LARGEST_USUAL_SCALE, side // max(walls.shape)))


def _ramp_steps(heat: ArrayLike, walls: Walls) -> Walls:
    values, mask = as_table("heat", heat)
    if values.shape != walls.shape:
        raise wrong_shape("heat has", values.shape, walls.shape)
    if values.dtype.kind == "c":
        raise TypeError(f"heat must hold real numbers, got dtype {values.dtype}")
    is_float, values = values.dtype.kind == "f", values.astype(np.float64)
    reached = np.isfinite(values) & (walls == 0)
    if mask is not None:
        reached &= ~mask
    is_negative = reached & (values < 0)
    if not is_float or (values[is_negative] == -1).all():  # they are marks for "unreached"
        reached &= ~is_negative
    values = np.where(reached, values / 2, 0)  # halved, so that their range is finite
    values -= values.min(initial=0)
    steps = _RAMP_INDEX + values / (values[reached].max(initial=0) or 1) * (len(RAMP) - 1)
    return np.asarray(np.where(reached, steps, 0), np.uint8)
