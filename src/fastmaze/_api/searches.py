"""The search functions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from fastmaze._binding import fields, graphs, regions, routes
from fastmaze._results.components import Components
from fastmaze._results.exploration import Exploration
from fastmaze._results.flow import Flow
from fastmaze._results.traversal import Traversal
from fastmaze._validation.graphs import as_graph, as_vertex

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack

    from fastmaze._types import (
        CellLike,
        CellsLike,
        ComponentsOptions,
        FieldOptions,
        Indices,
        Method,
        Path,
        RouteOptions,
        UnitStepOptions,
    )


def solve(
    grid: ArrayLike,
    start: CellLike,
    goal: CellLike,
    *,
    method: Method = "auto",
    partial: bool = False,
    **options: Unpack[RouteOptions],
) -> Path | None:
    """Find a shortest path. With unit steps it is the one that textbook BFS finds.

    Parameters
    ----------
    grid : array_like of shape (rows, cols) or (layers, rows, cols)
        0 is open; any other value is a wall. It is never modified.
    start, goal : (row, col), or (layer, row, col) in 3-D
    method : {"auto", "bfs", "dijkstra", "astar"}
        "auto" picks the fastest kernel that applies. "bfs" needs unit steps. These two return the
        textbook path; the others return a shortest one.
    partial : bool
        If the goal is unreachable or on a wall, go to the reachable cell that is closest to it in
        a straight line. Ties go to the shorter route, then the smaller (row, col).

    Rules
    -----
    moves : int or a sequence of offsets
        4 (the default) is right, down, left, up. 8 adds down-right, down-left, up-left, up-right,
        and 16 the knight's moves. In 3-D those stay inside a layer; 6 (the default there), 18 and
        26 do not. A move of your own has length 1, and only its landing cell must be open.
    diagonal_cost : float
        A diagonal's length, in place of its true one: from 1 to 2 with 8 moves, 1 with 18 or 26.
    corners : {"avoid", "cut", "ignore"}
        A diagonal needs all cells beside it open (the default), one of the two, or none.
    spacing : float, or one for each axis
        A cell's size. Every move then has its straight-line length in those units.
    cost : array_like of the grid's shape
        A move costs its length times the cost of the cell that it enters. inf is a wall.
    charge : {"entry", "mean"}
        "mean" takes the mean cost of its two ends instead, as GIS tools do; a knight's move of
        ``moves=16`` also counts the two cells that it crosses.
    exits : bool array that broadcasts to ``grid.shape + (number of moves,)``
        Move k is made from a cell only where ``exits[cell][k]`` is true.
    move_cost : numbers that broadcast as `exits` does
        ``move_cost[cell][k]`` replaces the length of move k from that cell; `offsets` lists the
        moves. `cost` still multiplies it, and inf forbids the move.
    links : list of (from_cell, to_cell) or (from_cell, to_cell, cost)
        Extra one-way moves between any two open cells. One costs what it says, or 1. A cell tries
        its links after its moves, in the order given.
    wrap : bool, or one for each axis
        Join opposite edges.

    Query options
    -------------
    blocked : cells
        Walls for this call only: one cell, an iterable or array of cells, or a bool mask.
    open_ends : bool
        Let the start, sources and goals lie on walls or blocked cells.
    max_distance : number
        Cells farther than this are unreached, and the search stops there.
    turn_cost : float
        Added for every 90 degrees by which a move turns from the last one. Not with `partial`,
        and not for `explore` or `flow`.
    heading : offset
        With `turn_cost`, the way that the mover faces at first. Without it the first turn is free.

    Returns
    -------
    list of cells, or None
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
    return routes.solve(grid, start, goal, method, partial, options, False)


def solve_array(
    grid: ArrayLike,
    start: CellLike,
    goal: CellLike,
    *,
    method: Method = "auto",
    partial: bool = False,
    **options: Unpack[RouteOptions],
) -> Indices | None:
    """As `solve`, with the path as a new int32 array: on a long path, up to twice as fast.

    Examples
    --------
    >>> solve_array([[0, 1], [0, 0]], (0, 0), (1, 1))
    array([[0, 0],
           [1, 0],
           [1, 1]], dtype=int32)
    """
    return routes.solve(grid, start, goal, method, partial, options, True)


@overload
def distance(
    grid: ArrayLike, start: CellLike, goal: CellLike, **options: Unpack[UnitStepOptions]
) -> int | None: ...
@overload
def distance(
    grid: ArrayLike, start: CellLike, goal: CellLike, **options: Unpack[RouteOptions]
) -> float | None: ...
def distance(grid: ArrayLike, start: CellLike, goal: CellLike, **options: Any) -> float | None:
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
    return routes.distance(grid, start, goal, options)


def nearest(
    grid: ArrayLike, start: CellLike, goals: CellsLike, **options: Unpack[RouteOptions]
) -> Path | None:
    """Find the path to the nearest of `goals`, or None. Takes the rules and query options.

    On a tie, the goal is the one that BFS meets first.

    Examples
    --------
    >>> nearest([[0, 0, 0, 0]], (0, 1), [(0, 3), (0, 0)])
    [(0, 1), (0, 0)]
    """
    return routes.nearest(grid, start, goals, options)


def explore(
    grid: ArrayLike,
    sources: CellsLike,
    *,
    until: CellLike | None = None,
    initial: ArrayLike | None = None,
    **options: Unpack[FieldOptions],
) -> Exploration:
    """Grow the search tree from `sources`. Takes the rules and query options.

    Parameters
    ----------
    sources : cells
    until : (row, col), optional
        Stop on visiting this cell. Only cells whose distance is final by then count as reached:
        those discovered with unit steps, those visited otherwise.
    initial : array_like, optional
        A distance for each source to start from, instead of 0. It may be negative.

    Examples
    --------
    >>> tree = explore([[0, 0, 0, 0, 0, 0]], [(0, 0), (0, 5)])
    >>> tree.distance
    array([[0, 1, 2, 2, 1, 0]], dtype=int32)
    >>> tree.path_to((0, 3))
    [(0, 5), (0, 4), (0, 3)]
    """
    return Exploration(*fields.explore(grid, sources, until, initial, options))


def flow(
    grid: ArrayLike,
    goals: CellsLike,
    *,
    initial: ArrayLike | None = None,
    **options: Unpack[FieldOptions],
) -> Flow:
    """Find the way to the nearest of `goals` from every cell. Takes the rules and query options.

    `initial` gives each goal a distance to start from, instead of 0. It may be negative.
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
    return Flow(*fields.flow(grid, goals, initial, options))


def components(grid: ArrayLike, **options: Unpack[ComponentsOptions]) -> Components:
    """Label the regions whose cells have routes to each other. Takes the rules and `blocked`.

    One-way moves and exits are refused. Diagonals join more cells only with ``corners="ignore"``.

    Examples
    --------
    >>> labels, sizes = components([[0, 1, 0, 0]])
    >>> labels.tolist(), sizes.tolist()
    ([[1, 0, 2, 2]], [1, 1, 2])
    """
    return Components(*regions.components(grid, options))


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
    return Traversal(*graphs.explore_graph(first_edge, heads, vertex))
