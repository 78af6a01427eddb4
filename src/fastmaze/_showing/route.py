"""Drawing a route on a picture, and never on its walls."""

from __future__ import annotations

from collections.abc import Set
from typing import TYPE_CHECKING

import numpy as np

from fastmaze._api.searches import explore
from fastmaze._showing.colours import GOAL, ROUTE, START
from fastmaze._validation.cells import as_indices

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL import Image

    from fastmaze._types import CellsLike, Path, Walls

    Colour = tuple[int, int, int]


def draw_route(picture: Image.Image, walls: Walls, path: CellsLike, ink: Colour = ROUTE) -> None:
    """As a line through the middles of the cells, with the ends filled in."""
    from PIL import Image, ImageDraw

    rows, cols = walls.shape
    scale = picture.height // rows
    cells = np.column_stack(np.divmod(as_indices("path", path, (rows, cols)), cols))
    if not len(cells):
        return
    has_order = not isinstance(path, Set) and getattr(path, "dtype", None) != np.dtype(bool)
    breaks = _leaps(cells, walls) + 1 if has_order else np.arange(1, len(cells))
    centres = cells[:, ::-1] * scale + scale // 2
    width = (scale + 1) // 2 - 1 | 1  # odd, so that a line is centred on its dots

    lines = Image.new("1", picture.size)
    for stretch in np.split(centres, breaks):
        ImageDraw.Draw(lines).line(stretch.ravel().tolist(), 1, width)
    lines.paste(0, mask=_enlarged(walls != 0, picture.size))
    picture.paste(ink, mask=lines)

    def dot(x: int, y: int, side: int, colour: Colour) -> None:
        left, top = x - side // 2, y - side // 2
        picture.paste(colour, (left, top, left + side, top + side))

    for x, y in centres.tolist():
        dot(x, y, width, ink)
    for (x, y), colour in (centres[-1].tolist(), GOAL), (centres[0].tolist(), START):
        dot(x, y, scale, colour)


def draw_wide_route(
    picture: Image.Image, walls: Walls, path: Path, radius: int, ink: Colour
) -> None:
    """Over all the floor within `radius` steps, so that none shows beyond a thin wall."""
    for cells, steps, colour in (
        (path, radius, ink),
        (path[-1:], 3 * radius, GOAL),
        (path[:1], 3 * radius, START),
    ):
        near = explore(walls, cells, max_distance=steps).reached
        picture.paste(colour, mask=_enlarged(near, picture.size))


def _enlarged(mask: NDArray[np.bool_], size: tuple[int, int]) -> Image.Image:
    from PIL import Image

    return Image.fromarray(mask).resize(size, Image.Resampling.NEAREST)


def _leaps(cells: NDArray[np.intp], walls: Walls) -> NDArray[np.intp]:
    """The steps that no line shows: those over a wall, or round a wrapped edge."""
    spans = np.abs(np.diff(cells, axis=0))
    long_steps = np.flatnonzero((spans > 1).any(axis=1))
    if len(cells) > 2 and np.minimum(spans, walls.shape - spans).max() <= 1:
        return long_steps  # from neighbour to neighbour all the way, if the edges wrap

    def is_blocked(step: int) -> bool:
        line = np.linspace(cells[step], cells[step + 1], spans[step].max() + 1).round().astype(int)
        return bool(walls[tuple(line[1:-1].T)].any())

    return np.array(list(filter(is_blocked, long_steps.tolist())), np.intp)
