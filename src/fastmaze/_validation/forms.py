"""The checked form of a call. The binding trusts these, and reads their arrays as raw memory."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fastmaze._types import Indices, Walls


class Terrain:
    """What is the same for every query on a map."""

    __slots__ = ("regions", "shape", "walls")

    def __init__(self, walls: Walls) -> None:
        self.walls = walls
        self.shape: tuple[int, int] = (walls.shape[0], walls.shape[1])
        self.regions: Indices | None = None  # labels: no route joins two different ones


class Query:
    """A terrain with one call's options."""

    __slots__ = ("blocked", "max_distance", "method", "open_ends", "partial", "terrain")

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.blocked: Indices | None = None
        self.open_ends = False
        self.max_distance = math.inf
        self.method = 0
        self.partial = False
