"""Dead-end filling must leave every shortest path, and so the path of BFS."""

import numpy as np
import pytest

from fastmaze import distance, explore, generate, solve
from tests.support import grids
from tests.support.kernels import running, traced
from tests.support.landscapes import by_name, seeded
from tests.support.textbook import textbook_bfs

MAZES = {
    "kruskal": lambda rows, cols: grids.kruskal_maze(rows, cols),
    "backtracker": lambda rows, cols: generate(rows, cols, seed=0),
    "loops": lambda rows, cols: generate(rows, cols, seed=0, loops=0.3),
    "no border": lambda rows, cols: grids.kruskal_maze(rows + 2, cols + 2)[1:-1, 1:-1],
}


@pytest.mark.usefixtures("processor")
@by_name("make", MAZES)
@pytest.mark.parametrize("shape", [(97, 99), (49, 301), (303, 49), (121, 127)], ids=str)
def test_the_path_is_that_of_bfs(make, shape):
    rng, grid, ran = seeded(), make(*shape), set()
    floor = [tuple(cell) for cell in np.argwhere(grid == 0).tolist()]
    for start in floor[0], floor[-1], floor[len(floor) // 2]:
        goals = [floor[index] for index in rng.integers(len(floor), size=12)]
        blocked = {floor[index] for index in rng.integers(len(floor), size=2)} - {start, *goals}
        tree = explore(grid, start, blocked=blocked)
        for goal in goals:
            path, kernels = traced(solve, grid, start, goal, blocked=blocked)
            assert path == tree.path_to(goal)
            assert distance(grid, goal, start, blocked=blocked) == (path and len(path) - 1)
            ran |= kernels
    assert "dead_end_filling" in ran


def test_ends_on_walls_are_not_filled():
    grid, start, goal = grids.kruskal_maze(151, 151), (0, 1), (150, 149)
    with running("dead_end_filling"):
        path = solve(grid, start, goal, open_ends=True)
    grid[start] = grid[goal] = 0
    assert path and path == textbook_bfs(grid.tolist(), start, goal)
