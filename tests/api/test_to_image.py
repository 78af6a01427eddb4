"""Drawing pictures."""

import numpy as np
import pytest

from fastmaze import MazeError, explore, generate, smooth, solve, to_image
from fastmaze._showing.colours import GOAL, ROUTE, START

pytest.importorskip("PIL.Image")

MAZE = generate(11, 15, seed=1)


@pytest.mark.parametrize("scale", [1, 2, 3, 8])
def test_to_image_colours_the_path_and_no_wall(scale):
    path = solve(MAZE, (1, 1), (9, 13))
    pixels = np.asarray(to_image(MAZE, path, scale=scale))
    assert np.array_equal(pixels.max(axis=2) < 60, MAZE.repeat(scale, 0).repeat(scale, 1))
    is_coloured = np.ptp(pixels[scale // 2 :: scale, scale // 2 :: scale], axis=2) > 100
    assert sorted(map(tuple, np.argwhere(is_coloured).tolist())) == sorted(path)


def test_to_image_joins_waypoints_but_not_over_walls_or_round_edges():
    def coloured(grid, path):
        return np.ptp(np.asarray(to_image(grid, path, scale=1)), axis=2) > 100

    field = np.zeros((5, 5))
    assert np.array_equal(coloured(field, smooth(field, solve(field, (0, 0), (4, 4)))), np.eye(5))
    assert coloured(field, [(2, 0), (2, 4)]).sum() == 5
    assert coloured(field, solve(field, (2, 1), (2, 4), wrap=True)).sum() == 3
    assert coloured(field, np.diag([True, False, False, True, False])).sum() == 2
    assert coloured([[0, 0, 1, 0, 0]], [(0, 0), (0, 4)]).sum() == 2


def test_the_path_and_its_ends_show_on_a_large_map_unless_scale_is_given():
    grid = np.zeros((300, 2000), np.uint8)
    grid[152] = 1
    for scale, width, end in (None, 12, 1000), (1, 1, 1):
        pixels = np.asarray(to_image(grid, [(150, 100), (150, 1900)], scale=scale))
        assert (pixels[:, 1000] == ROUTE).all(axis=1).sum() == width
        assert all(
            end <= (pixels == colour).all(axis=2).sum() < 2 * end for colour in (START, GOAL)
        )
        assert np.ptp(pixels[152:], axis=2).max() < 20  # no colour on the wall, or beyond it


def test_heat_runs_from_near_to_far_and_skips_the_unreached():
    grid = [[0, 0, 0, 1, 0]]
    picture = to_image(grid, heat=explore(grid, (0, 0)).distance, scale=1)
    near, between, far, _, unreached = np.asarray(picture)[0].tolist()
    assert near[1] > between[1] > far[1] and unreached == [255, 255, 255]
    with pytest.raises(MazeError, match="heat has shape"):
        to_image(grid, heat=[[0]])
    with pytest.raises(MazeError, match="scale=0"):
        to_image(grid, scale=0)


def heat_colours(heat):
    return np.asarray(to_image(np.zeros(np.shape(heat)), heat=heat, scale=1))[0].tolist()


def test_negative_distances_are_drawn_like_any_others():
    flee_map = explore([[0, 0, 0, 0, 1, 0]], (0, 0), initial=[-3]).distance
    assert heat_colours(flee_map) == heat_colours(flee_map + 3)
    assert heat_colours([[-1e308, 0, 1e308]]) == heat_colours([[0, 1, 2]])
    assert heat_colours([[-9.0, -8, -7]]) == heat_colours([[0, 1, 2]])


def test_every_mark_for_unreached_stays_white():
    for far in -1, -9999, -1.0, np.inf, -np.inf, np.nan:
        assert heat_colours([[0, 5, far]]) == [*heat_colours([[0, 5]]), [255, 255, 255]]
    assert heat_colours(np.ma.masked_less([[0, 5, -9.5]], 0)) == heat_colours([[0, 5, -1]])
    with pytest.raises(TypeError, match="heat must hold real numbers"):
        heat_colours([[1j]])
