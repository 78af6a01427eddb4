"""What the contract says of each move: its order, its length and the cells that it involves."""

import functools
import itertools
import math
from typing import NamedTuple

import numpy as np


class Move(NamedTuple):
    """Cells are given as offsets from the one that the move leaves."""

    offset: tuple
    length: float
    beside: list  # the cells that it passes
    open_beside: int  # how many of those must be open
    charged: list  # the cells whose mean cost it pays


def along_axes(count):
    return [move for move in itertools.product((-1, 0, 1), repeat=3) if move.count(0) == 3 - count]


FOUR = [(0, 1), (1, 0), (0, -1), (-1, 0)]
EIGHT = [*FOUR, (1, 1), (1, -1), (-1, -1), (-1, 1)]
KNIGHT = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
SIX = [*((0, *move) for move in FOUR), (1, 0, 0), (-1, 0, 0)]
NAMED = {
    4: FOUR,
    8: EIGHT,
    16: EIGHT + KNIGHT,
    6: SIX,
    18: SIX + along_axes(2),
    26: SIX + along_axes(2) + along_axes(3),
}


def offsets_of(ndim, moves=None):
    if moves is None or isinstance(moves, int):
        return [(0, *move)[-ndim:] for move in NAMED[moves or 2 * ndim]]
    return [tuple(move) for move in moves]


def box_between(offset):
    """The cells of the box that a move spans, other than its two ends."""
    box = itertools.product(*({0, along} for along in offset))
    return [cell for cell in box if any(cell) and cell != offset]


def crossed_by_knight(offset):
    """The two cells on either side of the middle of the move."""
    return [tuple(rounded(along / 2) for along in offset) for rounded in (math.floor, math.ceil)]


def move_table(
    ndim, moves=None, diagonal_cost=None, corners="avoid", spacing=None, charge="entry", **_
):
    is_named = moves is None or isinstance(moves, int)
    table = []
    for offset in offsets_of(ndim, moves):
        length, beside, open_beside, crossed = 1, [], 0, []
        if is_named and 2 in map(abs, offset):
            beside = crossed = crossed_by_knight(offset)
            length, open_beside = math.hypot(*offset), 2
        elif is_named and (beside := box_between(offset)):
            length = diagonal_cost or math.hypot(*offset)
            open_beside = {"avoid": len(beside), "cut": 1, "ignore": 0}[corners]
        if spacing is not None:
            length = math.hypot(*np.multiply(np.array(offset, float), spacing))
        charged = [(0,) * ndim, *crossed, offset] if charge == "mean" else [offset]
        table.append(Move(offset, length, beside if open_beside else [], open_beside, charged))
    return table


@functools.cache
def right_angles(a, b):
    """The angle between two offsets, from whole numbers, so that going straight on is exactly 0."""
    aa, ab, bb = (
        sum(x * y for x, y in zip(*pair, strict=True)) for pair in [(a, a), (a, b), (b, b)]
    )
    return math.atan2(math.sqrt(aa * bb - ab * ab), ab) / (math.pi / 2)
