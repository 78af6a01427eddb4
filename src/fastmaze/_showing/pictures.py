"""A maze as a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from fastmaze._errors import MazeError
from fastmaze._extras import require_pillow
from fastmaze._showing.colours import FLOOR, RAMP, WALL
from fastmaze._showing.route import draw_route
from fastmaze._validation.grids import as_table, as_walls, check_size
from fastmaze._validation.scalars import as_integer

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from PIL import Image

    from fastmaze._types import CellsLike, Walls

_USUAL_SIDE = 800  # pixels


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
        Joined by straight lines, so `smooth`'s waypoints will do. A step over a wall or round a
        wrapped edge gets no line.
    heat : array_like of the grid's shape, optional
        Distances, drawn from yellow (0) to violet (the largest). -1, inf and masked cells stay
        white.
    scale : int, optional
        Pixels to a cell's side. By default the most, from 1 to 32, that fit in 800 pixels; on a
        large map the path and its ends then spread over the floor beside them, so that they show.

    Examples
    --------
    >>> to_image([[0, 1, 0], [0, 0, 0]], scale=10).size
    (30, 20)
    """
    require_pillow()
    from PIL import Image

    walls = as_walls(grid)
    rows, cols = walls.shape
    widen = scale is None
    scale = usual_scale(walls) if scale is None else as_integer("scale", scale)
    if scale < 1:
        raise MazeError(f"scale={scale} is out of range; it must be 1 or more")
    check_size(rows * scale, cols * scale, f"the picture at scale={scale}")
    colours = np.zeros((rows, cols), np.uint8) if heat is None else _ramp_steps(heat, walls)
    colours[walls != 0] = 1
    picture = Image.fromarray(colours)
    picture.putpalette(bytes(FLOOR + WALL) + RAMP.tobytes())
    picture = picture.resize((cols * scale, rows * scale), Image.Resampling.NEAREST).convert("RGB")
    if path is not None:
        draw_route(picture, walls, path, widen=widen)
    return picture


def usual_scale(walls: Walls) -> int:
    return max(1, min(32, _USUAL_SIDE // max(walls.shape)))


def _ramp_steps(heat: ArrayLike, walls: Walls) -> Walls:
    values, mask = as_table("heat", heat)
    if values.shape != walls.shape:
        raise MazeError(f"heat has shape {values.shape}; it needs the grid's, {walls.shape}")
    values = values.astype(np.float64)
    if mask is not None:
        values[mask] = np.inf
    reached = np.isfinite(values) & (values >= 0) & (walls == 0)
    values[~reached] = 0
    steps = 2 + values / (values.max() or 1) * (len(RAMP) - 1)
    return np.where(reached, steps, 0).astype(np.uint8)
