"""`Maze.indexed`: its limits, its pickles, and its use from threads."""

import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from fastmaze import Maze, MazeError, generate
from tests.support.kernels import traced

GRID = generate(41, 41, seed=0, loops=0.3)
CELLS = np.argwhere(GRID == 0)[::23]


def size_of(maze):
    return int(re.search(r"index of ([\d,]+) bytes", repr(maze))[1].replace(",", ""))


def test_the_original_has_no_index_and_may_be_dropped():
    plain = Maze(GRID, move_cost=[1, 2, 3, 4], links=[((1, 1), (39, 39))])
    maze, expected = plain.indexed(), plain.distance_matrix(CELLS)
    assert "index" not in repr(plain) and size_of(maze.indexed()) == size_of(maze) > 0
    del plain
    assert np.array_equal(maze.distance_matrix(CELLS), expected)
    assert maze.explore((1, 1)).distance[39, 39] == 1


@pytest.mark.parametrize("max_bytes", [0, 10**6, 2 * 10**7])
def test_too_little_memory_is_an_error_that_leaves_the_maze_usable(max_bytes):
    plain = Maze(np.zeros((200, 200)))
    with pytest.raises(MemoryError, match=f"max_bytes={max_bytes:,}"):
        plain.indexed(max_bytes=max_bytes)
    assert plain.distance((0, 0), (199, 199)) == 398


def test_an_index_that_exists_must_fit_too():
    maze = Maze(GRID).indexed()
    assert size_of(maze.indexed(max_bytes=size_of(maze))) == size_of(maze)
    with pytest.raises(MemoryError, match="max_bytes"):
        maze.indexed(max_bytes=size_of(maze) - 1)


def test_bad_arguments():
    with pytest.raises(MazeError, match="max_bytes=-1"):
        Maze(GRID).indexed(max_bytes=-1)
    with pytest.raises(TypeError, match="max_bytes must be a number"):
        Maze(GRID).indexed(max_bytes="1GB")
    with pytest.raises(TypeError, match="progress must be True or False"):
        Maze(GRID).indexed(progress="yes")


def test_a_map_without_floor_and_empty_batches():
    maze = Maze([[1, 1]]).indexed(max_bytes=float("inf"))
    assert maze.distance((0, 0), (0, 1), open_ends=True) == 1
    assert Maze(GRID).indexed().distance_many([], []).shape == (0,)
    assert Maze(GRID).indexed().distance_matrix((1, 1), []).shape == (1, 0)


def test_progress_shows_a_bar(capsys):
    pytest.importorskip("tqdm")
    maze = Maze(GRID).indexed(progress=True)
    assert "100%" in capsys.readouterr().err
    assert np.array_equal(maze.distance_matrix(CELLS), Maze(GRID).distance_matrix(CELLS))


def test_threads_share_it():
    maze, plain = Maze(GRID).indexed(), Maze(GRID)
    with ThreadPoolExecutor(4) as pool:
        paths = list(pool.map(lambda start: maze.solve_many(start, CELLS), CELLS))
    assert paths == [plain.solve_many(start, CELLS) for start in CELLS]
    assert np.array_equal(
        maze.distance_many(CELLS, CELLS[::-1], workers=3), plain.distance_many(CELLS, CELLS[::-1])
    )


def test_a_pickle_holds_the_index():
    maze = Maze(GRID).indexed()
    copy = pickle.loads(pickle.dumps(maze))
    assert size_of(copy) == size_of(maze)
    assert traced(copy.distance, (1, 1), (39, 39)) == (
        maze.distance((1, 1), (39, 39)),
        {"hub_labels"},
    )


@pytest.mark.parametrize(
    "rules", [{}, {"moves": 8, "cost": np.arange(41 * 41).reshape(41, 41) + 1}]
)
@pytest.mark.parametrize("name", ["index_cells", "index_pieces", "index_labels"])
def test_a_damaged_index_is_refused_or_survived(name, rules):
    rng, state = np.random.default_rng(0), Maze(GRID, **rules).indexed().__getstate__()
    dtype, shape, data = state[name]
    for attempt in range(40):
        array = np.frombuffer(data, dtype).copy()
        chosen = rng.choice(len(array), 1 + attempt % 4 * len(array) // 20, replace=False)
        noise = np.frombuffer(rng.bytes(array[chosen].nbytes), dtype)
        array[chosen] = noise if attempt % 3 == 0 else array[np.roll(chosen, 1)]
        maze = Maze.__new__(Maze)
        try:
            maze.__setstate__(state | {name: (dtype, shape, array.tobytes())})
        except MazeError as error:
            assert "damaged" in str(error)
            continue
        assert maze.distance_matrix(CELLS).shape == (len(CELLS), len(CELLS))
        for path, goal in zip(maze.solve_many(CELLS[0], CELLS), CELLS.tolist(), strict=True):
            assert path is None or list(path[-1]) == goal
