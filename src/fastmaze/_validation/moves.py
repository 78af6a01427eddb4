"""Move tables, built from checked rules. See _kernels/domain/moves.pxd for what each part means."""

from __future__ import annotations

import functools
import itertools
import math
import operator
from typing import NamedTuple, TypeAlias, TypeVar

Offset: TypeAlias = tuple[int, ...]  # (dlayer, drow, dcol), in 2-D too
Triple: TypeAlias = tuple[float, ...]
_Item = TypeVar("_Item")

OTHER_MOVES, FOUR_MOVES, EIGHT_MOVES, SIX_MOVES = range(4)


def _along(axes: int) -> tuple[Offset, ...]:
    cube = itertools.product((-1, 0, 1), repeat=3)
    return tuple(offset for offset in cube if 3 - offset.count(0) == axes)


_HERE = (0, 0, 0)
_FOUR = ((0, 0, 1), (0, 1, 0), (0, 0, -1), (0, -1, 0))
_EIGHT = (*_FOUR, (0, 1, 1), (0, 1, -1), (0, -1, -1), (0, -1, 1))
_KNIGHT = tuple(
    (0, row, col) for row in range(-2, 3) for col in range(-2, 3) if abs(row * col) == 2
)
_SIX = (*_FOUR, (1, 0, 0), (-1, 0, 0))
NAMED_MOVES: dict[int, tuple[Offset, ...]] = {
    4: _FOUR,
    8: _EIGHT,
    16: _EIGHT + _KNIGHT,
    6: _SIX,
    18: _SIX + _along(2),
    26: _SIX + _along(2) + _along(3),
}
_PATTERNS: dict[object, int] = {_FOUR: FOUR_MOVES, _EIGHT: EIGHT_MOVES, _SIX: SIX_MOVES}


class Arguments(NamedTuple):
    """Checked rules, with three numbers to an offset, a spacing and a wrap."""

    moves: int | tuple[Offset, ...]
    diagonal_cost: float | None
    corners: str | None
    spacing: Triple | None
    wrap: tuple[bool, ...]


class Leg(NamedTuple):
    start: Offset
    end: Offset
    move: int


class Way(NamedTuple):
    sides: int = 0
    legs: int = 0


class Move(NamedTuple):
    offset: Offset
    direction: Triple
    length: float
    ways: tuple[Way, Way]
    crossed: int


