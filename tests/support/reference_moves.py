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
    ways: list  # round it by straight moves, each as its cells from the first to the last
    needs: object  # `all` or `any` of those ways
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


def ways_round(cell, offset):
    """Every way from `cell` to a diagonal neighbour, one axis at a time."""
    if cell == offset:
        return [[cell]]
    steps = [(*cell[:axis], offset[axis], *cell[axis + 1 :]) for axis in range(len(cell))]
    return [[cell, *way] for step in steps if step != cell for way in ways_round(step, offset)]


def crossed_by_knight(offset):
    """The two cells on either side of the middle of the move, in order."""
    pair = [tuple(rounded(along / 2) for along in offset) for rounded in (math.floor, math.ceil)]
    return sorted(pair, key=lambda cell: sum(map(abs, cell)))


def is_diagonal(offset):
    return max(map(abs, offset)) == 1 and sum(map(abs, offset)) > 1


def move_table(ndim, moves=None, diagonal_cost=None, corners=None, spacing=None, charge=None, **_):
    is_named = moves is None or isinstance(moves, int)
    corners, here = corners or ("avoid" if is_named else "ignore"), (0,) * ndim
    table = []
    for offset in offsets_of(ndim, moves):
        length, ways, needs, entered = 1, [], all, [offset]
        if is_named and 2 in map(abs, offset):
            entered = [*crossed_by_knight(offset), offset]
            length, ways = math.hypot(*offset), [[here, *entered]]
        elif is_diagonal(offset):
            length = (diagonal_cost or math.hypot(*offset)) if is_named else 1
            ways = ways_round(here, offset) if corners != "ignore" else []
            needs = any if corners == "cut" else all
        if spacing is not None:
            length = math.hypot(*np.multiply(np.array(offset, float), spacing))
        table.append(Move(offset, length, ways, needs, [here] * (charge == "mean") + entered))
    return table


@functools.cache
def right_angles(a, b):
    """The angle between two offsets, from whole numbers, so that going straight on is exactly 0."""
    aa, ab, bb = (
        sum(x * y for x, y in zip(*pair, strict=True)) for pair in [(a, a), (a, b), (b, b)]
    )
    return math.atan2(math.sqrt(aa * bb - ab * ab), ab) / (math.pi / 2)
