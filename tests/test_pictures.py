"""Reading and drawing pictures."""

import io

import numpy as np
import pytest

from fastmaze import FormatError, MazeError, explore, generate, load, solve, to_image

Image = pytest.importorskip("PIL.Image")
ImageDraw = pytest.importorskip("PIL.ImageDraw")

MAZE = generate(11, 15, seed=1)
MAZE[0, 1] = MAZE[-1, -2] = 0


def picture_of(grid=MAZE, scale=8, margin=0, wall=(0, 0, 0, 255), floor=(255, 255, 255, 255)):
    pixels = np.pad(grid.repeat(scale, 0).repeat(scale, 1), margin)
    return Image.fromarray(np.array([floor, wall], np.uint8)[pixels])


def saved(picture, form="PNG"):
    stream = io.BytesIO()
    picture.save(stream, form)
    stream.seek(0)
    return stream


@pytest.mark.parametrize(
    ("form", "mode"),
    [("PNG", "RGBA"), ("PNG", "1"), ("GIF", "P"), ("JPEG", "RGB"), ("BMP", "RGB"), ("PPM", "L")],
)
def test_formats(form, mode):
    grid, start, goal = load(saved(picture_of().convert(mode), form))
    assert np.array_equal(grid[4::8, 4::8], MAZE)
    assert (start, goal) == ((0, 11), (87, 107))


def test_shades():
    deep = Image.fromarray(np.where(MAZE, 3000, 60000).astype(np.uint16))
    clear = picture_of(scale=1, wall=(20, 20, 140, 255), floor=(0, 0, 0, 0))
    inverted = Image.fromarray(MAZE * 255)
    for picture, walls in (deep, None), (clear, None), (inverted, "light"):
        assert np.array_equal(load(saved(picture), walls=walls).grid, MAZE)


def test_the_route_never_goes_round_the_margin():
    picture = picture_of(margin=10)
    picture.putpixel((2, 2), (0, 0, 0, 255))  # a speck of dirt
    grid, start, goal = load(saved(picture))
    assert (start, goal) == ((10, 21), (97, 117))
    assert all(10 <= row < 98 and 10 <= col < 130 for row, col in solve(grid, start, goal))


def test_an_obstacle_is_no_outer_wall():
    obstacle = np.pad(np.ones((5, 9), np.uint8), 4)
    assert np.array_equal(load(saved(picture_of(obstacle, scale=1))).grid, obstacle)


def test_a_round_maze():
    picture = Image.new("L", (101, 101), 255)
    for begin in 10, 190:
        ImageDraw.Draw(picture).arc((10, 10, 90, 90), begin, begin + 160, 0, width=3)
    grid, start, goal = load(saved(picture))
    assert grid[0, 0] and not grid[50, 50]
    assert abs(start[1] - goal[1]) > 70 and solve(grid, start, goal)


@pytest.mark.parametrize("form", ["PNG", "JPEG"])
def test_coloured_marks(form):
    picture = picture_of(scale=16).convert("RGB")
    ImageDraw.Draw(picture).ellipse((18, 18, 30, 30), "red")
    ImageDraw.Draw(picture).ellipse((210, 146, 222, 158), "green")
    grid, start, goal = load(saved(picture, form))
    np.testing.assert_allclose([start, goal], [(152, 216), (24, 24)], atol=1)
    assert solve(grid, start, goal)


def test_marks_in_the_margin_point_at_the_gaps():
    picture = picture_of(margin=10)
    picture.putpixel((20, 3), (255, 0, 0, 255))
    picture.putpixel((117, 104), (0, 0, 255, 255))
    assert load(saved(picture))[1:] == ((10, 21), (97, 117))


def test_several_goals_or_unclear_marks():
    picture = picture_of()
    for x in 12, 28, 44:
        picture.putpixel((x, 12), (255, 0, 0, 255))
    with pytest.raises(FormatError, match=r"3 coloured marks.*--walls dark"):
        load(saved(picture))
    assert load(saved(picture), walls="dark").start == (0, 11)
    picture.putpixel((12, 28), (0, 0, 255, 255))
    assert load(saved(picture))[1:] == ((28, 12), [(12, 12), (12, 28), (12, 44)])


def test_bad_pictures():
    with pytest.raises(FormatError, match="damaged or cut off"):
        load(io.BytesIO(saved(picture_of()).read()[:100]))
    for side in 10_000, 100_000:
        with pytest.raises(FormatError, match="past the limit"):
            load(io.BytesIO(f"P5 {side} {side} 255\n".encode()))
    with pytest.raises(MazeError, match='"dark" or "light"'):
        load(saved(picture_of()), walls="#")


@pytest.mark.parametrize(
    ("name", "steps", "tolerance"),
    [
        ("mikepound_tiny.png", 15, 0),
        ("mikepound_normal.png", 308, 0),
        ("mikepound_braid200.png", 596, 0),
        ("mikepound_perfect2k.png", 24_668, 0),
        ("coloured_marks.png", 75, 0),
        ("palette_margin.gif", 4880, 20),
        ("transparent_background.png", 1890, 20),
    ],
)
def test_public_pictures(data, name, steps, tolerance):
    assert len(solve(*load(data / "images" / name))) - 1 == pytest.approx(steps, abs=tolerance)


def test_a_public_picture_with_wide_corridors(data):
    path = solve(*load(data / "images" / "orthogonal_20x20.png"))
    assert (path[0][0], path[-1][0]) == (0, 321)


@pytest.mark.parametrize("scale", [1, 2, 3, 8])
def test_to_image_colours_the_path_and_no_wall(scale):
    path = solve(MAZE, (1, 1), (9, 13))
    pixels = np.asarray(to_image(MAZE, path, scale=scale))
    assert np.array_equal(pixels.max(axis=2) < 60, MAZE.repeat(scale, 0).repeat(scale, 1))
    is_coloured = np.ptp(pixels[scale // 2 :: scale, scale // 2 :: scale], axis=2) > 100
    assert sorted(map(tuple, np.argwhere(is_coloured).tolist())) == sorted(path)


def test_heat_runs_from_near_to_far_and_skips_the_unreached():
    grid = [[0, 0, 0, 1, 0]]
    picture = to_image(grid, heat=explore(grid, (0, 0)).distance, scale=1)
    near, between, far, _, unreached = np.asarray(picture)[0].tolist()
    assert near[1] > between[1] > far[1] and unreached == [255, 255, 255]
    with pytest.raises(MazeError, match="heat has shape"):
        to_image(grid, heat=[[0]])
    with pytest.raises(MazeError, match="scale=0"):
        to_image(grid, scale=0)
