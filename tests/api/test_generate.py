import hashlib

import numpy as np
import pytest

from fastmaze import MazeError, components, generate


def dead_ends(grid):
    walls = grid[:-2, 1:-1] + grid[2:, 1:-1] + grid[1:-1, :-2] + grid[1:-1, 2:]
    return np.count_nonzero((walls == 3) & (grid[1:-1, 1:-1] == 0))


@pytest.mark.parametrize("loops", [0, 0.5, 1])
@pytest.mark.parametrize("shape", [(3, 3), (3, 8), (4, 4), (9, 3), (15, 27), (20, 31), (64, 64)])
def test_connected_with_a_border_and_every_room_open(shape, loops):
    grid = generate(*shape, loops=loops, seed=sum(shape))
    assert (grid.shape, grid.dtype, grid.max()) == (shape, np.uint8, 1)
    assert len(components(grid).sizes) == 2
    assert not grid[1:-1:2, 1:-1:2].any()
    assert grid[[0, -1, shape[0] - 1 & ~1]].all() and grid[:, [0, -1, shape[1] - 1 & ~1]].all()


def test_without_loops_it_is_a_tree():
    assert np.count_nonzero(generate(41, 61, seed=0) == 0) == 2 * 20 * 30 - 1


@pytest.mark.parametrize("loops", [0.1, 0.5, 0.9, 1])
def test_loops_is_the_share_of_dead_ends_opened(loops):
    before, after = (dead_ends(generate(201, 201, seed=3, loops=share)) for share in (0, loops))
    assert after == pytest.approx(before * (1 - loops), abs=2)


def test_a_seed_gives_the_same_maze_in_every_release():
    digest = hashlib.sha256(generate(51, 76, seed=2026, loops=0.3).tobytes()).hexdigest()
    assert digest[:16] == "09781205dddfb75c"
    assert not np.array_equal(generate(51, 76), generate(51, 76))


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"rows": 2}, MazeError, "3 or more"),
        ({"rows": 10**9}, MazeError, "size limit"),
        ({"cols": 5.0}, TypeError, "cols"),
        ({"loops": 1.5}, MazeError, "loops=1.5"),
        ({"seed": "a"}, TypeError, "seed"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        generate(**{"rows": 5, "cols": 5} | arguments)
