"""What a user's type checker makes of the public names."""

import os
import re
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

PROGRAM = """\
from typing_extensions import assert_type

import fastmaze
from fastmaze import Cell, Path

grid = [[0, 0], [0, 0]]
start: Cell = (0, 0)
path = fastmaze.solve(grid, start, (1, 1), moves=8, corners="cut")
assert_type(path, Path | None)
assert_type(fastmaze.flow(grid, start).next_step((1, 1)), Cell | None)
assert_type(fastmaze.distance(grid, start, (1, 1)), int | None)
assert_type(fastmaze.distance(grid, start, (1, 1), blocked=[(0, 1)], wrap=True), int | None)
assert_type(fastmaze.distance(grid, start, (1, 1), cost=grid), float | None)
assert_type(fastmaze.distance(grid, start, (1, 1), turn_cost=1), float | None)

fastmaze.solve(grid, start, (1, 1), moves=8, corners="never")  # flagged
fastmaze.Maze(grid, moves=8, corners="never")  # flagged
fastmaze.solve(grid, start, (1, 1), method="fastest")  # flagged
fastmaze.flow(grid, start, turn_cost=1)  # flagged
fastmaze.Maze(grid).solve(start, (1, 1), moves=8)  # flagged
len(path)  # flagged
"""


def test_mypy_flags_the_mistakes_and_nothing_else(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", f"--cache-dir={os.devnull}", "program.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    flagged = set(map(int, re.findall(r"^program\.py:(\d+): error", done.stdout, re.MULTILINE)))
    marked = {number for number, line in enumerate(PROGRAM.splitlines(), 1) if "# flagged" in line}
    assert flagged == marked, done.stdout + done.stderr
