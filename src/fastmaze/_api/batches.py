"""The batch functions: many routes in one call."""

from __future__ import annotations

from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from fastmaze._api.workers import run_batch
from fastmaze._binding.batches import Matrix, Pairs, Paths
from fastmaze._options import lists_options
from fastmaze._types import CellsLike, Distances, Method, Path, RouteOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


@lists_options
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
    """Run `solve` from each ``starts[i]`` to ``goals[i]``, and return a list of the results.

    It takes the same rules and query options as `solve`.

    Parameters
    ----------
    starts, goals : cells
        The same number of each, or a single cell that is used for every pair. All cells are
        checked before the first search, and an error gives the index of the bad one.
    workers : int
        The number of threads, or -1 to use every core.
    progress : bool
        Show a progress bar. Needs tqdm.

    Examples
    --------
    >>> solve_many([[0, 0, 1, 0]], (0, 0), [(0, 1), (0, 3)])
    [[(0, 0), (0, 1)], None]
    """
    return run_batch(Paths(grid, starts, goals, method, partial, options), workers, progress)


@lists_options
def distance_many(
    grid: ArrayLike,
    starts: CellsLike,
    goals: CellsLike,
    *,
    workers: int = 1,
    progress: bool = False,
    **options: Unpack[RouteOptions],
) -> Distances:
    """Return the `distance` from each ``starts[i]`` to ``goals[i]``, as an array.

    The arguments are as for `solve_many`. Pairs with the same start or goal share one search.

    Returns
    -------
    array of shape (n,)
        With unit steps: int32, with -1 for no route. Otherwise: float64, with inf for no route.

    Examples
    --------
    >>> distance_many([[0, 0, 1, 0]], (0, 0), [(0, 1), (0, 3)])
    array([ 1, -1], dtype=int32)
    """
    batch = Pairs(grid, starts, goals, options)
    run_batch(batch, workers, progress)
    return batch.distances


@lists_options
def distance_matrix(
    grid: ArrayLike,
    starts: CellsLike,
    goals: CellsLike | None = None,
    *,
    workers: int = 1,
    progress: bool = False,
    **options: Unpack[RouteOptions],
) -> Distances:
    """Return the `distance` from every start to every goal, as a matrix.

    It takes the same rules and query options as `solve`. `open_ends` opens only the two ends of
    each route, so a route never passes through another start or goal that is on a wall.

    Parameters
    ----------
    starts, goals : cells
        Without `goals`, the starts are also the goals.
    workers, progress
        As for `solve_many`.

    Returns
    -------
    array of shape (len(starts), len(goals))
        Entry ``[i, j]`` is ``distance(grid, starts[i], goals[j])``, up to rounding. With unit
        steps: int32, with -1 for no route. Otherwise: float64, with inf for no route.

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
