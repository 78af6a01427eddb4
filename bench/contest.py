"""Times several ways to answer the same queries, and checks that their answers agree."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, zip_longest
from math import inf
from time import perf_counter

import numpy as np

# A race shorter than this is noisy, so it gets more passes; too many would teach the processor.
SHORT_RACE_SECONDS = 0.4
MOST_PASSES = 9
# How often a pass looks at the clock: more would slow the shortest calls.
LEGS = 16


@dataclass
class Entry:
    """One contender, set up for one map. Only `call` is timed."""

    call: Callable
    answer: Callable = lambda result, *query: result  # the result in a comparable form
    arguments: Callable = lambda *query: query  # the query in the form that `call` takes
    rounding: float = 1e-9  # the relative error that its arithmetic may have
    exact: bool = True  # false for a peer that now and then misses the optimum
    judge: "Entry | None" = None  # checks the answers, where no peer follows the same rules

    def answer_to(self, query):
        return self.answer(self.call(*self.arguments(*query)), *query)


def time_pass(call, legs, limit):
    """Seconds for all the queries, freeing the results included; `inf` once past `limit`."""
    began = perf_counter()
    for leg in legs:
        for arguments in leg:
            call(*arguments)
        if perf_counter() - began > limit:
            return inf
    return perf_counter() - began


def take_turns(ours, queries, passes, peers=None):
    """Seconds a query for each entry by name, from its fastest pass.

    No entry runs twice in a row, or the processor would learn its branches. A peer starts every
    pass, but leaves it once it is behind the best pass of any peer, as it can then no longer win.
    """
    peers = peers or {}
    entries = dict(filter(None, chain(*zip_longest(ours.items(), peers.items()))))
    legs = {
        name: [[entry.arguments(*query) for query in queries[i::LEGS]] for i in range(LEGS)]
        for name, entry in entries.items()
    }
    best = dict.fromkeys(entries, inf)
    done, deadline = 0, perf_counter() + SHORT_RACE_SECONDS
    while done < passes or (done < MOST_PASSES and perf_counter() < deadline):
        for name, entry in entries.items():
            limit = min(best[peer] for peer in peers) if name in peers else inf
            best[name] = min(best[name], time_pass(entry.call, filter(None, legs[name]), limit))
        done += 1
    return {name: seconds / len(queries) for name, seconds in best.items()}


def time_calls(calls, passes):
    """The seconds that each of some calls without arguments takes."""
    return list(take_turns(dict(enumerate(map(Entry, calls))), [()], passes).values())


def check(ours, peer, queries):
    """Raises unless each of ours answers as the peer does, or better than an inexact one."""
    for query in queries:
        from_peer = peer.answer_to(query)
        for name, entry in ours.items():
            found = entry.answer_to(query)
            expected = entry.judge.answer_to(query) if entry.judge else from_peer
            agree = np.allclose(found, expected, rtol=peer.rounding, atol=0)
            if not (agree or (not peer.exact and found < expected < inf)):
                raise AssertionError(f"{name} answers {query} with {found}, not {expected}")


def race(ours, peers, queries, passes):
    """Our seconds a query by name, then the fastest peer's name and its seconds."""
    seconds = take_turns(ours, queries, passes, peers)
    fastest = min(peers, key=seconds.get)
    check(ours, peers[fastest], queries)
    return {name: seconds[name] for name in ours}, fastest, seconds[fastest]
