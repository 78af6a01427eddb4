"""`links`: extra moves between any two cells."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping, Set
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze import MazeError
from fastmaze._validation.arrays import as_array
from fastmaze._validation.cells import as_cell, is_unordered
from fastmaze._validation.costs import MAX_COST
from fastmaze._validation.scalars import as_number

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Indices, Shape

_FORM = "(from_cell, to_cell) or (from_cell, to_cell, cost)"


def as_sequence(links: Any) -> tuple[Any, ...]:
    if isinstance(links, Mapping):
        raise TypeError(f"links is a mapping; pass links.items(), with each link as {_FORM}")
    # A set would leave the order, and so the choice among equal paths, to chance.
    if isinstance(links, (str, bytes)) or is_unordered(links) or not np.iterable(links):
        raise TypeError(f"links must be a list of {_FORM}, got {reprlib.repr(links)}")
    return tuple(as_array(links) if hasattr(links, "__dask_graph__") else links)


def as_link(index: int, link: Any) -> tuple[Any, ...]:
    is_ordered = np.iterable(link) and not isinstance(link, (str, bytes, Set, Mapping))
    parts = tuple(link) if is_ordered else ()
    if len(parts) not in (2, 3):
        raise TypeError(f"links[{index}] must be {_FORM}, got {reprlib.repr(link)}")
    return parts


def bad_end(index: int, link: tuple[Any, ...], end: int, shape: Shape) -> Exception:
    try:
        if np.iterable(link[end]):
            as_cell(f"links[{index}][{end}]", link[end], shape)
    except (TypeError, MazeError) as error:
        return error
    return TypeError(
        f"links[{index}] must be {_FORM}, got {reprlib.repr(link)}; put a single link in a list"
    )


def as_cost(index: int, cost: object) -> float:
    if type(cost) is float and 0 < cost <= MAX_COST:
        return cost
    return as_number(f"links[{index}][2]", cost, 0, MAX_COST) + 0.0  # -0.0 becomes 0.0


def as_argument(ends: Indices, costs: NDArray[np.float64] | None, shape: Shape) -> list[Any]:
    """The `links` that these flat indices and costs were read from."""
    cells = np.stack(np.unravel_index(ends, shape), axis=-1).tolist()
    if costs is None:
        return list(cells)
    return [(*pair, cost) for pair, cost in zip(cells, costs.tolist(), strict=True)]


def with_turns() -> MazeError:
    return MazeError("turn_cost does not apply with links, which have no direction; omit one")
