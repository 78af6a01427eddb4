"""The batch functions: many routes in one call."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fastmaze._api.workers import run_batch
from fastmaze._binding.batches import Matrix, Pairs, Paths

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack

    from fastmaze._types import CellsLike, Distances, Method, Path, RouteOptions


def solve_many(
    grid: ArrayLike,
    starts: CellsLike,
    goals: CellsLike,
    *,
    workers: int = 1,
    progress: bool = False,
    method: Method = "auto",
    partial: bool = False,
    **options: Unpack[RouteOptions],
) -> list[Path | None]:
    """`solve` for each ``starts[i]`` and ``goals[i]``. Takes the rules and query options.

    Parameters
    ----------
    starts, goals : cells
        As many of each, or a single cell to be repeated. A bad cell raises, with its index, before
        any search.
    workers : int
        The number of threads, or -1 for every core.
    progress : bool
        Show a progress bar. Needs tqdm.

    Examples
    --------
    >>> solve_many([[0, 0, 1, 0]], (0, 0), [(0, 1), (0, 3)])
    [[(0, 0), (0, 1)], None]
    """
    return run_batch(Paths(grid, starts, goals, method, partial, options), workers, progress)


def distance_many(
    grid: ArrayLike,
    starts: CellsLike,
    goals: CellsLike,
    *,
    workers: int = 1,
    progress: bool = False,
    **options: Unpack[RouteOptions],
) -> Distances:
    """As `solve_many`, for the distances. Pairs that share a start or a goal share a search.

    Returns
    -------
    array of shape (n,)
        int32 with unit steps, and -1 for no route; otherwise float64, and inf.

    Examples
    --------
    >>> distance_many([[0, 0, 1, 0]], (0, 0), [(0, 1), (0, 3)])
    array([ 1, -1], dtype=int32)
    """
    batch = Pairs(grid, starts, goals, options)
    run_batch(batch, workers, progress)
    return batch.distances


def distance_matrix(
    grid: ArrayLike,
    starts: CellsLike,
    goals: CellsLike | None = None,
    *,
    workers: int = 1,
    progress: bool = False,
    **options: Unpack[RouteOptions],
) -> Distances:
    """Measure the route from every start to every goal. Takes the rules and query options.

    Parameters
    ----------
    starts, goals : cells
        Without `goals`, the routes are among the starts. `open_ends` opens only the two ends of
        each route, so that none passes through a third.
    workers, progress
        As for `solve_many`.

    Returns
    -------
    array of shape (len(starts), len(goals))
        Entry ``[i, j]`` is ``distance(grid, starts[i], goals[j])``, up to rounding: int32 with unit
        steps, and -1 for no route; otherwise float64, and inf.

    Examples
    --------
    >>> distance_matrix([[0, 0, 0, 1, 0]], [(0, 0), (0, 2), (0, 4)])
    array([[ 0,  2, -1],
           [ 2,  0, -1],
           [-1, -1,  0]], dtype=int32)
    """
    batch = Matrix(grid, starts, goals, options)
    run_batch(batch, workers, progress)
    return batch.distances
