"""Runs a batch: on several threads, and with a progress bar."""

from __future__ import annotations

import contextlib
import threading
from typing import TYPE_CHECKING

from fastmaze._extras import require_extra
from fastmaze._validation.options import as_thread_count
from fastmaze._validation.scalars import as_flag

if TYPE_CHECKING:
    from collections.abc import Callable

    from fastmaze._binding.batches import Batch
    from fastmaze._binding.index import HubLabels
    from fastmaze._types import Path

SHARES_PER_WORKER = 16  # several each, so that a worker with easy queries does more of them
SHARES_OF_BAR = 1000  # the bar moves after each


def run_batch(batch: Batch | HubLabels, workers: object, progress: object) -> list[Path | None]:
    """Fill in the batch's distances, or return its paths."""
    threads = max(min(as_thread_count(workers), batch.searches), 1)
    if as_flag("progress", progress):
        require_extra("progress", "tqdm", "tqdm")
        from tqdm.auto import tqdm

        with tqdm(total=batch.searches, unit="search") as bar:
            return _run_shares(batch, threads, SHARES_OF_BAR, bar.update)
    if threads == 1:
        return batch.run(0, batch.searches, None)
    return _run_shares(batch, threads, threads * SHARES_PER_WORKER, lambda searches: None)


def _run_shares(
    batch: Batch | HubLabels, threads: int, share_count: int, report: Callable[[int], object]
) -> list[Path | None]:
    count = batch.searches
    size = max(-(-count // share_count), 1)
    waiting = list(reversed(range(0, count, size)))
    shares: dict[int, list[Path | None]] = {}
    failures: list[BaseException] = []  # only the main thread gets Ctrl-C; the others read this
    lock = threading.Lock()

    def stop_after_failure() -> None:
        if failures:
            raise InterruptedError

    def take_share() -> int | None:
        with lock:
            return waiting.pop() if waiting and not failures else None

    def work() -> None:
        try:
            for first in iter(take_share, None):
                end = min(first + size, count)
                shares[first] = batch.run(first, end, stop_after_failure)
                with lock:
                    report(end - first)
        except BaseException as error:
            failures.append(error)

    # Plain threads, since a pool refuses work once the main thread has ended. If some cannot be
    # started, the others do their work.
    others = [threading.Thread(target=work, name="fastmaze") for _ in range(threads - 1)]
    try:
        _start(others)
        work()
        _join(others)
    except BaseException as error:
        failures.append(error)
        _join(others)
    try:
        if failures:
            raise failures[0]
    finally:
        # A traceback keeps this frame alive. The garbage collector would free the threads later,
        # in a callback that discards any Ctrl-C that arrives at that moment.
        others.clear()
        failures.clear()
    return [path for first in sorted(shares) for path in shares[first]]


def _start(threads: list[threading.Thread]) -> None:
    with contextlib.suppress(RuntimeError):
        for thread in threads:
            thread.start()


def _join(threads: list[threading.Thread]) -> None:
    for thread in threads:
        if thread.is_alive():
            thread.join()
