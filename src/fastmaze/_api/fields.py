"""The searches that cover the whole grid."""

from __future__ import annotations

from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from fastmaze._binding import fields
from fastmaze._options import lists_options
from fastmaze._results.exploration import Exploration
from fastmaze._results.flow import Flow
from fastmaze._types import CellLike, CellsLike, FieldOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


@lists_options
def explore(
    grid: ArrayLike,
    sources: CellsLike,
    *,
    until: CellLike | None = None,
    initial: ArrayLike | None = None,
    workers: int = 1,
    **options: Unpack[FieldOptions],
) -> Exploration:
    """Find the distance and the path from the nearest of `sources` to every cell.

    It takes the rules and query options of `solve`, and returns an `Exploration`.

    Parameters
    ----------
    sources : cells
    until : (row, col), optional
        Stop when the search visits this cell. Only cells whose distance is final by then count as
        reached. With unit steps those are the cells discovered; otherwise, the cells visited.
    initial : array_like, optional
        A starting distance for each source, instead of 0. It may be negative.
    workers : int
        The most threads that the search may use; -1 is every core. Only a search without unit
        steps uses more than one. The distances do not depend on it.

    Examples
    --------
    >>> tree = explore([[0, 0, 0, 0, 0, 0]], [(0, 0), (0, 5)])
    >>> tree.distance
    array([[0, 1, 2, 2, 1, 0]], dtype=int32)
    >>> tree.path_to((0, 3))
    [(0, 5), (0, 4), (0, 3)]
    """
    return Exploration(*fields.explore(grid, sources, until, initial, workers, options))


@lists_options
def flow(
    grid: ArrayLike,
    goals: CellsLike,
    *,
    initial: ArrayLike | None = None,
    workers: int = 1,
    **options: Unpack[FieldOptions],
) -> Flow:
    """Find the distance and the next step from every cell to the nearest of `goals`.

    Use it when many agents share their goals. It takes the rules and query options of `solve`, and
    returns a `Flow`. With `open_ends`, the methods of the result also accept a wall or a blocked
    cell, and answer as `solve` would from there. The arrays still show it as unreached.

    Parameters
    ----------
    goals : cells
    initial : array_like, optional
        A starting distance for each goal, instead of 0. It may be negative.
    workers : int
        The most threads that the search may use; -1 is every core. Only a search without unit
        steps uses more than one. The distances do not depend on it.

    Examples
    --------
    >>> field = flow([[0, 1, 0], [0, 0, 0]], (0, 2))
    >>> field.distance
    array([[ 4, -1,  0],
           [ 3,  2,  1]], dtype=int32)
    >>> field.next_step((0, 0))
    (1, 0)
    """
    return Flow(*fields.flow(grid, goals, initial, workers, options))
