"""The searches for one route."""

from __future__ import annotations

from typing import TYPE_CHECKING, overload

from numpy.typing import ArrayLike

from fastmaze._binding import routes
from fastmaze._options import lists_options
from fastmaze._types import (
    CellLike,
    CellsLike,
    Indices,
    Method,
    Path,
    RouteOptions,
    UnitStepOptions,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


@lists_options
def solve(
    grid: ArrayLike,
    start: CellLike,
    goal: CellLike,
    *,
    method: Method = "auto",
    partial: bool = False,
    **options: Unpack[RouteOptions],
) -> Path | None:
    """Find a shortest path from `start` to `goal`.

    With unit steps, it is exactly the path that textbook breadth-first search (BFS) returns.
    "Unit steps" means that each move counts as 1: there is no `cost`, `move_cost`, `spacing`,
    `turn_cost` or link with a cost, and diagonal moves have ``diagonal_cost=1``.

    Parameters
    ----------
    grid : array_like of shape (rows, cols) or (layers, rows, cols)
        0 is open; any other value is a wall. It is never modified.
    start, goal : (row, col), or (layer, row, col) in 3-D
    method : {"auto", "bfs", "dijkstra", "astar"}
        "auto" picks the fastest algorithm that applies. "bfs" needs unit steps. With unit steps
        these two return the textbook path; the others may return another shortest path.
    partial : bool
        If the goal is unreachable or on a wall, go to the reachable cell that is closest to it in
        a straight line. Ties go to the shorter route, then the smaller (row, col).

    Rules
    -----
    moves : int or a sequence of offsets
        4 (the default) is right, down, left, up. 8 adds down-right, down-left, up-left, up-right.
        16 also adds the knight's moves. In 3-D, these three stay inside a layer, while 6 (the
        default in 3-D), 18 and 26 also move between layers. If you pass your own offsets, each
        move has length 1 (but see `spacing`), and only the cell where it ends must be open.
    diagonal_cost : float
        The length of a diagonal move, in place of its true length. With ``moves=8`` it is from 1
        to 2. With 18 or 26 moves it can only be 1.
    corners : {"avoid", "cut", "ignore"}
        Which cells beside a diagonal move must be open: all ("avoid", the default), one of the two
        ("cut") or none ("ignore", the default for your own moves). It also sees `exits`.
    spacing : float, or one for each axis
        The size of a cell. Every move then has its straight-line length in those units.
    cost : array_like of the grid's shape
        A move costs its length times the cost of the cell that it enters. inf is a wall.
        A knight's move of ``moves=16`` enters three cells, and uses their mean cost.
    charge : {"entry", "mean"}
        "entry" (the default) is the rule above. "mean" uses the mean cost of the two cells that
        the move joins, as GIS tools do. For a knight's move of ``moves=16``, the mean also
        includes the two cells that the move crosses.
    exits : bool array that broadcasts to ``grid.shape + (number of moves,)``
        Move k is allowed from a cell only if ``exits[cell][k]`` is true. `offsets` lists the moves.
    move_cost : numbers that broadcast as `exits` does
        ``move_cost[cell][k]`` replaces the length of move k from that cell. `cost` still
        multiplies it, and inf forbids the move.
    links : list of (from_cell, to_cell) or (from_cell, to_cell, cost)
        Extra one-way moves between any two open cells, such as portals. A link costs 1, unless it
        has its own cost. The search tries a cell's links after its moves, in the order given.
    wrap : bool, or one for each axis
        Join the opposite edges of the grid.

    Query options
    -------------
    blocked : cells
        Walls for this call only: one cell, an iterable or array of cells, or a bool mask.
    open_ends : bool
        Allow the start, sources and goals to be on walls or blocked cells. No route passes
        through such an end, or cuts its corner.
    max_distance : number
        Cells farther than this count as unreached, and the search stops there.
    turn_cost : float
        Added for every 90 degrees of turn between one move and the next. It cannot be used with
        `partial` or `links`, or in `explore` and `flow`.
    heading : offset
        With `turn_cost`, the direction faced at the start. Without it, the first move has no turn.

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


@lists_options
def solve_array(
    grid: ArrayLike,
    start: CellLike,
    goal: CellLike,
    *,
    method: Method = "auto",
    partial: bool = False,
    **options: Unpack[RouteOptions],
) -> Indices | None:
    """Find the same path as `solve`, and return it as a new int32 array with a row for each cell.

    On a long path this is up to twice as fast, because it creates no tuples.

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
@lists_options
def distance(
    grid: ArrayLike, start: CellLike, goal: CellLike, **options: Unpack[RouteOptions]
) -> float | None:
    """Return the length of a shortest path, without building the path.

    It takes the same rules and query options as `solve`.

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


@lists_options
def nearest(
    grid: ArrayLike, start: CellLike, goals: CellsLike, **options: Unpack[RouteOptions]
) -> Path | None:
    """Find the path to the nearest of `goals`, or None if no goal can be reached.

    It takes the same rules and query options as `solve`. With unit steps, a tie goes to the goal
    that BFS reaches first.

    Examples
    --------
    >>> nearest([[0, 0, 0, 0]], (0, 1), [(0, 3), (0, 0)])
    [(0, 1), (0, 0)]
    """
    return routes.nearest(grid, start, goals, options)
