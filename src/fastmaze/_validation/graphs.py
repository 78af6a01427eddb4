"""Graphs: neighbour lists or a sparse matrix become compressed sparse rows."""

from __future__ import annotations

import array
import reprlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze._errors import MazeError
from fastmaze._validation.scalars import as_integer
from fastmaze._wording import counted

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Indices

MAX_VERTICES = 2**31 - 1


def as_graph(adjacency: Any) -> tuple[NDArray[np.int64], Indices]:
    """Where each vertex's edges begin, and the vertex that each edge leads to; both new arrays."""
    first_edge, heads = (_from_sparse if hasattr(adjacency, "tocsr") else _from_lists)(adjacency)
    count = len(first_edge) - 1
    for edge in np.flatnonzero((heads < 0) | (heads >= count)):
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
    if len(first_edge) != count + 1 or np.diff(first_edge, prepend=0, append=len(heads)).min() < 0:
        raise MazeError("adjacency is damaged: its indptr does not fit its indices; rebuild it")
    return first_edge, heads[: first_edge[-1]]


def _from_lists(lists: Any) -> tuple[NDArray[np.int64], NDArray[Any]]:
    if getattr(lists, "ndim", 1) == 2:
        raise TypeError(
            "adjacency is a dense array, which could be a matrix or neighbour lists; pass "
            "scipy.sparse.csr_array(adjacency) or adjacency.tolist()"
        )
    if isinstance(lists, (str, bytes, Mapping)) or not np.iterable(lists):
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
    return np.array(first_edge, np.int64), np.array(heads, np.int64)
