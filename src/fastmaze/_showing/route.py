"""Drawing a route on a picture, and never on its walls."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from fastmaze._binding import fields
from fastmaze._showing.colours import GOAL, ROUTE, START
from fastmaze._validation.cells import as_indices, refuse_set

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL import Image

    from fastmaze._types import CellsLike, Walls

    Colour = tuple[int, int, int]

_CELLS_PER_RADIUS = 200  # a larger maze gets a wider route, which shows when it fills a screen
_LEAST_LINE_SCALE = 5  # in smaller cells, a line would be one pixel wide


def draw_route(
    picture: Image.Image, walls: Walls, path: CellsLike, ink: Colour = ROUTE, widen: bool = False
) -> None:
    """Draw a line through the centres of the cells, and fill in its two ends.

    With `widen`, a line that would be too thin to see also covers the floor beside it. It never
    covers floor on the other side of a wall.
    """
    refuse_set("path", path)
    rows, cols = walls.shape
    scale = picture.height // rows
    cells = np.column_stack(np.divmod(as_indices("path", path, (rows, cols)), cols))
    if not len(cells):
        return
    is_mask = getattr(path, "dtype", None) == np.dtype(bool)  # its cells have no order to join
    breaks = np.arange(1, len(cells)) if is_mask else _leaps(cells, walls) + 1
    side = max(rows, cols)
    widen = widen and (scale < _LEAST_LINE_SCALE or side >= _CELLS_PER_RADIUS)
    if widen:
        line = np.asarray(_lines(cells, breaks, walls, 1)) & (walls == 0)
        near = _reached(walls, line, max_distance=side // _CELLS_PER_RADIUS)
        picture.paste(ink, mask=_enlarged(near, picture.size))
    else:
        picture.paste(ink, mask=_lines(cells, breaks, walls, scale))
    end_radius = 3 * side // _CELLS_PER_RADIUS if widen else 0
    for end, colour in (cells[-1], GOAL), (cells[0], START):
        _draw_end(picture, walls, end, end_radius, colour)


def _lines(
    cells: NDArray[np.intp], breaks: NDArray[np.intp], walls: Walls, scale: int
) -> Image.Image:
    from PIL import Image, ImageDraw

    centres = cells[:, ::-1] * scale + scale // 2
    width = (scale - 1) // 4 * 2 + 1  # about half a cell, and odd, so that it has a middle
    lines = Image.new("1", (walls.shape[1] * scale, walls.shape[0] * scale))
    for stretch in np.split(centres, breaks):
        ImageDraw.Draw(lines).line(stretch.ravel().tolist(), 1, width)
    lines.paste(0, mask=_enlarged(walls != 0, lines.size))
    for x, y in (centres - width // 2).tolist():
        lines.paste(1, (x, y, x + width, y + width))
    return lines


def _draw_end(
    picture: Image.Image, walls: Walls, end: NDArray[np.intp], radius: int, colour: Colour
) -> None:
    """Colour the floor that can be reached from `end` inside a circle of `radius`."""
    scale = picture.height // len(walls)
    top, left = np.maximum(end - radius, 0).tolist()
    part = walls[top : end[0] + radius + 1, left : end[1] + radius + 1]
    row, col = end - (top, left)
    rows, cols = np.ogrid[: part.shape[0], : part.shape[1]]
    is_far = np.hypot(rows - row, cols - col) > radius
    disc = _reached(part | is_far, (row, col), open_ends=True)
    mask = _enlarged(disc, (part.shape[1] * scale, part.shape[0] * scale))
    picture.paste(colour, (left * scale, top * scale), mask)


def _reached(walls: Walls, sources: CellsLike, **options: object) -> NDArray[np.bool_]:
    _, (top, left), window, *_ = fields.explore(walls, sources, None, None, 1, options)
    reached = np.zeros(walls.shape, bool)
    reached[top : top + window.shape[0], left : left + window.shape[1]] = window >= 0
    return reached


def _enlarged(mask: NDArray[np.bool_], size: tuple[int, int]) -> Image.Image:
    from PIL import Image

    return Image.fromarray(mask).resize(size, Image.Resampling.NEAREST)


def _leaps(cells: NDArray[np.intp], walls: Walls) -> NDArray[np.intp]:
    """The steps that get no line: those over a wall, or across a wrapped edge."""
    spans = np.abs(np.diff(cells, axis=0))
    long_steps = np.flatnonzero((spans > 1).any(axis=1))
    if len(cells) > 2 and np.minimum(spans, walls.shape - spans).max() <= 1:
        return long_steps  # from neighbour to neighbour all the way, if the edges wrap

    def is_blocked(step: int) -> bool:
        line = np.linspace(cells[step], cells[step + 1], spans[step].max() + 1).round().astype(int)
        return bool(walls[tuple(line[1:-1].T)].any())

    return np.array(list(filter(is_blocked, long_steps.tolist())), np.intp)
