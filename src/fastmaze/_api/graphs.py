"""Searching a graph that is not a grid."""

from __future__ import annotations

from typing import Any, SupportsIndex

from fastmaze._binding import graphs
from fastmaze._results.traversal import Traversal
from fastmaze._validation.graphs import as_graph, as_vertex


def explore_graph(adjacency: Any, source: SupportsIndex) -> Traversal:
    """Run breadth-first search on a directed graph, and return a `Traversal`.

    Parameters
    ----------
    adjacency : list of lists of int, or SciPy sparse matrix
        The neighbours of each vertex, which are tried in the order given. In a matrix, a stored
        entry (i, j) is an edge from i to j, unless it is inf or a zero that pads a block or a
        diagonal. The search counts edges, so all edges must have the same weight. Lists that look
        like an adjacency matrix (three or more, square, all 0 or 1) are refused.
    source : int
        The vertex where the search starts.

    Examples
    --------
    >>> tree = explore_graph([[1, 3], [0, 2, 3], [], [4], [], [4]], 0)
    >>> tree.order.tolist(), tree.path_to(4), tree.path_to(5)
    ([0, 1, 3, 2, 4], [0, 3, 4], None)
    """
    first_edge, heads = as_graph(adjacency)
    vertex = as_vertex("source", source, len(first_edge) - 1)
    return Traversal(*graphs.explore_graph(first_edge, heads, vertex))
