"""What any release stored still loads."""

import pickle

import pytest

import fastmaze
from fastmaze import _storage
from tests.stored import FOLDER, make_objects


@pytest.mark.parametrize("number", range(1, _storage.FORMAT + 1))
def test_stored_pickles_load_whole(number):
    old = pickle.loads((FOLDER / f"format-{number}.pickle").read_bytes())
    assert old["maze"].distance((0, 0), (0, 3)) == 7
    assert old["maze with rules"].distance((0, 0), (0, 3)) == 18
    assert old["maze with moves"].solve((0, 0), (0, 3)) == [(0, 0), (0, 3)]
    assert old["exploration"].distance.tolist() == [[0, 1, -1, 7], [1, -1, -1, 6], [2, 3, 4, 5]]
    assert old["exploration"].path_to((2, 1)) == [(0, 0), (1, 0), (2, 0), (2, 1)]
    assert old["bounded exploration"].order.tolist() == [[2, 3], [2, 2], [1, 3]]
    assert old["bounded exploration"].parent[1].tolist() == [-1, -1, -1, 11]
    assert old["flow"].path_from((1, 2)) == [(1, 2), (1, 3), (0, 3)]
    assert old["weighted flow"].distance[2].tolist() == [17, 16, 14, 13]
    assert old["weighted flow"].next_step((0, 0)) == (1, 0)
    assert old["components"].labels.tolist() == [[1, 1, 0, 2], [1, 0, 0, 2], [1, 0, 2, 2]]
    assert old["components"].sizes.tolist() == [4, 4, 4]
    assert old["traversal"].path_to(2) == [0, 1, 2]
    assert old["puzzle"].grid.tolist() == [[0, 1, 0], [0, 0, 0]]
    assert old["puzzle"][1:] == ((0, 0), [(0, 2), (1, 2)])
    assert old["scenarios"][0].distance == 7.25


@pytest.mark.parametrize("name", sorted(make_objects().keys() - {"scenarios"}))
def test_a_newer_format_asks_for_an_upgrade(name, monkeypatch):
    with monkeypatch.context() as future:
        future.setattr(_storage, "FORMAT", 99)
        data = pickle.dumps(make_objects()[name])
    with pytest.raises(fastmaze.MazeError, match=r"format 99.*upgrade fastmaze"):
        pickle.loads(data)
