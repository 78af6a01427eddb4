"""The search functions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, SupportsIndex

from fastmaze import _queries
from fastmaze._native import fields
from fastmaze._native.routes import route_if_plain
from fastmaze._results.traversal import Traversal
from fastmaze._validation.graphs import as_graph, as_vertex
from fastmaze._validation.terrain import as_terrain

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack

    from fastmaze._results.components import Components
    from fastmaze._results.exploration import Exploration
    from fastmaze._results.flow import Flow
    from fastmaze._types import CellLike, CellsLike, ComponentsOptions, Path, SearchOptions


def solve(
    grid: ArrayLike,
    start: CellLike,
    goal: CellLike,
    *,
    method: str = "auto",
    partial: bool = False,
    **options: Unpack[SearchOptions],
) -> Path | None:
    """Find a shortest path. With unit steps it is the one that textbook BFS finds.

    Parameters
    ----------
    grid : array_like of shape (rows, cols)
        0 is open; any other value is a wall. It is never modified.
    start, goal : (row, col)
    method : {"auto", "bfs", "dijkstra", "astar"}
        "auto" picks the fastest kernel that applies. "bfs" needs unit steps. These two return the
        textbook path; the others return a shortest one.
    partial : bool
        If the goal is unreachable or on a wall, go to the reachable cell that is closest to it in
        a straight line. Ties go to the shorter route, then the smaller (row, col).

    Rules
    -----
    moves : 4, 8 or a sequence of (drow, dcol)
        4 (the default) is right, down, left, up. 8 adds down-right, down-left, up-left, up-right.
        A move of your own has length 1, and only its landing cell must be open.
    diagonal_cost : float
        With ``moves=8``, a diagonal's length: from 1 to 2; the square root of 2 if not given.
    corners : {"avoid", "cut", "ignore"}
        With ``moves=8``, a diagonal needs both cells beside it open (the default), one, or neither.
    cost : array_like of the grid's shape
        A move costs its length times the cost of the cell that it enters. inf is a wall.
    wrap : bool or (bool, bool)
        Join opposite edges: both pairs, or top with bottom and left with right separately.

    Query options
    -------------
    blocked : cells
        Walls for this call only: one cell, an iterable or (n, 2) array of cells, or a bool mask.
    open_ends : bool
        Let the start, sources and goals lie on walls or blocked cells.
    max_distance : number
        Cells farther than this are unreached, and the search stops there.

    Returns
    -------
    list of (row, col) or None
        The path with both ends included, or None if there is no route.

    Examples
    --------
    >>> solve([[0, 1], [0, 0]], (0, 0), (1, 1))
    [(0, 0), (1, 0), (1, 1)]
    >>> solve([[0, 0, 1, 0]], (0, 0), (0, 3)) is None
    True
    >>> solve([[0, 0, 1, 0]], (0, 0), (0, 3), partial=True)
    [(0, 0), (0, 1)]
    """
    if not options and partial is False and type(method) is str and method == "auto":
        path = route_if_plain(grid, start, goal, True, None)
        if path is not NotImplemented:
            return path
    return _queries.solve(as_terrain(grid, options), start, goal, method, partial, options)


def distance(
    grid: ArrayLike, start: CellLike, goal: CellLike, **options: Unpack[SearchOptions]
) -> float | None:
    """Measure a shortest path without building it. Takes the rules and query options.

    Returns
    -------
    int, float or None
        An int with unit steps, otherwise a float; None if there is no route.

    Examples
    --------
    >>> distance([[0, 1], [0, 0]], (0, 0), (1, 1))
    2
    """
    if not options:
        steps = route_if_plain(grid, start, goal, False, None)
        if steps is not NotImplemented:
            return steps
    return _queries.distance(as_terrain(grid, options), start, goal, options)


def nearest(
    grid: ArrayLike, start: CellLike, goals: CellsLike, **options: Unpack[SearchOptions]
) -> Path | None:
    """Find the path to the nearest of `goals`, or None. Takes the rules and query options.

    On a tie, the goal is the one that BFS meets first.

    Examples
    --------
    >>> nearest([[0, 0, 0, 0]], (0, 1), [(0, 3), (0, 0)])
    [(0, 1), (0, 0)]
    """
    return _queries.nearest(as_terrain(grid, options), start, goals, options)


def explore(
    grid: ArrayLike,
    sources: CellsLike,
    *,
    until: CellLike | None = None,
    **options: Unpack[SearchOptions],
) -> Exploration:
    """Grow the search tree from `sources`. Takes the rules and query options.

    Parameters
    ----------
    sources : cells
    until : (row, col), optional
        Stop on visiting this cell. Only cells whose distance is final by then count as reached:
        those discovered with unit steps, those visited otherwise.

    Examples
    --------
    >>> tree = explore([[0, 0, 0, 0, 0, 0]], [(0, 0), (0, 5)])
    >>> tree.distance
    array([[0, 1, 2, 2, 1, 0]], dtype=int32)
    >>> tree.path_to((0, 3))
    [(0, 5), (0, 4), (0, 3)]
    """
    return _queries.explore(as_terrain(grid, options), sources, until, options)


def flow(grid: ArrayLike, goals: CellsLike, **options: Unpack[SearchOptions]) -> Flow:
    """Find the way to the nearest of `goals` from every cell. Takes the rules and query options.

    With `open_ends`, the result's methods answer for a wall or blocked cell as if it alone were
    opened, though its arrays show it unreached.

    Examples
    --------
    >>> field = flow([[0, 1, 0], [0, 0, 0]], (0, 2))
    >>> field.distance
    array([[ 4, -1,  0],
           [ 3,  2,  1]], dtype=int32)
    >>> field.next_step((0, 0))
    (1, 0)
    """
    return _queries.flow(as_terrain(grid, options), goals, options)


def components(grid: ArrayLike, **options: Unpack[ComponentsOptions]) -> Components:
    """Label the regions whose cells have routes to each other. Takes the rules and `blocked`.

    One-way moves are refused. Diagonals join more cells only with ``corners="ignore"``.

    Examples
    --------
    >>> labels, sizes = components([[0, 1, 0, 0]])
    >>> labels.tolist(), sizes.tolist()
    ([[1, 0, 2, 2]], [1, 1, 2])
    """
    return _queries.components(as_terrain(grid, options), options)


def explore_graph(adjacency: Any, source: SupportsIndex) -> Traversal:
    """Search a directed graph breadth first, trying neighbours in the order given.

    Parameters
    ----------
    adjacency : list of lists of int, or SciPy sparse matrix
        Each vertex's neighbours. In a matrix, every stored entry (i, j) is an edge from i to j,
        even a stored zero, as in ``scipy.sparse.csgraph``.
    source : int

    Examples
    --------
    >>> tree = explore_graph([[1, 3], [0, 2, 3], [], [4], [], [4]], 0)
    >>> tree.order.tolist(), tree.path_to(4), tree.path_to(5)
    ([0, 1, 3, 2, 4], [0, 3, 4], None)
    """
    first_edge, heads = as_graph(adjacency)
    vertex = as_vertex("source", source, len(first_edge) - 1)
    return Traversal(*fields.explore_graph(first_edge, heads, vertex))
