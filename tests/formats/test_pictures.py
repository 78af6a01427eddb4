"""Reading pictures."""

import io
import struct
import zlib

import numpy as np
import pytest

from fastmaze import FormatError, MazeError, explore, generate, load, solve, to_image

pytestmark = pytest.mark.many_cases

Image = pytest.importorskip("PIL.Image")
ImageDraw = pytest.importorskip("PIL.ImageDraw")

MAZE = generate(11, 15, seed=1)
MAZE[0, 1] = MAZE[-1, -2] = 0


def picture_of(grid=MAZE, scale=8, margin=0, wall=(0, 0, 0, 255), floor=(255, 255, 255, 255)):
    pixels = np.pad(grid.repeat(scale, 0).repeat(scale, 1), margin)
    return Image.fromarray(np.array([floor, wall], np.uint8)[pixels])


def saved(picture, form="PNG", **options):
    stream = io.BytesIO()
    picture.save(stream, form, **options)
    stream.seek(0)
    return stream


@pytest.mark.parametrize(
    ("form", "mode"),
    [
        ("PNG", "RGBA"),
        ("PNG", "1"),
        ("GIF", "P"),
        ("JPEG", "RGB"),
        ("BMP", "RGB"),
        ("PPM", "L"),
        ("WEBP", "RGB"),
        ("TIFF", "CMYK"),
        ("TIFF", "F"),
        ("TGA", "RGB"),
        ("PCX", "L"),
        ("XBM", "1"),
    ],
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


def test_netpbm_with_comments():
    data = b"P2 # a maze\n3 # wide\n# and high:\n2\n15\n15 0 15\n15 15 15\n"
    assert load(io.BytesIO(data)).grid.tolist() == [[0, 1, 0], [0, 0, 0]]
    assert load(io.BytesIO(b"P1\n01\n00\n")).start == (0, 0)  # which is a maze of digits


@pytest.mark.parametrize("channels", [1, 3])
def test_sixteen_bit_transparency(channels):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    pixels = np.where(MAZE, 20_000, 300).repeat(channels, axis=1).astype(">u2")
    header = struct.pack(">IIBBxxx", *MAZE.shape[::-1], 16, channels - 1)
    data = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
    data += chunk(b"tRNS", struct.pack(">H", 300) * channels)
    data += chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels)))
    assert np.array_equal(load(io.BytesIO(data + chunk(b"IEND", b""))).grid, MAZE)


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP"])
def test_exif_turns_the_picture_unless_it_is_broken(form):
    picture, exif = picture_of().convert("RGB"), Image.Exif()
    exif[0x0112] = 6
    assert np.array_equal(
        load(saved(picture, form, exif=exif)).grid[4::8, 4::8], np.rot90(MAZE, -1)
    )
    for broken in b"Exif\0\0rubbish!", exif.tobytes()[:18]:
        assert np.array_equal(load(saved(picture, form, exif=broken)).grid[4::8, 4::8], MAZE)


def test_threshold_and_floor():
    picture = Image.fromarray(np.array([[0, 100, 200, 255]], np.uint8))
    assert load(saved(picture), threshold=100).grid.tolist() == [[1, 0, 0, 0]]
    assert load(saved(picture), threshold=201).grid.tolist() == [[1, 1, 1, 0]]
    assert load(saved(picture), threshold=200, floor="dark").grid.tolist() == [[0, 0, 1, 1]]
    with pytest.raises(MazeError, match="from 0 to 255"):
        load(saved(picture), threshold=256)


def test_tones_that_say_too_little_are_refused():
    with pytest.raises(FormatError, match="--threshold"):
        load(saved(Image.fromarray(np.array([[240, 245, 250]], np.uint8))))
    white = picture_of(scale=1, wall=(255, 255, 255, 255), floor=(0, 0, 0, 0))
    with pytest.raises(FormatError, match="--walls light"):
        load(saved(white))
    assert np.array_equal(load(saved(white), walls="light").grid, MAZE)


