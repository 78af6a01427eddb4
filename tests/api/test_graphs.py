import pickle

import numpy as np
import pytest

from fastmaze import MazeError, explore_graph

EXAMPLE = [[1, 3], [0, 2, 3], [], [4], [], [4]]


def test_a_directed_graph():
    tree = pickle.loads(pickle.dumps(explore_graph(EXAMPLE, 0)))
    assert tree.order.tolist() == [0, 1, 3, 2, 4]
    assert tree.parent.tolist() == [0, 0, 1, 0, 3, -1]
    assert tree.distance.tolist() == [0, 1, 2, 1, 2, -1]
    assert [tree.path_to(vertex) for vertex in (0, 4, 5)] == [[0], [0, 3, 4], None]
    assert repr(tree) == "<Traversal of 6 vertices: 5 reached>"


@pytest.mark.parametrize("seed", range(20))
def test_random_graphs(seed):
    rng = np.random.default_rng(seed)
    lists = [rng.integers(50, size=rng.integers(5)).tolist() for _ in range(50)]
    order, parent, distance = [7], {7: 7}, {7: 0}
    for vertex in order:
        for neighbour in lists[vertex]:
            if neighbour not in parent:
                parent[neighbour], distance[neighbour] = vertex, distance[vertex] + 1
                order.append(neighbour)
    tree = explore_graph(lists, 7)
    assert tree.order.tolist() == order
    assert tree.parent.tolist() == [parent.get(vertex, -1) for vertex in range(50)]
    assert tree.distance.tolist() == [distance.get(vertex, -1) for vertex in range(50)]


@pytest.mark.parametrize(
    "form", ["csr_array", "csc_matrix", "coo_array", "lil_matrix", "dok_array"]
)
def test_sparse_matrices(form):
    sparse = pytest.importorskip("scipy.sparse")
    matrix = getattr(sparse, form)(np.array([[v in row for v in range(6)] for row in EXAMPLE]))
    assert explore_graph(matrix, 0).parent.tolist() == [0, 0, 1, 0, 3, -1]
    with pytest.raises(MazeError, match="square"):
        explore_graph(matrix.tocsr()[:2], 0)


def stored(weights):
    """The edges 0 to 1, 0 to 2 and 1 to 2."""
    return pytest.importorskip("scipy.sparse").csr_array((weights, [1, 2, 2], [0, 2, 3, 3]), (3, 3))


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil", "dok", "bsr", "dia"])
def test_only_equal_weights_are_accepted_and_inf_is_no_edge(form):
    def path(*weights):
        return explore_graph(stored(weights).asformat(form), 0).path_to(2)

    assert path(2.5, 2.5, 2.5) == [0, 2]
    assert path(1, np.inf, 1) == [0, 1, 2]
    assert path(np.inf, np.inf, 1) is path(np.inf, np.inf, np.inf) is None
    for weights, message in [
        ((1, 9, 1), "weights from 1 to 9.*weight 1"),
        ((1, np.nan, 1), "weight of nan"),
        ((-1, -1, -1), "weight of -1"),
    ]:
        with pytest.raises(MazeError, match=message):
            path(*weights)


def test_a_stored_zero_is_an_edge_unless_it_is_padding():
    assert explore_graph(stored([0, 0, 0]), 0).path_to(2) == [0, 2]
    with pytest.raises(MazeError, match="eliminate_zeros"):
        explore_graph(stored([1, 0, 1]), 0)
    chain = pytest.importorskip("scipy.sparse").bsr_array(np.eye(4, k=1), blocksize=(2, 2))
    assert explore_graph(chain, 1).distance.tolist() == [-1, 0, 1, 2]
    assert chain.nnz == 12  # it is not modified


@pytest.mark.parametrize(
    "lists", [[[0, 1], [1, 0]], [[0, 1, 2]] * 3, [[1], [0], [0]], [[1] * 4, [0] * 2, [0] * 3]]
)
def test_lists_that_only_resemble_a_matrix(lists):
    assert explore_graph(lists, 0).path_to(1) == [0, 1]


@pytest.mark.parametrize(
    ("adjacency", "source", "error", "message"),
    [
        ([[], [], [0, 3]], 0, MazeError, "vertex 2 lists neighbour 3"),
        ([[0], [-1]], 0, MazeError, "vertex 1 lists neighbour -1"),
        ([[2**70]], 0, MazeError, "vertex 0"),
        ([[], [0.5]], 0, TypeError, "vertex 1"),
        ([0], 0, TypeError, "vertex 0"),
        (np.eye(2, dtype=int), 0, TypeError, "dense array"),
        ({0: []}, 0, TypeError, "got dict"),
        ({(1,), (0,)}, 0, TypeError, "got set"),
        ([[0, 0, 1], [0, 0, 0], [0, 0, 0]], 0, MazeError, r"a matrix.*np\.flatnonzero\(row\)"),
        ([[False] * 4] * 4, 0, MazeError, "4x4"),
        ([[]], 1, MazeError, "source=1"),
        ([], 0, MazeError, "source=0"),
    ],
)
def test_bad_graphs(adjacency, source, error, message):
    with pytest.raises(error, match=message):
        explore_graph(adjacency, source)
