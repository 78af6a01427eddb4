"""Many routes on one terrain, spread over threads."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

import numpy as np

from fastmaze._errors import MazeError
from fastmaze._native.routes import route_many
from fastmaze._validation.ends import as_end_pairs
from fastmaze._validation.scalars import as_integer

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Path
    from fastmaze._validation.forms import Query

SHARES_PER_WORKER = 16  # several each, so that a worker with easy queries takes on more


def run_batch(
    query: Query, starts: object, goals: object, workers: object, wants_paths: bool
) -> tuple[list[Path | None], NDArray[np.float64]]:
    """The paths, if wanted, and the distances, with inf for no route."""
    firsts, lasts = as_end_pairs(starts, goals, query)
    distances = np.empty(len(firsts))
    threads = min(_thread_count(workers), len(firsts))
    if threads <= 1:
        return route_many(query, firsts, lasts, distances, wants_paths, None), distances

    # Imported here because it takes longer to import than all of fastmaze.
    from concurrent.futures import CancelledError, ThreadPoolExecutor

    size = -(-len(firsts) // (threads * SHARES_PER_WORKER))
    abandoned = False

    def stop_if_abandoned() -> None:
        if abandoned:
            raise CancelledError

    def run_share(begin: int) -> list[Path | None]:
        stop_if_abandoned()
        share = slice(begin, begin + size)
        return route_many(
            query, firsts[share], lasts[share], distances[share], wants_paths, stop_if_abandoned
        )

    with ThreadPoolExecutor(threads, "fastmaze") as pool:
        try:
            shares = list(pool.map(run_share, range(0, len(firsts), size)))
        finally:
            abandoned = True  # only the main thread hears Ctrl-C, and must tell the others
    return [path for share in shares for path in share], distances


def _thread_count(workers: object) -> int:
    count = as_integer("workers", workers)
    if count == -1:
        return (
            len(os.sched_getaffinity(0))
            if hasattr(os, "sched_getaffinity")
            else os.cpu_count() or 1
        )
    if count < 1:
        raise MazeError(f"workers={count} is out of range; pass 1 or more, or -1 for every core")
    return count
