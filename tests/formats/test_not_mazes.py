"""Numbers that are no maze, and files of other kinds."""

import io
import json

import numpy as np
import pytest

from fastmaze import FormatError, load, parse
from fastmaze._formats import limits
from tests.support.text_forms import npy, table

RNG = np.random.default_rng(0)
NUMBERS = {
    "digit costs": RNG.integers(1, 10, (9, 9)),
    "two costs": RNG.choice([1, 9], (9, 9)),
    "bit masks": RNG.integers(0, 16, (9, 9)),
    "heights": np.where(RNG.random((9, 9)) < 0.2, -9999, RNG.uniform(5, 90, (9, 9)).round(1)),
}


@pytest.mark.parametrize("numbers", NUMBERS.values(), ids=NUMBERS)
def test_numbers_that_leave_almost_no_floor_need_an_option(numbers):
    rows = numbers.tolist()
    esri = f"ncols {len(rows[0])}\nnrows {len(rows)}\ncellsize 10\n{table(' ', rows)}"
    for data in npy(numbers), table(",", rows).encode(), json.dumps(rows).encode(), esri.encode():
        with pytest.raises(FormatError, match=r"almost no floor.*rasterio.*cost=.*--threshold"):
            load(io.BytesIO(data))
        assert np.array_equal(load(io.BytesIO(data), threshold=7).grid, numbers > 7)


@pytest.mark.parametrize("columns", [2, 3, 4])
def test_a_list_of_coordinates_gets_no_advice_to_name_walls(columns):
    numbers = np.random.default_rng(0).integers(0, 30, (20, columns))
    for data in npy(numbers), table(",", numbers.tolist()).encode():
        with pytest.raises(FormatError, match="list coordinates") as refusal:
            load(io.BytesIO(data))
        assert "--" not in str(refusal.value)


def test_several_kinds_of_wall_are_still_a_maze():
    assert parse("1111\n2003\n4004\n1111").grid.sum() == 12
    assert parse("11\n11").grid.all()


def saved(values, form, **options):
    stream = io.BytesIO()
    pytest.importorskip("PIL.Image").fromarray(values).save(stream, form, **options)
    return io.BytesIO(stream.getvalue())


@pytest.mark.parametrize(
    ("dtype", "tags"), [("f4", {}), ("i4", {}), ("u2", {}), ("u1", {33550: (1.0, 1.0, 0.0)})]
)
def test_a_tiff_of_costs(dtype, tags):
    costs = np.arange(10, 210).reshape(10, 20).astype(dtype)
    with pytest.raises(FormatError, match=r"from 10 to 209.*rasterio.*cost="):
        load(saved(costs, "TIFF", tiffinfo=tags))


def test_a_message_gives_the_true_range_of_a_picture():
    with pytest.raises(FormatError, match="values from 1500 to 2600, which show as greys from 5"):
        load(saved(np.array([[1500, 2000, 2600]], np.uint16), "PNG"))
    with pytest.raises(FormatError, match="greys from 10 to 20"):
        load(saved(np.array([[10, 15, 20]], np.uint8), "PNG"), walls="light")


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_npz_is_named(save):
    stream = io.BytesIO()
    save(stream, maze=np.eye(3))
    with pytest.raises(FormatError, match=r"\.npz archive.*np\.save"):
        load(io.BytesIO(stream.getvalue()))


def test_json_just_past_the_limit_is_refused_before_it_is_decoded(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 12)
    assert parse(json.dumps([[0] * 4] * 3)).grid.shape == (3, 4)
    monkeypatch.delattr(json, "loads")
    with pytest.raises(FormatError, match="past the limit"):
        parse(json.dumps([[0] * 13]))