def sketch(ink="black", paper="white", width=2, wobble=0, frame=None, floor=None, marks=()):
    """A line drawing whose walls fall between pixels, its grid, and where a cell is drawn."""
    grid = generate(21, 21, seed=2)
    grid[0, 3] = grid[0, 17] = 0  # on one side, so that a way round is short

    def place(row, col):
        y, x = 25.4 + 7.15 * row, 25.3 + 7.15 * col
        return np.array([y + wobble * np.sin(x / 30 + 5), x + wobble * np.sin(y / 25)])

    def box(first, last, pad):
        return [*(4 * (place(*first) - pad))[::-1], *(4 * (place(*last) + pad))[::-1]]

    picture = Image.new("RGB", (776, 776), paper)
    draw = ImageDraw.Draw(picture)
    draw.rectangle(box((0, 0), (20, 20), 0), floor or paper)
    for cell in np.argwhere(grid * (np.indices(grid.shape).sum(axis=0) % 2)):
        for share in np.linspace(-1, 1, 60):
            spot = cell + share * (cell % 2)
            colour = frame if frame and {0, 20} & set(cell) else ink
            draw.rectangle(box(spot, spot, width / 2 - 1 / 8), colour)
    for cell, colour in zip([(1, 3), (1, 17)], marks, strict=False):
        draw.ellipse(box(cell, cell, 4), colour)
    return picture.reduce(4), grid, place


@pytest.mark.parametrize(
    "style",
    [
        {"width": 1},
        {"width": 0.5},
        {"width": 1, "ink": "blue"},
        {"ink": "#ddd"},
        {"ink": "orange"},
        {"paper": "#555"},
        {"floor": "#999"},
        {"ink": "#999", "frame": "black"},
        {"ink": "#ccc", "frame": "black"},
        {"ink": "#aaa", "marks": ["green", "blue"]},
        {"wobble": 1},
        {"wobble": 3},
    ],
    ids=str,
)
def test_the_route_follows_the_corridors(style):
    picture, grid, place = sketch(**style)
    expected = np.array([place(*cell) for cell in solve(grid, (0, 3), (0, 17))])
    for form in "PNG", "JPEG":
        route = np.array(solve(*load(saved(picture, form))))
        apart = np.linalg.norm(route[:, None] - expected, axis=2)
        assert max(apart.min(axis=0).max(), apart.min(axis=1).max()) < 12, form


@pytest.mark.parametrize("colour", ["red", "blue", "green", "magenta"])
@pytest.mark.parametrize(
    ("floor", "form"), [("white", "PNG"), ("yellow", "PNG"), ("white", "JPEG")]
)
def test_a_drawn_solution_is_floor(colour, floor, form):
    picture, grid, place = sketch(floor=floor)
    unsolved = solve(*load(saved(picture, form)))
    line = [tuple(place(*cell)[::-1]) for cell in solve(grid, (0, 3), (0, 17))]
    ImageDraw.Draw(picture).line(line, colour, 3)
    assert len(solve(*load(saved(picture, form)))) == pytest.approx(len(unsolved), rel=0.02)


def test_a_jpeg_that_spreads_a_solution_into_the_walls_opens_none():
    sides = np.where(np.arange(21) % 2, 5, 1)
    grid = generate(21, 21, seed=1).repeat(sides, 0).repeat(sides, 1)

    def solved_in(colour):
        picture = picture_of(grid, scale=1).convert("RGB")
        ImageDraw.Draw(picture).line([cell[::-1] for cell in solve(grid, (1, 1), (59, 59))], colour)
        return saved(picture, "JPEG")

    read = load(solved_in("red")).grid
    assert (read >= grid).all() and solve(read, (2, 3), (57, 58))
    with pytest.raises(FormatError, match="as dark as the walls"):
        load(solved_in("blue"))


