"""The colours that fastmaze draws with."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from PIL import Image

# `load` takes the green mark for the start and the other for the goal, and the route for floor.
FLOOR, WALL = (255, 255, 255), (32, 36, 48)
ROUTE, START, GOAL = (255, 100, 20), (0, 170, 0), (40, 70, 255)
ROUTE_ON_ORANGE = (200, 0, 255)

_STOPS = [(255, 250, 190), (150, 220, 180), (90, 175, 225), (150, 120, 215)]  # from near to far
_STEPS = np.linspace(0, 1, 254)  # the rest of a palette of 256
RAMP = np.column_stack(
    [np.interp(_STEPS, np.linspace(0, 1, len(_STOPS)), channel) for channel in np.transpose(_STOPS)]
).astype(np.uint8)


def route_colour_for(picture: Image.Image) -> tuple[int, int, int]:
    """A colour that is easy to see on the walls and floor of an RGB picture."""
    red, _, blue = map(np.asarray, picture.split())
    is_like_orange = (red > 180) & (blue < 120)
    return ROUTE_ON_ORANGE if is_like_orange.mean() > 0.02 else ROUTE


def is_our_drawing(picture: Image.Image) -> bool:
    """Whether an RGB picture has only the colours of this module."""
    ours = {FLOOR, WALL, ROUTE, START, GOAL, *map(tuple, RAMP.tolist())}
    used = picture.getcolors(len(ours))
    return used is not None and all(colour in ours for _, colour in used)
