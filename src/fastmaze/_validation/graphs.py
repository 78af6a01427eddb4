"""Graphs: neighbour lists or a sparse matrix become compressed sparse rows."""

from __future__ import annotations

import array
import reprlib
from collections.abc import Mapping, Set
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze import MazeError
from fastmaze._validation.arrays import first_true
from fastmaze._validation.scalars import as_integer
from fastmaze._wording import counted

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Indices

MAX_VERTICES = 2**31 - 1
PADDED_FORMATS = ("bsr", "dia")  # they store zeros to fill their blocks or diagonals


def as_graph(adjacency: Any) -> tuple[NDArray[np.int64], Indices]:
    """Where each vertex's edges begin, and the vertex that each edge leads to; both new arrays."""
    first_edge, heads = (_from_sparse if hasattr(adjacency, "tocsr") else _from_lists)(adjacency)
    count = len(first_edge) - 1
    if (edge := first_true((heads < 0) | (heads >= count))) is not None:
        vertex = int(np.searchsorted(first_edge, edge, side="right")) - 1
        raise MazeError(
            f"vertex {vertex} lists neighbour {heads[edge]}, but the graph has "
            f"{counted(count, 'vertex', 'vertices')}; number them from 0 to {count - 1}"
        )
    return first_edge, heads.astype(np.int32, copy=False)


def as_vertex(name: str, vertex: object, count: int) -> int:
    index = as_integer(name, vertex)
    if not 0 <= index < count:
        raise MazeError(f"{name}={index} is not a vertex; pass one with 0 <= {name} < {count}")
    return index


def _from_sparse(matrix: Any) -> tuple[NDArray[np.int64], NDArray[Any]]:
    count = matrix.shape[0]
    if matrix.shape != (count, count) or count > MAX_VERTICES:
        raise MazeError(
            f"adjacency has shape {matrix.shape}; it must be square, with at most "
            f"{MAX_VERTICES:,} rows"
        )
    rows = matrix.tocsr()
    first_edge, heads = np.array(rows.indptr, np.int64), np.array(rows.indices)
    stored = min(len(heads), len(rows.data))
    if len(first_edge) != count + 1 or np.diff(first_edge, prepend=0, append=stored).min() < 0:
        raise MazeError("adjacency is damaged: its indptr does not fit its indices; rebuild it")
    heads, weights = heads[: first_edge[-1]], rows.data[: first_edge[-1]]
    is_edge = weights != np.inf if weights.dtype.kind in "fc" else np.ones(len(weights), bool)
    if getattr(matrix, "format", None) in PADDED_FORMATS:
        is_edge &= weights != 0
    if not is_edge.all():
        first_edge = first_edge - np.searchsorted(np.flatnonzero(~is_edge), first_edge)
        heads, weights = heads[is_edge], weights[is_edge]
    _check_equal(weights)
    return first_edge, heads


def _check_equal(weights: NDArray[Any]) -> None:
    """Only then is a path of the fewest edges a shortest one."""
    if not len(weights):
        return
    least, most = weights.min(), weights.max()
    if not 0 <= least == most:
        found = f"weights from {least} to {most}" if least < most else f"a weight of {least}"
        zeros = ". If a stored 0 is no edge, call adjacency.eliminate_zeros()" if least == 0 else ""
        raise MazeError(
            f"adjacency has {found}, but explore_graph only counts edges; give every edge the "
            f"weight 1, or use scipy.sparse.csgraph.shortest_path{zeros}"
        )


def _from_lists(lists: Any) -> tuple[NDArray[np.int64], NDArray[Any]]:
    if getattr(lists, "ndim", 1) == 2:
        raise TypeError(
            "adjacency is a dense array, which could be a matrix or neighbour lists; pass "
            "scipy.sparse.csr_array(adjacency) for a matrix, or adjacency.tolist() for lists"
        )
    if isinstance(lists, (str, bytes, Mapping, Set)) or not np.iterable(lists):
        raise TypeError(
            "adjacency must be a list with each vertex's list of neighbours, or a SciPy sparse "
            f"matrix, got {type(lists).__name__}"
        )
    first_edge, heads = [0], array.array("q")  # unlike NumPy, it refuses to round a float
    for vertex, neighbours in enumerate(lists):
        try:
            heads.extend(iter(neighbours))
        except (TypeError, OverflowError) as error:
            raise (TypeError if isinstance(error, TypeError) else MazeError)(
                f"vertex {vertex} must list its neighbours as vertex numbers, "
                f"got {reprlib.repr(neighbours)}"
            ) from None
        first_edge.append(len(heads))
    count = len(first_edge) - 1
    is_square = len(heads) == count**2 and (np.diff(first_edge) == count).all()
    if count >= 3 and is_square and set(heads) <= {0, 1}:
        raise MazeError(
            f"adjacency is {count}x{count} and holds only 0 and 1, so it is a matrix and not "
            "neighbour lists; pass [np.flatnonzero(row) for row in adjacency]"
        )
    return np.array(first_edge, np.int64), np.array(heads, np.int64)
