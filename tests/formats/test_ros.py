"""ROS maps: a YAML file and its picture."""

import sys

import numpy as np
import pytest

from fastmaze import FormatError, MazeError, distance, load, parse

Image = pytest.importorskip("PIL.Image")
pytest.importorskip("yaml")

# Black, unknown, free, a pink whose luma is 200 and whose mean is 224, and half-transparent white.
PIXELS = [[0, 0, 0, 255], [205, 205, 205, 255], [254, 254, 254, 255], [255, 161, 255, 255]]
PIXELS += [[255, 255, 255, 128]]
USUAL = {"image": "maps/lab.png", "resolution": 0.05, "origin": [0, 0, 0], "negate": 0}
USUAL |= {"occupied_thresh": 0.65, "free_thresh": 0.196}


@pytest.fixture
def write(tmp_path):
    (tmp_path / "maps").mkdir()
    Image.fromarray(np.array([PIXELS], np.uint8)).save(tmp_path / "maps/lab.png")

    def write(**changes):
        lines = [f"{key}: {value}" for key, value in (USUAL | changes).items() if value is not None]
        (tmp_path / "lab.yaml").write_text("\n".join(["# the lab", *lines]))
        return tmp_path / "lab.yaml"

    return write


@pytest.mark.parametrize(
    ("changes", "walls"),
    [
        ({}, [1, 1, 0, 1, 1]),
        ({"free_thresh": "25e-2"}, [1, 0, 0, 0, 1]),
        ({"free_thresh": 50 / 255}, [1, 0, 0, 1, 1]),
        ({"negate": "true"}, [0, 1, 1, 1, 1]),
        ({"mode": "scale"}, [1, 1, 0, 1, 1]),
        ({"mode": "raw"}, [0, 1, 1, 1, 1]),
    ],
)
def test_only_free_space_is_floor(write, changes, walls):
    grid, start, goal = load(write(**changes))
    assert (grid.tolist(), start, goal) == ([walls], None, None)


def test_raw_mode_ignores_transparency(write, tmp_path):
    Image.new("RGBA", (2, 1), (0, 0, 0, 0)).save(tmp_path / "maps/lab.png")
    assert load(write(mode="raw")).grid.tolist() == [[0, 0]]


@pytest.mark.parametrize("name", ["turned.png", "turned.tif"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_does_not_turn_a_map(write, tmp_path, name, orientation):
    walls, exif = np.array([[1, 0, 0], [0, 0, 0]]), Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(walls == 0).convert("RGB").save(tmp_path / name, exif=exif)
    assert np.array_equal(load(write(image=name)).grid, walls)


def test_the_picture_is_found_from_an_open_file_or_by_its_full_path(write, tmp_path):
    with open(write()) as file:
        assert load(file).grid.shape == (1, 5)
    assert load(write(image=tmp_path / "maps/lab.png")).grid.shape == (1, 5)
    with pytest.raises(FormatError, match="by its path"):
        parse(write().read_text())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"image": "gone.pgm"}, "image is 'gone.pgm'"),
        ({"image": "maps"}, "image is 'maps'"),
        ({"image": "lab.yaml"}, "image 'lab.yaml': .*not text, .npy or a picture"),
        ({"free_thresh": None}, "free_thresh is missing"),
        ({"free_thresh": 50}, "from 0 to 1"),
        ({"negate": [1]}, "negate is"),
        ({"mode": "fancy"}, "trinary, scale, raw"),
        ({"origin": "[0, 0"}, r"line \d, column .*not valid YAML"),
    ],
)
def test_bad_settings(write, changes, message):
    with pytest.raises(FormatError, match=message):
        load(write(**changes))


def test_options_and_the_extra(write, monkeypatch):
    with pytest.raises(MazeError, match="free_thresh"):
        load(write(), threshold=100)
    monkeypatch.setitem(sys.modules, "yaml", None)
    with pytest.raises(ImportError, match=r"ros extra.*pip install pyyaml"):
        load(write())


def test_a_public_map(data):
    grid = load(data / "ros/depot.yaml").grid
    assert (grid.shape, grid.sum(), distance(grid, (150, 30), (250, 570))) == (
        (307, 604),
        5947,
        640,
    )
