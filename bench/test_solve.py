"""`pytest bench`: one pytest-benchmark table for each grid; a round answers all its queries."""

from functools import lru_cache

import pytest

from bench import contenders
from bench.cases import CLASSIC, GENERATED, MAPS, load_case

NAMES = list(contenders.four_moves(load_case(GENERATED[0])[0]))


@lru_cache(maxsize=1)
def set_up(case):
    grid, queries = load_case(case)
    return contenders.four_moves(grid), queries


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("case", GENERATED + CLASSIC + MAPS)
@pytest.mark.benchmark(min_rounds=1, max_time=0.2)
def test_solve(benchmark, case, name):
    entries, queries = set_up(case)
    entry, ours = entries[name], entries["fastmaze"]
    benchmark.group = case
    results = benchmark(lambda: [entry.call(*query) for query in queries])
    for result, query in zip(results, queries, strict=True):
        assert entry.answer(result, *query) == ours.answer(ours.call(*query))
