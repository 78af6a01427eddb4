"""A crowd's agents, with their starts and goals."""

from __future__ import annotations

import reprlib
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze._errors import CellError, MazeError
from fastmaze._validation.arrays import as_array
from fastmaze._validation.cells import is_one_cell
from fastmaze._validation.scalars import to_index

if TYPE_CHECKING:
    from fastmaze._types import Cell, Indices

_FLAGS = {bool, np.bool_}


def as_agents(agents: Any, count: int) -> Indices:
    """An index, indices or a mask, as indices in the order given."""
    if type(agents) is tuple and len(agents) == 1 and isinstance(agents[0], np.ndarray):
        agents = agents[0]  # from np.nonzero
    if hasattr(agents, "__array__"):
        agents = as_array(agents).tolist()
    is_one = isinstance(agents, (str, bytes)) or not np.iterable(agents)
    items = [agents] if is_one else list(agents)
    kinds = set(map(type, items))
    if kinds and kinds <= _FLAGS and not is_one:
        return _from_mask(items, count)
    if kinds & _FLAGS:
        raise _not_agents(agents)
    try:
        indices = list(map(to_index, items))
    except TypeError:
        raise _not_agents(agents) from None
    if indices and not 0 <= min(indices) <= max(indices) < count:
        unknown = next(index for index in indices if not 0 <= index < count)
        raise MazeError(
            f"agents names agent {unknown}, but the crowd has {count}; pass indices with "
            f"0 <= index < {count}, and mind that remove renumbers those that stay"
        )
    return np.array(indices, np.int32)


def _from_mask(mask: list[Any], count: int) -> Indices:
    if len(mask) != count:
        raise MazeError(f"agents is a mask of length {len(mask)}; it needs the crowd's, {count}")
    return np.flatnonzero(mask).astype(np.int32)


def _not_agents(agents: object) -> TypeError:
    return TypeError(
        "agents must be an index, an iterable of indices or a bool mask, "
        f"got {reprlib.repr(agents)}"
    )


def repeat(goals: object, cells: bytes, count: int) -> bytes:
    """The int32 `cells` of `goals`, for a different `count` of agents."""
    if not is_one_cell(goals):
        raise MazeError(
            f"goals has {len(cells) // 4} cells for {count} agents; pass one for each, "
            "or a single cell to be repeated, not in a list"
        )
    return cells * count


def _named(name: str, cells: object, place: int, cell: Cell) -> str:
    return f"{name}={cell}" if is_one_cell(cells) else f"{name}[{place}]={cell}"


def on_a_wall(name: str, cells: object, place: int, cell: Cell) -> CellError:
    return CellError(
        f"{_named(name, cells, place, cell)} is on a wall; 0 is open and every other value is a "
        "wall, so pick an open cell, or pass grid == 0 if your grid marks floor with 1"
    )


def shared_start(starts: object, first: int, agent: int, other: int, cell: Cell) -> CellError:
    """`starts` are those of the agents from `first` on."""
    holder = f"agent {other}" if other < first else f"starts[{other - first}]"
    return CellError(
        f"{_named('starts', starts, agent - first, cell)} is taken by {holder}; "
        "give each agent a free cell of its own"
    )


def closed_start(starts: object, place: int, cell: Cell) -> CellError:
    return CellError(
        f"{_named('starts', starts, place, cell)} is closed; pick another cell, "
        "or open it first by leaving it out of block"
    )


def no_memory(cells: int) -> MemoryError:
    return MemoryError(
        f"not enough memory for this crowd, which takes up to {(cells + 1) // 2:,} bytes for each "
        "different goal; let agents share goals, or use a smaller grid"
    )
