"""The rules of movement: `moves`, `diagonal_cost`, `corners`, `spacing` and `wrap`."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Mapping, Set
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze import MazeError
from fastmaze._validation.arrays import as_array
from fastmaze._validation.cells import as_integers
from fastmaze._validation.costs import MAX_COST
from fastmaze._validation.moves import NAMED_MOVES, Arguments, is_diagonal, movement_for, reverse
from fastmaze._validation.scalars import as_choice, as_flag, as_number

if TYPE_CHECKING:
    from fastmaze._validation.moves import Movement, Offset, Triple

MOVEMENT = Arguments._fields
ARRAYS = ("cost", "exits", "move_cost")  # a terrain has each as an attribute, and a pickle too
RULES = (*MOVEMENT, "charge", *ARRAYS, "links")
MIN_SPACING = 1e-290
_CORNERS = ("ignore", "cut", "avoid")
_MOVES_FORMS = {
    2: "4, 8, 16 or a sequence of (drow, dcol) offsets",
    3: "6, 18, 26, or 4, 8 or 16 within a layer, or a sequence of (dlayer, drow, dcol) offsets",
}


def as_movement(
    shape: tuple[int, ...],
    *,
    moves: object = None,
    diagonal_cost: object = None,
    corners: object = None,
    spacing: object = None,
    wrap: object = False,
) -> Movement:
    ndim = len(shape)
    checked = as_moves(2 * ndim if moves is None else moves, ndim)
    if diagonal_cost is not None and spacing is not None:
        raise MazeError("spacing gives each move its true length; leave out diagonal_cost")
    arguments = Arguments(
        checked,
        None if diagonal_cost is None else _as_diagonal_cost(diagonal_cost, checked),
        None if corners is None else _as_corners(corners, checked),
        None if spacing is None else _as_spacing(spacing, ndim),
        (False, *(as_flag("wrap", flag) for flag in _for_each_axis("wrap", wrap, ndim)))[-3:],
    )
    return movement_for(arguments, None if isinstance(checked, int) else (1, *shape)[-3:])


def rule_arguments(movement: Movement, ndim: int) -> dict[str, Any]:
    """The inverse of `as_movement`."""
    arguments, moves = movement.arguments, movement.arguments.moves
    return arguments._asdict() | {
        "moves": moves if isinstance(moves, int) else tuple(move[-ndim:] for move in moves),
        "spacing": arguments.spacing and arguments.spacing[-ndim:],
        "wrap": arguments.wrap[-ndim:],
    }


def check_two_way(movement: Movement, ndim: int) -> None:
    if movement.one_way:
        offset = movement.one_way[0]
        raise MazeError(
            f"moves has the one-way move {offset[-ndim:]}, so its regions are not defined; "
            f"add {reverse(offset)[-ndim:]}, or use explore"
        )


def with_reverse_moves(movement: Movement, shape: tuple[int, ...]) -> Movement:
    moves = movement.arguments.moves
    if isinstance(moves, int):
        return movement
    arguments = movement.arguments._replace(moves=(*moves, *map(reverse, movement.one_way)))
    return movement_for(arguments, (1, *shape)[-3:])


def as_offset(name: str, offset: object, ndim: int) -> Offset:
    """Check that `offset` is not zero, and return it as three numbers."""
    steps = as_integers(name, offset, ("dlayer", "drow", "dcol")[-ndim:])
    if not any(steps):
        raise MazeError(f"{name}={steps} is zero, so it has no direction; leave it out")
    return (0, *steps)[-3:]


def as_moves(moves: Any, ndim: int) -> int | tuple[Offset, ...]:
    forms = _MOVES_FORMS[ndim]
    if isinstance(moves, (int, np.integer)):
        if moves not in (NAMED_MOVES if ndim == 3 else (4, 8, 16)):
            raise MazeError(f"moves={moves} is not supported on a {ndim}-D grid; pass {forms}")
        return int(moves)
    if hasattr(moves, "__array__"):
        moves = as_array(moves)
    # A set would leave the order, and so the choice among equal paths, to chance.
    if isinstance(moves, (str, bytes, Set, Mapping)) or not np.iterable(moves):
        raise TypeError(f"moves must be {forms}, got {reprlib.repr(moves)}")
    distinct: dict[Offset, None] = {}
    for place, move in enumerate(moves):
        offset = as_offset(f"moves[{place}]", move, ndim)
        if offset in distinct:
            raise MazeError(f"moves[{place}]={offset[-ndim:]} is repeated; leave it out")
        distinct[offset] = None
    if not distinct:
        raise MazeError(f"moves is empty; pass {forms}")
    return 4 if tuple(distinct) == NAMED_MOVES[4] else tuple(distinct)


def _as_diagonal_cost(value: object, moves: object) -> float:
    if moves not in (8, 18, 26):
        raise _inapplicable("diagonal_cost", value, "moves=8, 18 or 26")
    length = as_number("diagonal_cost", value, 1, 2)
    if moves != 8 and length != 1:
        raise MazeError(
            f"diagonal_cost={value} is not supported with moves={moves}; pass 1 or None"
        )
    return length


def _as_corners(value: object, moves: int | tuple[Offset, ...]) -> str:
    diagonals = list(filter(is_diagonal, NAMED_MOVES[moves] if isinstance(moves, int) else moves))
    if not diagonals:
        raise _inapplicable("corners", value, "moves=8, 16, 18 or 26, or your own with a diagonal")
    corners = _CORNERS[as_choice("corners", value, _CORNERS)]
    if corners == "cut" and (moves == 18 or any(map(all, diagonals))):
        named = f"moves={moves}" if isinstance(moves, int) else "a move along three axes"
        raise MazeError(f"corners='cut' has no meaning with {named}; pass 'avoid' or 'ignore'")
    return corners


def _inapplicable(name: str, value: object, needed: str) -> MazeError:
    return MazeError(
        f"{name}={reprlib.repr(value)} applies only to {needed}; change moves, or omit {name}"
    )


def _as_spacing(spacing: object, ndim: int) -> Triple:
    sides = _for_each_axis("spacing", spacing, ndim)
    checked = [as_number("spacing", side, -math.inf) for side in sides]
    if not all(MIN_SPACING <= side <= MAX_COST for side in checked):
        raise MazeError(
            f"spacing={reprlib.repr(spacing)} is out of range; a cell's size must be from "
            f"{MIN_SPACING} to {MAX_COST}; if a raster gives a negative size, use abs()"
        )
    return (checked[0], *checked)[-3:]


def _for_each_axis(name: str, value: Any, ndim: int) -> list[Any]:
    if hasattr(value, "__array__"):
        value = as_array(value).tolist()
    if not isinstance(value, (tuple, list)):
        return [value] * ndim
    if len(value) != ndim:
        raise TypeError(
            f"{name} must be one value, or one for each of the grid's {ndim} axes, "
            f"got {reprlib.repr(value)}"
        )
    return list(value)
