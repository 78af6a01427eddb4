"""What any release stored still loads."""

import pickle

import pytest

import fastmaze
from fastmaze import _storage
from tests.support.kernels import running
from tests.support.stored import FOLDER, indexes_of_changed_rules, make_objects


def stored_since(first):
    """Runs a test on each stored format from `first` on, and on what this build writes."""
    return pytest.mark.parametrize(
        "old", [*range(first, _storage.FORMAT + 1), "now"], indirect=True
    )


@pytest.fixture
def old(request):
    if request.param == "now":
        return pickle.loads(pickle.dumps(make_objects()))
    return pickle.loads((FOLDER / f"format-{request.param}.pickle").read_bytes())


@stored_since(1)
def test_stored_pickles_load_whole(old):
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


def test_an_index_of_a_rule_that_has_changed_is_built_again():
    old = pickle.loads((FOLDER / "format-3-indexes.pickle").read_bytes())
    for mazes in old, indexes_of_changed_rules():
        with running("hub_labels"):
            assert mazes["river"].distance((0, 0), (1, 2)) == pytest.approx(100 + 2**0.5)
        with running("hub_labels"):
            assert mazes["thin wall"].distance((0, 0), (1, 1)) is None


@stored_since(1)
def test_every_field_knows_where_its_paths_end(old):
    assert old["exploration"].source.tolist() == [[0, 0, -1, 0], [0, -1, -1, 0], [0, 0, 0, 0]]
    assert old["bounded exploration"].source[1:].tolist() == [[-1, -1, -1, 11], [-1, -1, 11, 11]]
    for name in "flow", "weighted flow":
        assert old[name].goal.tolist() == [[3, 3, -1, 3], [3, -1, -1, 3], [3, 3, 3, 3]]


@stored_since(1)
def test_a_loaded_object_can_be_stored_again(old):
    again = pickle.loads(pickle.dumps(old))
    assert again["flow"].path_from((1, 2)) == [(1, 2), (1, 3), (0, 3)]
    assert again["weighted flow"].next_step((0, 0)) == (1, 0)
    assert again["bounded exploration"].order.tolist() == [[2, 3], [2, 2], [1, 3]]


@stored_since(2)
def test_rasters_exits_and_initial_distances(old):
    assert old["raster maze"].distance((0, 0), (2, 1)) == 3 * 0.75 + 3 * 0.75 + 4 * 1
    assert old["maze with exits"].distance((0, 0), (0, 3)) == 7
    assert old["maze with exits"].distance((0, 3), (0, 0)) is None
    assert old["flow with exits"].next_step((0, 1)) is None
    assert old["flow with exits"].path_from((1, 2)) == [(1, 2), (1, 3), (0, 3)]
    tree, field = old["exploration with initial"], old["flow with initial"]
    assert tree.distance[2].tolist() == field.distance[2].tolist() == [4.5, 4, 3, 2]
    assert tree.source[2].tolist() == field.goal[2].tolist() == [0, 3, 3, 3]


@stored_since(2)
def test_three_dimensions(old):
    assert old["3-D maze"].distance((0, 0, 0), (1, 0, 1)) == pytest.approx(2**0.5)
    assert old["3-D maze"].solve((1, 0, 3), (1, 2, 3)) == [(1, 0, 3), (1, 2, 3)]
    assert old["3-D exploration"].path_to((0, 1, 0)) == [(1, 0, 0), (0, 0, 0), (0, 1, 0)]
    assert old["3-D exploration"].source[1, 0].tolist() == [12, 12, 12, -1]
    assert old["3-D flow"].path_from((1, 1, 3)) == [(1, 1, 3), (1, 0, 3), (0, 0, 3)]
    assert old["3-D flow"].distance[0, 0].tolist() == [5, 4, -1, 0]
    assert old["3-D components"].sizes.tolist() == [10, 9, 4, 1]


