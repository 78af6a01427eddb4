"""Times several ways to answer the same queries, and checks that their answers agree."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

SECONDS_EACH = 0.1
ROUNDS = 7
OURS = {"fastmaze", "bfs", "floor", "portable", "int64", "lists"}


@dataclass
class Entry:
    """One contender, set up for one map."""

    call: Callable  # timed, on each query in turn
    answer: Callable = lambda result, *query: result  # untimed: the result in a comparable form
    tolerance: float = 1e-9


def steps(path, *query):
    return -1 if path is None else len(path) - 1


def fingerprint(array, *query):
    """A sum that depends on every value and its place."""
    return float(array.ravel() @ np.random.default_rng(0).random(array.size))


def seconds_for_all(call, queries):
    """One pass. Each result is dropped inside the timing, so freeing it counts too."""
    began = time.perf_counter()
    for query in queries:
        call(*query)
    return time.perf_counter() - began


def race(entries, queries, rounds=ROUNDS):
    """Mean seconds a query for each entry, from its fastest pass. Entries take turns."""
    expected = None
    best = {}
    for name, entry in entries.items():
        began = time.perf_counter()
        results = [entry.call(*query) for query in queries]
        best[name] = time.perf_counter() - began
        answers = [entry.answer(r, *query) for r, query in zip(results, queries, strict=True)]
        expected = answers if expected is None else expected
        np.testing.assert_allclose(answers, expected, rtol=entry.tolerance, err_msg=name)
        del results
    fastest_rival = min(seconds for name, seconds in best.items() if name not in OURS)
    for _ in range(rounds):
        for name, entry in entries.items():
            # A pass this long has averaged out the noise, and cannot turn out to be the fastest.
            if best[name] > max(SECONDS_EACH, 2.5 * fastest_rival):
                continue
            for _ in range(max(1, int(SECONDS_EACH / ROUNDS / best[name]))):
                best[name] = min(best[name], seconds_for_all(entry.call, queries))
    return {name: seconds / len(queries) for name, seconds in best.items()}