def test_a_solution_that_fills_its_corridor_and_changes_colour():
    grid = generate(41, 41, seed=1)
    picture, path = picture_of(grid, scale=1), solve(grid, (1, 1), (39, 39))
    for step, (row, col) in enumerate(path):
        red = 255 * step // len(path)
        picture.putpixel((col, row), (red, 0, 255 - red, 255))
    assert np.array_equal(load(saved(picture), walls="dark").grid, grid)


def test_coloured_walls_stay_walls():
    def walls_of(picture, **options):
        return load(saved(picture), margin=False, **options).grid

    framed = sketch(ink="blue", frame="black")[0]
    assert walls_of(framed)[np.all(np.asarray(framed) == (0, 0, 255), axis=2)].all()
    room = Image.new("RGB", (90, 60), "white")
    ImageDraw.Draw(room).rectangle((0, 0, 89, 59), outline="black")
    ImageDraw.Draw(room).line((10, 30, 80, 30), "red", 3)
    assert walls_of(room)[30, 40]  # the black is only a frame
    ImageDraw.Draw(room).line((45, 0, 45, 25), "black", 2)
    assert not walls_of(room)[30, 40] and walls_of(room, threshold=128)[30, 40]
    ImageDraw.Draw(room).line((10, 45, 80, 45), "red", 3)
    assert walls_of(room)[[30, 45], 40].all()  # a route is one line


@pytest.mark.parametrize("form", ["PNG", "JPEG"])
@pytest.mark.parametrize("margin", [0, 15])
@pytest.mark.parametrize("grid", [MAZE, MAZE[1:2, :6] * 0], ids=["maze", "one row"])
def test_lines_between_tiles_are_named(grid, margin, form):
    pixels = np.where(np.kron(grid, np.ones((20, 20))), 40, 240).astype(np.uint8)
    for side in pixels, pixels.T:
        side[::20] = side[19::20] = 0
    picture = Image.fromarray(np.pad(pixels, margin, constant_values=255))
    with pytest.raises(FormatError, match="lines between its tiles of 18x18"):
        load(saved(picture, form))


def test_coloured_tiles_do_not_hide_the_lines_between_them():
    picture = Image.new("RGB", (120, 120))
    for row, col in np.ndindex(6, 6):
        box = 20 * col + 1, 20 * row + 1, 20 * col + 19, 20 * row + 19
        picture.paste("white" if row else "yellow", box)
    with pytest.raises(FormatError, match="lines between its tiles"):
        load(saved(picture))


def test_squared_paper_is_floor():
    pixels = np.full((100, 100), 255, np.uint8)
    pixels[::10] = pixels[:, ::10] = 180
    pixels[20:60, 40:50] = 0
    assert np.array_equal(load(saved(Image.fromarray(pixels))).grid, pixels == 0)


