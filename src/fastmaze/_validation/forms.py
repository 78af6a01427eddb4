"""The checked form of a call. The binding trusts these, and reads their arrays as raw memory."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Cell, Indices, Walls

FOUR, EIGHT, CUSTOM = range(3)


class Rules:
    """How things move; the class attributes are the defaults. See _kernels/rules.pxd."""

    kind = FOUR
    moves: tuple[Cell, ...] = ()  # CUSTOM: as given
    offsets: Indices | None = None  # CUSTOM: as they act on this grid
    diagonal = 1.0
    open_sides = 0
    wrap = (False, False)


DEFAULT_RULES = Rules()


class Terrain:
    """What is the same for every query on a map."""

    __slots__ = ("cost", "least_cost", "regions", "rules", "shape", "walls")

    def __init__(self, walls: Walls) -> None:
        self.walls = walls  # with the cells of infinite cost
        self.shape: tuple[int, int] = (walls.shape[0], walls.shape[1])
        self.rules = DEFAULT_RULES
        self.cost: NDArray[Any] | None = None  # uint8 or float64
        self.least_cost = 1.0
        self.regions: Indices | None = None  # labels: no route joins two different ones

    @property
    def unit_steps(self) -> bool:
        return self.cost is None and self.rules.diagonal == 1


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
