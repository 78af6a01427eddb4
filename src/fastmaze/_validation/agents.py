"""A crowd's agents, with their starts and goals."""

from __future__ import annotations

import reprlib
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze import CellError, MazeError
from fastmaze._validation.arrays import as_array, first_true, rectangular
from fastmaze._validation.cells import is_one_cell, is_unordered, item_name
from fastmaze._validation.grids import only_2d
from fastmaze._validation.scalars import to_index
from fastmaze._wording import counted, size_text

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Cell, Indices, Shape
    from fastmaze._validation.moves import Movement

MOST_MOVES = 32  # as in _kernels/mapf/graph.pxd
_FLAGS = {bool, np.bool_}


def as_agents(name: str, agents: Any, count: int) -> Indices:
    """An index, indices or a mask, as indices in the order given."""
    if type(agents) is tuple and len(agents) == 1 and isinstance(agents[0], np.ndarray):
        agents = agents[0]  # from np.nonzero
    if hasattr(agents, "__array__"):
        agents = as_array(agents).tolist()
    is_one = isinstance(agents, (str, bytes)) or not np.iterable(agents)
    items = [agents] if is_one else list(agents)
    kinds = set(map(type, items))
    if kinds and kinds <= _FLAGS and not is_one:
        return _from_mask(name, items, count)
    if kinds & _FLAGS:
        raise _not_agents(name, agents)
    try:
        indices = list(map(to_index, items))
    except TypeError:
        raise _not_agents(name, agents) from None
    if indices and not 0 <= min(indices) <= max(indices) < count:
        unknown = next(index for index in indices if not 0 <= index < count)
        raise MazeError(
            f"{name} names agent {unknown}, but the crowd has {count}; pass indices with "
            f"0 <= index < {count}, and note that remove renumbers the remaining agents"
        )
    return np.array(indices, np.int32)


def _from_mask(name: str, mask: list[Any], count: int) -> Indices:
    if len(mask) != count:
        agents = counted(count, "agent")
        raise MazeError(f"{name} is a mask of length {len(mask)}; the crowd has {agents}")
    return np.flatnonzero(mask).astype(np.int32)


def _not_agents(name: str, agents: object) -> TypeError:
    return TypeError(
        f"{name} must be an index, an iterable of indices or a bool mask, "
        f"got {reprlib.repr(agents)}"
    )


def check_pairing(agents: object, goals: object) -> None:
    if is_unordered(agents) and not is_one_cell(goals):
        raise TypeError(
            "agents is a set, which has no order, so it cannot be paired with several goals; "
            "pass a list, such as sorted(agents)"
        )


def as_priority(priority: Any, count: int) -> NDArray[Any]:
    needed = f"pass one number for each agent, {count} in all; higher numbers choose first"
    values, mask = rectangular("priority", priority, needed)
    if values.dtype.kind not in "biuf":
        raise TypeError(f"priority={reprlib.repr(priority)} is not made of numbers; {needed}")
    if values.shape != (count,):
        raise MazeError(f"priority has shape {values.shape}; {needed}")
    if (agent := first_true(np.isnan(values) if mask is None else mask)) is not None:
        raise MazeError(f"priority[{agent}] is NaN or masked; {needed}")
    return values


def not_a_flow(flow: object) -> TypeError:
    return TypeError(
        f"flow must be a Flow or a LiveFlow, got {type(flow).__name__}; "
        "pass fastmaze.flow(grid, goals)"
    )


def flow_as_goals() -> TypeError:
    return TypeError(
        "goals must be cells, got a Flow; give the agents any goals, such as their starts, and "
        "then call crowd.follow(agents, flow)"
    )


def check_flow_shape(found: Shape, shape: Shape) -> None:
    if found != shape:
        raise MazeError(
            f"flow is of a {size_text(found)} grid, and the crowd's is {size_text(shape)}; "
            "make it on a grid of the same shape"
        )


def check_moves(movement: Movement) -> None:
    if movement.arguments.moves == 16:
        raise MazeError(
            "moves=16 would take agents through cells where others stand; "
            "pass 4, 8 or a sequence of (drow, dcol) offsets"
        )
    if len(movement.moves) > MOST_MOVES:
        raise MazeError(
            f"moves has {len(movement.moves)} offsets; a crowd supports {MOST_MOVES} at most"
        )


def check_maze_rules(shape: Shape, rules: dict[str, Any]) -> None:
    """Those of a `MutableMaze`. Each move of a crowd takes one step."""
    if len(shape) != 2:
        raise only_2d("grid", shape)
    for name in "cost", "move_cost", "spacing", "diagonal_cost", "links":
        if rules.get(name) is not None and not (name == "diagonal_cost" and rules[name] == 1):
            raise MazeError(
                f"a crowd cannot honour this maze's {name}; give the crowd a MutableMaze without "
                "it, set the same walls in both, and let the agents follow this one's live flows"
            )


def check_no_own_rules(rules: dict[str, Any]) -> None:
    for name, default in ("moves", 4), ("corners", None), ("wrap", False), ("exits", None):
        if type(rules[name]) is not type(default) or rules[name] != default:
            raise MazeError(
                f"{name} does not apply with a MutableMaze, whose rules the crowd uses; pass "
                f"{name} when you make the maze"
            )


def exits_that_may_change() -> MazeError:
    return MazeError(
        "flow is of a maze with exits, and this crowd has none, so its agents would pass through "
        "those that are closed; make the crowd on the same MutableMaze"
    )


def repeat(goals: object, cells: bytes, count: int) -> bytes:
    """Repeat the int32 `cells` of `goals` for `count` agents. It must be a single cell."""
    if not is_one_cell(goals):
        raise MazeError(
            f"goals has {counted(len(cells) // 4, 'cell')} for {counted(count, 'agent')}; pass one "
            "for each, or a single cell for all, not in a list. For any of several exits, use "
            "Crowd.follow"
        )
    return cells * count


def shared_start(starts: object, first: int, agent: int, other: int, cell: Cell) -> CellError:
    """`starts` are those of the agents from `first` on."""
    holder = f"agent {other}" if other < first else f"starts[{other - first}]"
    return CellError(
        f"{item_name('starts', starts, agent - first)}={cell} is taken by {holder}; "
        "give each agent a free cell of its own"
    )


def closed_start(starts: object, place: int, cell: Cell) -> CellError:
    return CellError(
        f"{item_name('starts', starts, place)}={cell} is closed; pick another cell, "
        "or first call block without this cell"
    )


def check_distinct_goals(goals: Indices, cols: int) -> None:
    cells = goals[:, 0] * cols + goals[:, 1]
    order = np.argsort(cells, kind="stable")
    if (place := first_true(np.diff(cells[order]) == 0)) is not None:
        first, second = order[place : place + 2]
        raise CellError(
            f"goals[{second}]={tuple(goals[second].tolist())} is goals[{first}] too, but two "
            "agents cannot end on one cell; give each its own goal, or use a Crowd"
        )
