"""A batch gives the same answers however it is shared out among threads."""

import numpy as np
import pytest

import fastmaze


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("open_ends", [False, True])
@pytest.mark.parametrize("rules", [{}, {"moves": 8}, {"moves": 8, "diagonal_cost": 1}], ids=str)
def test_an_index_answers_a_share_of_one_pair(rules, open_ends, workers):
    maze = fastmaze.Maze(np.zeros((3, 40)), **rules).indexed()
    # The distances differ between cases, so that memory left by one cannot pass for an answer.
    lengths = [length + workers + 2 * open_ends + 4 * len(rules) for length in (3, 11, 20)]
    goals = [(1, length) for length in lengths]
    found = maze.distance_many([(1, 0)] * 3, goals, open_ends=open_ends, workers=workers)
    assert found.tolist() == lengths
