"""A maze as a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from fastmaze._errors import MazeError
from fastmaze._extras import require_pillow
from fastmaze._validation.cells import as_indices
from fastmaze._validation.grids import as_table, as_walls, check_size
from fastmaze._validation.scalars import as_integer

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from PIL import Image

    from fastmaze._types import CellsLike, Walls

# `load` takes the green mark for the start and the other for the goal, and the route for floor.
FLOOR, WALL = (255, 255, 255), (32, 36, 48)
ROUTE, START, GOAL = (255, 100, 20), (0, 170, 0), (40, 70, 255)
RAMP = [(255, 250, 190), (150, 220, 180), (90, 175, 225), (150, 120, 215)]  # from near to far
_RAMP_STEPS = 254  # the rest of a palette of 256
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
    heat : array_like of the grid's shape, optional
        Distances, drawn from yellow (0) to violet (the largest). -1 and inf stay white.
    scale : int, optional
        Pixels to a cell's side. By default, as many as make the picture about 800 pixels long.

    Examples
    --------
    >>> to_image([[0, 1, 0], [0, 0, 0]], scale=10).size
    (30, 20)
    """
    require_pillow()
    from PIL import Image

    walls = as_walls(grid)
    rows, cols = walls.shape
    scale = usual_scale(walls) if scale is None else as_integer("scale", scale)
    if scale < 1:
        raise MazeError(f"scale={scale} is out of range; it must be 1 or more")
    check_size(rows * scale, cols * scale, f"the picture at scale={scale}")
    colours = np.zeros((rows, cols), np.uint8) if heat is None else _ramp_steps(heat, walls)
    colours[walls != 0] = 1
    stops, steps = np.linspace(0, 1, len(RAMP)), np.linspace(0, 1, _RAMP_STEPS)
    ramp = np.column_stack([np.interp(steps, stops, channel) for channel in np.transpose(RAMP)])
    picture = Image.fromarray(colours)
    picture.putpalette(bytes(FLOOR + WALL) + ramp.astype(np.uint8).tobytes())
    picture = picture.resize((cols * scale, rows * scale), Image.Resampling.NEAREST).convert("RGB")
    if path is not None:
        draw_route(picture, path, scale, width=(scale + 1) // 2, end_width=scale)
    return picture


def usual_scale(walls: Walls) -> int:
    return max(1, min(32, _USUAL_SIDE // max(walls.shape)))


def draw_route(
    picture: Image.Image, path: CellsLike, scale: int, width: int, end_width: int
) -> None:
    """Steps to a neighbour are joined by lines; a jump, as round a wrapped edge, is not."""
    from PIL import ImageDraw

    rows, cols = picture.height // scale, picture.width // scale
    cells = np.column_stack(np.divmod(as_indices("path", path, (rows, cols)), cols))
    if not len(cells):
        return
    draw = ImageDraw.Draw(picture)
    centres = cells[:, ::-1] * scale + scale // 2

    def dot(x: int, y: int, side: int, colour: tuple[int, int, int]) -> None:
        left, top = x - side // 2, y - side // 2
        draw.rectangle((left, top, left + side - 1, top + side - 1), colour)

    jumps = np.flatnonzero(np.abs(np.diff(cells, axis=0)).max(axis=1, initial=0) > 1)
    odd_width = width - 1 | 1  # so that a line is centred on its dots
    for stretch in np.split(centres, jumps + 1):
        draw.line(stretch.ravel().tolist(), ROUTE, odd_width)
    for x, y in centres.tolist() if odd_width > 1 or len(jumps) else ():
        dot(x, y, odd_width, ROUTE)
    for (x, y), colour in (centres[-1].tolist(), GOAL), (centres[0].tolist(), START):
        dot(x, y, end_width, colour)


def _ramp_steps(heat: ArrayLike, walls: Walls) -> Walls:
    values = as_table("heat", heat).astype(np.float64)
    if values.shape != walls.shape:
        raise MazeError(f"heat has shape {values.shape}; it needs the grid's, {walls.shape}")
    reached = np.isfinite(values) & (values >= 0) & (walls == 0)
    values[~reached] = 0
    steps = 2 + values / (values.max() or 1) * (_RAMP_STEPS - 1)
    return np.where(reached, steps, 0).astype(np.uint8)
