"""`pytest bench`: `solve` beside the same search in pure Python. A round answers every query."""

from functools import partial
from itertools import islice, permutations

import pytest

import fastmaze
from bench import cases
from bench.settings import Settings
from tests.support import grids
from tests.support.textbook import textbook_bfs

SETTINGS = Settings()
SOLVERS = {
    "python": lambda grid: partial(textbook_bfs, grid.tolist()),
    "fastmaze": lambda grid: partial(fastmaze.solve, grid),
    "on lists": lambda grid: partial(fastmaze.solve, grid.tolist()),
    "method=bfs": lambda grid: partial(fastmaze.solve, grid, method="bfs"),
}
SMALL = {
    "maze-15x27": lambda: fastmaze.generate(15, 27, seed=0),
    "random-32": lambda: grids.random_grid(32, 32),
}
LARGE = {
    "maze-101": lambda: fastmaze.generate(101, 101, seed=0),
    "maze-301": lambda: fastmaze.generate(301, 301, seed=0),
    "random-128": lambda: grids.random_grid(128, 128),
    "random-300": lambda: grids.random_grid(300, 300),
    "open-300": lambda: grids.open_grid(300, 300),
}
USUAL = cases.family(SMALL, 500, SETTINGS) | cases.family(LARGE, 30, SETTINGS)
ALL = USUAL | cases.maps(SETTINGS, 30) | cases.mazes(SETTINGS)


def pytest_generate_tests(metafunc):
    names = ALL if metafunc.config.getoption("all_maps") else USUAL
    metafunc.parametrize("name", names, scope="module")


@pytest.fixture(scope="module")
def case(name):
    return ALL[name]()


@pytest.fixture(scope="module")
def textbook_paths(case):
    rows = case.grid.tolist()
    return [textbook_bfs(rows, *query) for query in case.queries]


@pytest.mark.parametrize("solver", SOLVERS)
def test_solve(benchmark, record_property, name, solver, case, textbook_paths):
    solve = SOLVERS[solver](case.grid)

    def answer_all():
        for start, goal in case.queries:
            solve(start, goal)

    def answer_others():
        """Between rounds, or the processor would learn the short searches by heart."""
        for (start, _), (_, goal) in islice(permutations(case.queries, 2), 300):
            solve(start, goal)

    benchmark.group = name
    if solver == "python":
        benchmark.pedantic(answer_all, rounds=2)
    else:
        benchmark.pedantic(answer_all, setup=answer_others, rounds=5)
        assert [solve(*query) for query in case.queries] == textbook_paths
    if benchmark.enabled:
        record_property("grid", name)
        record_property("solver", solver)
        record_property("seconds", benchmark.stats["min"] / len(case.queries))
