"""Sharing between threads, and what importing costs."""

import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fastmaze
from tests.support import grids
from tests.support.kernels import running
from tests.support.landscapes import seeded
from tests.support.reference_moves import KNIGHT

SHAPE = 90, 300
MUD = seeded().integers(1, 10, SHAPE, np.uint8)


@pytest.mark.parametrize(
    ("kernel", "rules"),
    [
        ("bitboard", {}),
        ("masked_bitboard", {"wrap": True}),
        ("bidirectional_bfs", {"moves": KNIGHT}),
        ("bfs", {"moves": KNIGHT, "wrap": True}),
        ("jps", {"moves": 8}),
        ("dial", {"cost": MUD}),
        ("delta_stepping", {"cost": MUD + 0.5, "moves": 8}),
    ],
)
def test_eight_threads_get_the_serial_answers(kernel, rules):
    grid = grids.random_grid(*SHAPE)
    maze, cells = fastmaze.Maze(grid, **rules), grids.open_cells(grid, 40, np.random.default_rng(0))
    field = maze.flow(cells[0])

    def answers(_):
        with running(kernel):
            return [
                (
                    fastmaze.solve(grid, cells[0], c, **rules),
                    maze.solve(c, cells[1]),
                    field.path_from(c),
                )
                for c in cells
            ]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(answers, range(8))) == [answers(0)] * 8


def python(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True).strip()


def test_importing_loads_no_optional_dependency():
    added = python(
        "import sys, numpy; before = set(sys.modules); import fastmaze;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    outside = set(added.split()) - sys.stdlib_module_names
    assert {name for name in outside if "cython" not in name} == {"fastmaze"}


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_importing_leaves_the_gil_off():
    assert python("import sys, fastmaze.capi; print(sys._is_gil_enabled())") == "False"