@stored_since(2)
def test_crowds(old):
    crowd, one_way = old["crowd"], old["crowd with exits"]
    assert crowd.positions.tolist() == [[1, 0], [0, 0]]
    assert crowd.goals.tolist() == [[0, 3], [2, 1]]
    with pytest.raises(fastmaze.CellError, match="closed"):
        crowd.add((1, 3), (0, 0))
    assert any(crowd.step()[0].tolist() == [0, 3] for _ in range(4))  # over the wrapped edge
    assert [one_way.step() for _ in range(6)][-1].tolist() == [[0, 1], [0, 3]]


@stored_since(3)
def test_move_costs_links_and_negative_distances(old):
    assert old["maze with move costs"].distance((0, 0), (0, 3)) == 2 * 2 + 3 * 1 + 2 * 0.5
    assert old["maze with move costs"].distance((0, 3), (0, 0)) is None
    assert old["maze with links"].solve((0, 0), (1, 3)) == [(0, 0), (0, 1), (0, 3), (1, 3)]
    assert old["maze with move costs and links"].distance((0, 3), (0, 0)) == 2 * 2 + 0.5
    assert old["flee map"].distance[2].tolist() == [-0.5, 0.5, 1.5, 2]


@stored_since(3)
@pytest.mark.parametrize(
    ("name", "ends", "expected"),
    [
        ("indexed maze", [(0, 0), (0, 3)], [[0, 7], [7, 0]]),
        ("indexed one-way maze", [(0, 0), (0, 3)], [[0, 2], [4.5, 0]]),
        ("3-D indexed maze", [(1, 0, 0), (1, 2, 3)], [[0, 1], [7, 0]]),
    ],
)
def test_an_index_still_answers(old, name, ends, expected):
    with running("hub_labels"):
        assert old[name].distance_matrix(ends).tolist() == expected


@stored_since(3)
def test_geodesics(old):
    plane, volume = old["geodesic"], old["3-D geodesic"]
    assert plane.distance[:, [0, 3]].tolist() == [[-1, 10], [1, 8], [3, 6]]
    assert plane.directions([(0, 3), (2, 2)]).tolist() == [[1, 0], [0, -1]]
    assert plane.path_from((0, 3))[[0, -1]].tolist() == [[0, 3], [0, 0]]
    assert volume.distance[1, 0].tolist() == [0, 1, 2, float("inf")]
    assert volume.path_from((0, 0, 1))[-1].tolist() == [1, 0, 0]


@stored_since(3)
def test_a_crowd_goes_on_down_its_flow_by_eight_moves(old):
    crowd = old["crowd that follows"]
    assert crowd.positions.tolist() == [[1, 0], [2, 3]]
    assert crowd.goals.tolist() == [[2, 2], [1, 3]]
    assert [crowd.step().tolist() for _ in range(2)] == [[[2, 1], [1, 3]], [[2, 2], [1, 3]]]
    assert crowd.arrived.all()


@stored_since(4)
def test_a_crowd_and_a_live_flow_go_on_following_their_maze(old):
    maze, live, crowd = old["mutable maze"], old["live flow"], old["crowd on a maze"]
    assert live.distance[0].tolist() == [-1, 2, 1, 0]
    assert crowd.step().tolist() == [[0, 1], [2, 2]]
    maze.set([(0, 1), (2, 2)], exits=False)
    assert live.next_step((0, 1)) is None
    assert crowd.step().tolist() == [[0, 1], [2, 2]]


@stored_since(4)
def test_a_live_flow_keeps_its_limit_and_a_goal_that_is_closed(old):
    maze, live = old["weighted mutable maze"], old["weighted live flow"]
    assert live.distance[:, 0].tolist() == [float("inf"), 5, 4]
    assert not live.reached[0, 1]
    maze.set((0, 0), cost=1)
    assert live.distance[:, 0].tolist() == [1, 2, 2.5]
    assert not live.reached[0, 3]


@pytest.mark.parametrize("name", sorted(make_objects().keys() - {"scenarios"}))
def test_a_newer_format_asks_for_an_upgrade(name, monkeypatch):
    with monkeypatch.context() as future:
        future.setattr(_storage, "FORMAT", 99)
        data = pickle.dumps(make_objects()[name])
    with pytest.raises(fastmaze.MazeError, match=r"format 99.*upgrade fastmaze"):
        pickle.loads(data)