class Movement:
    """A move table. Moves of your own need the grid's `shape`, as three numbers."""

    def __init__(self, arguments: Arguments, shape: tuple[int, ...] | None) -> None:
        self.arguments = arguments
        self.wrap = arguments.wrap
        given = (
            NAMED_MOVES[arguments.moves] if isinstance(arguments.moves, int) else arguments.moves
        )
        self._given, self._shape = given, shape
        # The ways number their sides and legs by these lists, and add to them.
        self._sides: list[Offset] = []
        self._legs: list[Leg] = []
        self.moves = [self._move(offset) for offset in given]
        self.sides = [self._on_grid(side) for side in self._sides]
        self.legs = [Leg(_HERE, move.offset, number) for number, move in enumerate(self.moves)] + [
            Leg(self._on_grid(start), self._on_grid(end), move) for start, end, move in self._legs
        ]
        landing = [move for move in self.moves if any(move.offset)]
        lengths = [move.length for move in landing] or [1.0]
        self.shortest, self.longest = min(lengths), max(lengths)
        self.reach = [max(abs(move.offset[axis]) for move in self.moves) for axis in range(3)]
        sides = arguments.spacing or (1.0, 1.0, 1.0)
        self.spacing = [min(side / min(sides), 1e100) for side in sides]  # squares stay finite
        self.norm = self._norm(landing)
        self.unit_steps = arguments.spacing is None and self.shortest == self.longest == 1
        present = set(given)
        self.one_way = [offset for offset in given if reverse(offset) not in present]
        self.slips_between_walls = any(
            move.offset.count(0) < 2 and not move.ways[0].sides for move in landing
        )
        self.pattern = self._pattern()

    def _pattern(self) -> int:
        """A faster kernel assumes that all straight moves are alike, and all diagonals too."""
        kinds = {(move.offset.count(0), move.length) for move in self.moves}
        if isinstance(self.arguments.moves, int) and len(kinds) == len({kind[0] for kind in kinds}):
            return _PATTERNS.get(tuple(move.offset for move in self.moves), OTHER_MOVES)
        return OTHER_MOVES

    def _move(self, offset: Offset) -> Move:
        direction, landing = direction_of(offset), self._on_grid(offset)
        is_named = self._shape is None
        corners = self.arguments.corners or ("avoid" if is_named else "ignore")
        crosses = is_named and max(map(abs, offset)) == 2
        if crosses:
            ways = [self._way(_along_knight(offset))]
        elif corners != "ignore" and is_diagonal(offset) and any(landing):
            ways = [self._way(cells) for cells in _round_diagonal(offset)]
        else:
            ways = [Way()]
        if corners != "cut" or len(ways) == 1:
            ways = [functools.reduce(_both, ways)] * 2
        crossed = ways[0].sides if crosses else 0
        return Move(landing, direction, self._length(direction), (ways[0], ways[1]), crossed)

    def _way(self, cells: list[Offset]) -> Way:
        """Through these cells. A straight move that is not in the table has no exit to close."""
        sides = sum(_bit_for(cell, self._sides) for cell in cells[1:-1])
        legs = 0
        for start, end in itertools.pairwise(cells):
            step = tuple(map(operator.sub, end, start))
            if step in self._given:
                legs |= _bit_for(Leg(start, end, self._given.index(step)), self._legs)
        return Way(sides, legs)

    def _on_grid(self, offset: Offset) -> Offset:
        """Shorten the offset on wrapped axes. It becomes zero if it always leaves the grid."""
        if self._shape is None:
            return offset
        offset = tuple(
            (step + size // 2) % size - size // 2 if wraps else step
            for step, size, wraps in zip(offset, self._shape, self.wrap, strict=True)
        )
        lands = all(abs(step) < size for step, size in zip(offset, self._shape, strict=True))
        return offset if lands else _HERE

    def _length(self, offset: Triple) -> float:
        if (spacing := self.arguments.spacing) is not None:
            return math.hypot(*(step * side for step, side in zip(offset, spacing, strict=True)))
        if not isinstance(self.arguments.moves, int) or offset.count(0) >= 2:
            return 1.0
        return self.arguments.diagonal_cost or math.sqrt(sum(step * step for step in offset))

    def _norm(self, moves: list[Move]) -> list[float]:
        """Weights for the heuristic: what a step along a set of axes adds to its subsets."""
        has_diagonals = any(move.offset.count(0) < 2 for move in moves)
        weights = [0.0] * 8
        for axes in range(1, 8):
            if has_diagonals or axes.bit_count() == 1:
                length = self._length(tuple(axes >> shift & 1 for shift in (2, 1, 0)))
                weights[axes] = length - sum(
                    weights[part] for part in range(8) if part | axes == axes
                )

        def measure(offset: Offset) -> float:
            return sum(
                weights[axes] * min(abs(offset[2 - bit]) for bit in range(3) if axes >> bit & 1)
                for axes in range(1, 8)
            )

        # No move may measure more than its length, or the estimate would be too high.
        scale = min((move.length / (measure(move.offset) or math.inf) for move in moves), default=0)
        return [weight * scale for weight in weights]


movement_for = functools.lru_cache(Movement)


def reverse(offset: Offset) -> Offset:
    return tuple(-step for step in offset)


def direction_of(offset: Offset) -> Triple:
    """The offset as floats, shortened if their products would overflow."""
    divisor = 2 ** max(0, max(map(abs, offset)).bit_length() - 200)
    return tuple(step / divisor for step in offset)


def is_diagonal(offset: Offset) -> bool:
    return max(map(abs, offset)) == 1 and offset.count(0) < 2


def _round_diagonal(offset: Offset) -> list[list[Offset]]:
    """The cells of each way by straight moves, which takes the axes in some order."""
    axes = [axis for axis in range(3) if offset[axis]]
    return [
        [
            tuple(offset[axis] * (axis in order[:made]) for axis in range(3))
            for made in range(len(axes) + 1)
        ]
        for order in itertools.permutations(axes)
    ]


def _along_knight(offset: Offset) -> list[Offset]:
    """The cells that its line passes through."""
    first = tuple(int(step / 2) for step in offset)
    return [_HERE, first, tuple(map(operator.sub, offset, first)), offset]


def _both(one: Way, other: Way) -> Way:
    return Way(one.sides | other.sides, one.legs | other.legs)


def _bit_for(item: _Item, numbered: list[_Item]) -> int:
    if item not in numbered:
        numbered.append(item)
    return 1 << numbered.index(item)