@pytest.mark.parametrize(("side", "scale"), [(4, 1), (6, 8), (10, 1), (40, 3)])
def test_scattered_walls_have_no_margin(side, scale):
    rng = np.random.default_rng(0)
    for _ in range(30):
        grid = (rng.random((side, side)) < 0.35).view(np.uint8)
        grid[0, -1] = grid[2, 1] = 0
        picture = picture_of(grid, scale=1)
        picture.putpixel((side - 1, 0), (0, 200, 0, 255))
        picture.putpixel((1, 2), (220, 0, 0, 255))
        read, start, goal = load(saved(picture.resize((side * scale,) * 2, Image.NEAREST)))
        assert np.array_equal(read[::scale, ::scale], grid)
        assert (np.array([start, goal]) // scale).tolist() == [[0, side - 1], [2, 1]]


def test_our_own_route_and_heat_are_floor():
    for grid in MAZE, MAZE * 0:
        heat, path = explore(grid, (1, 1)).distance, solve(grid, (1, 1), (9, 13))
        assert np.array_equal(load(saved(to_image(grid, path, scale=1))).grid, grid)
        assert np.array_equal(
            load(saved(to_image(grid, heat=heat, scale=1)), walls="dark").grid, grid
        )


def test_our_own_widened_route_reads_back():
    grid = generate(501, 501, seed=2)
    read, *ends = load(saved(to_image(grid, solve(grid, (25, 243), (475, 255)))))
    assert np.array_equal(read, grid)
    np.testing.assert_allclose(ends, [(25, 243), (475, 255)], atol=7)


def test_the_route_never_goes_round_the_margin():
    picture = picture_of(margin=10)
    picture.putpixel((2, 2), (0, 0, 0, 255))  # a speck of dirt
    grid, start, goal = load(saved(picture))
    assert (start, goal) == ((10, 21), (97, 117))
    assert all(10 <= row < 98 and 10 <= col < 130 for row, col in solve(grid, start, goal))


def test_an_obstacle_is_no_outer_wall():
    obstacle = np.pad(np.ones((5, 9), np.uint8), 4)
    assert np.array_equal(load(saved(picture_of(obstacle, scale=1))).grid, obstacle)


def without_an_outer_wall():
    maze = generate(21, 25, seed=3)
    yield maze[1:, 1:]
    yield np.pad(maze[:-3, :-3], 2)
    strokes = np.zeros((40, 40), np.uint8)
    strokes[:30, 17] = strokes[:15, 25] = strokes[20:, 25] = strokes[12, 4:17] = 1
    yield strokes
    turn = np.linspace(0, 2 * np.pi, 400)
    for dents in 2, 3:
        track, radius = Image.new("L", (100, 100)), 30 + 12 * np.cos(dents * turn)
        line = 50 + radius[:, None] * np.column_stack([np.cos(turn), np.sin(turn)])
        ImageDraw.Draw(track).line(line.ravel().tolist(), 1, 3, "curve")
        yield np.array(track)


@pytest.mark.parametrize("scale", [1, 5])
@pytest.mark.parametrize("grid", list(without_an_outer_wall()))
def test_no_margin_and_no_gaps_without_a_plain_outer_wall(grid, scale):
    read, start, goal = load(saved(picture_of(grid, scale)))
    assert np.array_equal(read[::scale, ::scale], grid) and (start, goal) == (None, None)


def test_margin_always_or_never():
    grid, *ends = load(saved(picture_of(scale=1, margin=2)), margin=False)
    assert np.array_equal(grid, np.pad(MAZE, 2)) and ends == [(2, 3), (12, 15)]
    closed = generate(11, 15, seed=1)
    for margin, outside in (None, 0), (True, 1):
        grid = load(saved(picture_of(closed, 1, 2)), margin=margin).grid
        assert np.array_equal(grid, np.pad(closed, 2, constant_values=outside))
    picture = picture_of(closed, 1, 2)
    picture.putpixel((0, 0), (255, 0, 0, 255))
    picture.putpixel((3, 3), (0, 255, 0, 255))
    with pytest.raises(FormatError, match="a mark lies in the margin"):
        load(saved(picture), margin=True)
    with pytest.raises(TypeError, match="margin must be True or False"):
        load(saved(picture), margin="no")


@pytest.mark.parametrize("scale", [1, 4])
@pytest.mark.parametrize("grey", [150, 180, 220])
def test_pale_floor_beside_black_walls(grey, scale):
    rng = np.random.default_rng(0)
    for grid in MAZE, rng.random((40, 40)) < 0.1:
        pixels = np.where(grid, 0, np.where(rng.random(grid.shape) < 0.3, grey, 255))
        picture = Image.fromarray(pixels.astype(np.uint8).repeat(scale, 0).repeat(scale, 1))
        assert np.array_equal(load(saved(picture)).grid[::scale, ::scale], grid)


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
        ("thin_antialiased.jpeg", 508, 10),
    ],
)
def test_public_pictures(data, name, steps, tolerance):
    assert len(solve(*load(data / "images" / name))) - 1 == pytest.approx(steps, abs=tolerance)


def test_a_public_picture_with_wide_corridors(data):
    path = solve(*load(data / "images" / "orthogonal_20x20.png"))
    assert (path[0][0], path[-1][0]) == (0, 321)
