import numpy as np
import pytest

from fastmaze import CellError, smooth, solve
from tests import grids
from tests.cases import KNIGHT


def touches(a, b, wall):
    """Whether the segment meets the closed square of `wall`: no axis separates them."""
    if not all(min(a[i], b[i]) <= wall[i] <= max(a[i], b[i]) for i in (0, 1)):
        return False
    rows, cols = b[0] - a[0], b[1] - a[1]
    return 2 * abs(rows * (wall[1] - a[1]) - cols * (wall[0] - a[0])) <= abs(rows) + abs(cols)


def reference_smooth(grid, path):
    walls, kept, place = np.argwhere(grid).tolist(), [path[0]], 0
    while place < len(path) - 1:
        place += 1
        while path[place + 1 :] and not any(touches(kept[-1], path[place + 1], w) for w in walls):
            place += 1
        kept.append(path[place])
    return kept


@pytest.mark.parametrize("rules", [{}, {"moves": 8, "corners": "ignore"}, {"moves": KNIGHT}])
def test_agrees_with_the_reference(rules):
    rng = np.random.default_rng(0)
    for _ in range(150):
        grid = grids.random_grid(20, 24, rng.choice([0.03, 0.1, 0.25]), rng)
        path = solve(grid, *grids.open_cells(grid * 0, 2, rng), open_ends=True, **rules)
        assert smooth(grid, path) == (path and reference_smooth(grid, path))


def test_a_corner_blocks_the_view():
    path = [(0, 0), (1, 0), (1, 1)]
    assert smooth([[0, 1], [0, 0]], path) == path
    assert smooth([[0, 0], [0, 0]], path) == [(0, 0), (1, 1)]


def test_short_and_bad_paths():
    assert [smooth([[0]], path) for path in (None, [], [(0, 0)])] == [None, [], [(0, 0)]]
    with pytest.raises(CellError, match=r"path\[1\]"):
        smooth([[0]], [(0, 0), (0, 1)])
