"""The rules of movement: `moves`, `diagonal_cost`, `corners` and `wrap`."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Mapping, Set
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze._errors import MazeError
from fastmaze._validation.cells import as_pair
from fastmaze._validation.forms import CUSTOM, DEFAULT_RULES, EIGHT, FOUR, Rules
from fastmaze._validation.scalars import as_choice, as_flag, as_number

if TYPE_CHECKING:
    from fastmaze._types import Cell, Indices

_FOUR_MOVES = ((0, 1), (1, 0), (0, -1), (-1, 0))
_CORNERS = ("ignore", "cut", "avoid")  # by how many cells beside a diagonal must be open
_MOVES_FORMS = "4, 8 or a sequence of (drow, dcol) offsets"


def as_rules(
    shape: tuple[int, int],
    *,
    moves: object = 4,
    diagonal_cost: object = None,
    corners: object = None,
    wrap: object = False,
) -> Rules:
    rules = Rules()
    if wrap is not False:
        rules.wrap = _as_wrap(wrap)
    if isinstance(moves, (int, np.integer)):
        if moves not in (4, 8):
            raise MazeError(f"moves={moves} is not supported; pass {_MOVES_FORMS}")
        rules.kind = EIGHT if moves == 8 else FOUR
    elif (custom := _as_moves(moves)) != _FOUR_MOVES:
        rules.kind, rules.moves = CUSTOM, custom
        rules.offsets = _offsets_on_grid(custom, shape, rules.wrap)

    if rules.kind == EIGHT:
        rules.diagonal = (
            math.sqrt(2)
            if diagonal_cost is None
            else as_number("diagonal_cost", diagonal_cost, 1, 2)
        )
        rules.open_sides = 2 if corners is None else as_choice("corners", corners, _CORNERS)
        return rules
    for name, value in ("diagonal_cost", diagonal_cost), ("corners", corners):
        if value is not None:
            raise MazeError(
                f"{name}={reprlib.repr(value)} applies only to moves=8; pass that, or leave it out"
            )
    return DEFAULT_RULES if rules.kind == FOUR and not any(rules.wrap) else rules


def rule_arguments(rules: Rules) -> dict[str, Any]:
    """The inverse of `as_rules`."""
    if rules.kind != EIGHT:
        return {"moves": rules.moves or 4, "wrap": rules.wrap}
    corners = _CORNERS[rules.open_sides]
    return {"moves": 8, "diagonal_cost": rules.diagonal, "corners": corners, "wrap": rules.wrap}


def check_two_way(rules: Rules) -> None:
    if missing := _missing_reverses(rules):
        drow, dcol = missing[0]
        raise MazeError(
            f"moves has the one-way move {(-drow, -dcol)}, so its regions are not defined; "
            f"add {(drow, dcol)}, or use explore"
        )


def with_reverse_moves(rules: Rules, shape: tuple[int, int]) -> Rules:
    missing = _missing_reverses(rules)
    return as_rules(shape, moves=[*rules.moves, *missing], wrap=rules.wrap) if missing else rules


def _missing_reverses(rules: Rules) -> list[Cell]:
    moves = set(rules.moves)
    return [(-drow, -dcol) for drow, dcol in rules.moves if (-drow, -dcol) not in moves]


def _as_wrap(wrap: Any) -> tuple[bool, bool]:
    is_pair = isinstance(wrap, (tuple, list, np.ndarray)) and np.iterable(wrap) and len(wrap) == 2
    rows, cols = wrap if is_pair else (wrap, wrap)
    return as_flag("wrap", rows), as_flag("wrap", cols)


def _as_moves(moves: Any) -> tuple[Cell, ...]:
    # A set would leave the order, and so the choice among equal paths, to chance.
    if isinstance(moves, (str, bytes, Set, Mapping)) or not np.iterable(moves):
        raise TypeError(f"moves must be {_MOVES_FORMS}, got {reprlib.repr(moves)}")
    distinct: dict[Cell, None] = {}
    for place, move in enumerate(moves):
        offset = as_pair(f"moves[{place}]", move, "(drow, dcol)")
        if offset == (0, 0) or offset in distinct:
            problem = "is repeated" if any(offset) else "goes nowhere"
            raise MazeError(f"moves[{place}]={offset} {problem}; leave it out")
        distinct[offset] = None
    if not distinct:
        raise MazeError(f"moves is empty; pass {_MOVES_FORMS}")
    return tuple(distinct)


def _offsets_on_grid(
    moves: tuple[Cell, ...], shape: tuple[int, int], wrap: tuple[bool, bool]
) -> Indices:
    """Each move the short way round on a wrapped axis, and none that could never land."""
    rows, cols = shape
    offsets = []
    for drow, dcol in moves:
        if wrap[0]:
            drow = (drow + rows // 2) % rows - rows // 2
        if wrap[1]:
            dcol = (dcol + cols // 2) % cols - cols // 2
        if abs(drow) < rows and abs(dcol) < cols:
            offsets.append((drow, dcol))
    return np.array(offsets, np.int32)
