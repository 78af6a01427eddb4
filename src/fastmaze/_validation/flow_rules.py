"""What a `Flow` remembers of its rules, and whether a crowd can follow it.

A follower makes any move of the crowd that lowers its distance. So two things can go wrong: the
crowd makes a move that the flow forbids, or the flow needs a move that the crowd cannot make.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze import MazeError
from fastmaze._storage import require, restore_array, store
from fastmaze._types import Cell, Indices, Shape
from fastmaze._validation.arrays import first_cell
from fastmaze._validation.moves import Movement
from fastmaze._validation.rules import as_movement, rule_arguments

if TYPE_CHECKING:
    from fastmaze._binding.terrain import Terrain

_Allowed: TypeAlias = NDArray[np.bool_] | None  # over the flow's window; None if all moves are
# Its movement, its exits, where its `move_cost` is finite, and the ends of its links. It is a
# plain tuple, since a small flow takes only a few microseconds.
FlowRules: TypeAlias = tuple[Movement, _Allowed, _Allowed, Indices | None]

_NAMES = "moves", "corners", "wrap"


def rules_in_window(terrain: Terrain, origin: Cell, shape: Shape) -> FlowRules:
    """Of a 2-D terrain. They share no memory with the caller's arrays."""
    exits = finite = None
    if terrain.exits is not None:
        exits = _in_window(terrain.exits, origin, shape).copy()
    if terrain.move_cost is not None:
        is_finite = _in_window(terrain.move_cost, origin, shape) != np.inf
        finite = None if is_finite.all() else is_finite
    return terrain.rules.movement, exits, finite, terrain.links and terrain.links[0]


def _in_window(array: NDArray[Any], origin: Cell, shape: Shape) -> NDArray[Any]:
    """An axis of length 1 is broadcast, and stays so."""
    top, left = (origin[axis] if array.shape[axis] > 1 else 0 for axis in range(2))
    return array[top : top + shape[0], left : left + shape[1]]


def store_rules(rules: FlowRules | None) -> dict[str, Any] | None:
    if rules is None:
        return None
    movement, exits, finite, links = rules
    arguments = rule_arguments(movement, 2)
    return store(
        exits=exits, finite=finite, links=links, **{name: arguments[name] for name in _NAMES}
    )


def restore_rules(state: Any, grid: Shape, window: Shape) -> FlowRules | None:
    """None for a flow that was pickled without them."""
    if state is None:
        return None
    require(len(grid) == 2)
    movement = as_movement(grid, **{name: state[name] for name in _NAMES})
    exits, finite = (
        None if state[name] is None else restore_array(state[name], 3, "bool")
        for name in ("exits", "finite")
    )
    for allowed in exits, finite:
        if allowed is not None:
            np.broadcast_to(allowed, (*window, len(movement.moves)))  # or raises ValueError
    links = None if state["links"] is None else restore_array(state["links"], 2, "int32")
    require(links is None or links.shape[1] == 2)
    return movement, exits, finite, links


def plainly_fits(rules: FlowRules, origin: Cell, shape: Shape, crowd: Terrain) -> bool:
    """The usual cases, which need no look at each cell's moves."""
    movement, exits, finite, _ = rules
    flows, crowds = movement.arguments, crowd.rules.movement.arguments
    if finite is not None or flows.wrap != crowds.wrap:
        return False
    has_same_moves = (flows.moves, flows.corners) == (crowds.moves, crowds.corners)
    if exits is None or crowd.exits is None:
        return exits is crowd.exits and (has_same_moves or (flows.moves, crowds.moves) == (4, 8))
    return has_same_moves and bool((exits == _in_window(crowd.exits, origin, shape)).all())


def check_forbidden_moves(
    rules: FlowRules, origin: Cell, leaving: NDArray[np.uint32], crowd: Movement
) -> None:
    """`leaving` has a bit for each move that the crowd makes from each cell of the window."""
    movement, exits, finite, _ = rules
    offsets = [move.offset for move in crowd.moves]
    for name, allowed in ("exits", exits), ("move_cost", finite):
        for number, move in enumerate(movement.moves):
            if allowed is None or move.offset not in offsets:
                continue
            is_made = (leaving & np.uint32(1 << offsets.index(move.offset))) != 0
            is_wrong = is_made & ~allowed[..., number % allowed.shape[2]]
            if is_wrong.any():
                cell = np.add(origin, first_cell(is_wrong))
                raise MazeError(
                    f"flow has {name} that forbids the move {move.offset[1:]} from "
                    f"{tuple(cell.tolist())}, but this crowd's agents would make it; give the "
                    "crowd exits that forbid the same moves"
                )


def check_dead_ends(rules: FlowRules, origin: Cell, is_stuck: NDArray[np.bool_], cols: int) -> None:
    """At the entrance of a link, an agent is meant to wait for the caller to move it."""
    *_, links = rules
    cells = np.argwhere(is_stuck) + origin
    if links is not None:
        cells = cells[~np.isin(cells @ (cols, 1), links[:, 0])]
    if len(cells):
        raise MazeError(
            f"flow leads on from {tuple(cells[0].tolist())} by a move that this crowd cannot make, "
            "so an agent would be stuck there; make the flow with the crowd's grid, moves, "
            "corners, wrap and exits"
        )
