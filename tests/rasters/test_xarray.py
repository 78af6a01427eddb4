"""`cost_distance` on DataArrays, and on a GeoTIFF."""

import math

import numpy as np
import pytest

from fastmaze import CellError, MazeError, cost_distance
from tests.rasters.reference import tobler
from tests.support.checks import repickled

xr = pytest.importorskip("xarray")

DEGREE = 6_371_008.8 * math.pi / 180
VALUES = np.random.default_rng(0).uniform(1, 9, (5, 7))
POINT = {"x": 520, "y": 4070}  # in the cell (1, 2)


def labelled(values=VALUES, **attrs):
    coords = {"y": 4100 - 30.0 * np.arange(5), "x": 500 + 10 * np.arange(7)}
    return xr.DataArray(values, coords, attrs=attrs)


def ones(**coords):
    return xr.DataArray(np.ones(tuple(map(len, coords.values()))), coords, tuple(coords))


@pytest.fixture(params=["in memory", "in chunks"])
def held(request):
    if request.param == "in memory":
        return lambda raster: raster
    pytest.importorskip("dask.array")
    return lambda raster: raster.chunk(3)


def test_the_result_has_the_coordinates_and_not_the_attributes(held):
    cost = held(labelled(units="h/m", _FillValue=-1).expand_dims(band=[1]))
    surface, expected = cost_distance(cost, POINT), cost_distance(VALUES, (1, 2), spacing=(30, 10))
    for each in surface, repickled(surface):
        xr.testing.assert_allclose(each.distance, cost.copy(data=expected.distance[None]))
        for name in "distance", "source":
            result = getattr(each, name)
            assert (result.name, result.attrs, result.chunks) == (name, {}, cost.chunks)
        assert np.array_equal(each.path({"y": 3980, "x": 560}), expected.path((4, 6)))
    assert cost.attrs == {"units": "h/m", "_FillValue": -1}


@pytest.mark.parametrize(("point", "error"), [((3980, 560), CellError), ((3980.0, 560), TypeError)])
def test_coordinates_in_a_tuple_are_told_to_be_a_mapping(point, error):
    with pytest.raises(error, match=r"To give coordinates, pass \{'y': \.\.\., 'x': \.\.\.\}$"):
        cost_distance(labelled(), point)
    with pytest.raises(error) as caught:
        cost_distance(VALUES, point)
    assert "coordinates" not in str(caught.value)


def test_rasters_are_matched_by_their_dimensions(held):
    cost, height, mask = labelled(), labelled(VALUES[::-1]), labelled(VALUES > 8)
    expected = cost_distance(VALUES, VALUES > 8, height=VALUES[::-1], spacing=(30, 10))
    surface = cost_distance(held(cost), held(mask.T), height=height.T.expand_dims("band"))
    np.testing.assert_allclose(surface.distance, expected.distance, 1e-12)
    np.testing.assert_array_equal(surface.source, expected.source)
    turned = cost_distance(held(cost.T), mask, height=height).distance
    xr.testing.assert_allclose(turned.T, surface.distance)


def test_height_gives_the_coordinates_if_cost_has_none():
    expected = cost_distance(1, (1, 2), height=VALUES, spacing=(30, 10)).distance
    for cost, kind in (1, xr.DataArray), (np.ones((5, 7)), np.ndarray):
        distance = cost_distance(cost, POINT, height=labelled()).distance
        assert isinstance(distance, kind)
        np.testing.assert_allclose(distance, expected, 1e-6)


@pytest.mark.parametrize(
    ("dtype", "attrs"),
    [
        (np.int16, {"_FillValue": -9999}),
        (np.uint8, {"nodata": 255.0}),
        (np.uint8, {"nodatavals": (0,)}),
        (np.float32, {"missing_value": np.float64(-3.4e38)}),
    ],
)
def test_the_no_data_value_is_a_wall(held, dtype, attrs):
    values = VALUES.astype(dtype)
    values[:, 4] = np.ravel(*attrs.values())[0]
    raster = held(labelled(values, **attrs))
    for surface in cost_distance(raster, POINT), cost_distance(1, POINT, height=raster):
        assert (surface.source.to_numpy() == [0, 0, 0, 0, -1, -1, -1]).all()


def test_a_point_belongs_to_the_cell_that_holds_it():
    surface = cost_distance(labelled(), {"x": [495, 524.9, 565], "y": [4115, 4056, 3965]})
    assert np.argwhere(surface.distance.data == 0).tolist() == [[0, 0], [1, 2], [4, 6]]
    assert cost_distance(labelled(), {"x": [500, 560], "y": 4100}).source[0, 6] == 1


def test_spacing_takes_the_place_of_any_coordinates():
    raster = ones(lat=[0, 1, 5], lon=[0, 1])
    assert cost_distance(raster, {"lat": 0, "lon": 0}, spacing=(2, 3)).distance[2, 0] == 4


def test_rounded_and_missing_coordinates_are_even():
    raster = ones(y=np.float32(5e6 + 0.7 * np.arange(50)), x=np.round(np.arange(50) / 3, 3))
    assert cost_distance(raster, (0, 0)).distance[49, 0] == pytest.approx(0.7 * 49, abs=0.5)
    assert cost_distance(xr.DataArray(np.ones((2, 3))), (0, 0)).distance[0, 2] == 2


LATITUDES, LONGITUDES = [62, 61, 60, 59], [10, 10.5, 11, 11.5]


@pytest.mark.parametrize(
    "raster",
    [
        ones(lat=LATITUDES, lon=LONGITUDES),
        ones(Latitude=LATITUDES, Longitude=LONGITUDES),
        ones(j=LATITUDES, i=LONGITUDES).assign_coords(
            j=("j", LATITUDES, {"units": "degrees_north"}),
            i=("i", LONGITUDES, {"units": "degree_E"}),
        ),
        ones(y=LATITUDES, x=LONGITUDES).assign_coords(
            crs=((), 0, {"grid_mapping_name": "latitude_longitude"})
        ),
    ],
    ids=["short names", "long names", "units", "CRS"],
)
def test_degrees_give_metres(held, raster):
    for distance in (
        cost_distance(held(raster), (2, 3)).distance,
        cost_distance(held(raster.T), (3, 2)).distance.T,
    ):
        assert float(distance[0, 3]) == pytest.approx(2 * DEGREE)
        assert float(distance[2, 0]) == pytest.approx(1.5 * DEGREE / 2, rel=1e-5)


def test_degrees_with_depths_and_with_heights(held):
    sea = ones(depth=[0, 4e4], lat=LATITUDES, lon=LONGITUDES)
    distance = cost_distance(held(sea), (0, 2, 0)).distance
    assert float(distance[1, 3, 0]) == pytest.approx(math.hypot(4e4, DEGREE))
    hill = sea[0] * [[300], [200], [100], [0]]
    hours = cost_distance(1, (3, 0), height=held(hill)).distance
    assert float(hours[0, 0]) == pytest.approx(3 * DEGREE / tobler(100 / DEGREE))


def test_the_cells_of_a_pole_are_one_place():
    raster = ones(lat=[90, 89], lon=np.arange(0, 360, 10))
    distance = cost_distance(raster, (1, 0), moves=16).distance
    assert distance[1, 18] == pytest.approx(2 * DEGREE)


ROTATED = xr.DataArray(VALUES, {"xc": (("y", "x"), VALUES)}, ("y", "x"))


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"sources": {"x": 566, "y": 4100}}, CellError, r"sources\['x'\] has 566.*500 to 560"),
        ({"sources": {"x": np.nan, "y": 4100}}, CellError, "has nan"),
        ({"sources": {"x": "500", "y": 4100}}, TypeError, "must be numbers"),
        ({"sources": {"lon": 500, "lat": 4100}}, MazeError, r"\['y', 'x'\]"),
        ({"sources": {"x": [500] * 2, "y": [4100] * 3}}, MazeError, "equally long"),
        ({"until": {"x": [500, 510], "y": 4100}}, MazeError, "until has 2 points"),
        ({"sources": labelled()}, TypeError, "a mask must be bool"),
        ({"sources": labelled()[::-1] > 8}, MazeError, "sources does not have the raster's coord"),
        ({"height": labelled().rename(x="east")}, MazeError, "height has the dimensions"),
        ({"cost": labelled().to_dataset(name="pace")}, TypeError, r"Dataset.*\['pace'\]"),
        ({"cost": ones(y=[0, 1, 3], x=[0, 1])}, MazeError, "'y' is not evenly spaced"),
        ({"cost": ones(y=[1, 1], x=[0, 1])}, MazeError, "'y' is not evenly spaced"),
        ({"cost": ones(y=["a", "b"], x=[0, 1])}, MazeError, "gives no lengths"),
        ({"cost": ones(lat=[100, 200], lon=[0, 1])}, MazeError, "reaches 200"),
        ({"cost": ones(depth=[0, 1], lon=[0, 1])}, MazeError, "one latitude and one longitude"),
        ({"cost": ROTATED}, MazeError, "reproject"),
        (
            {"cost": ones(y=LATITUDES, x=LONGITUDES).assign_attrs(grid_mapping="spatial_ref")},
            MazeError,
            "decode_coords",
        ),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        cost_distance(**{"cost": labelled(), "sources": (0, 0)} | arguments)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")  # of the other libraries
@pytest.mark.parametrize("chunks", [None, 128])
def test_a_geotiff_in_and_out_beside_xarray_spatial(tmp_path, chunks):
    rioxarray, xrspatial, cbook, _ = map(
        pytest.importorskip, ["rioxarray", "xrspatial", "matplotlib.cbook", "dask.array"]
    )
    with cbook.get_sample_data("jacksboro_fault_dem.npz") as sample:
        height, step = sample["elevation"], float(sample["dx"])
        coords = {"y": 36.73 - step * np.arange(344), "x": -84.41 + step * np.arange(403)}
    in_degrees = xr.DataArray(height, coords).rio.write_crs(4326).rio.write_nodata(-9999)
    in_degrees.rio.reproject(32616).rio.to_raster(tmp_path / "cost.tif")

    with rioxarray.open_rasterio(tmp_path / "cost.tif", chunks=chunks) as cost:
        point = {"x": float(cost.x[150]), "y": float(cost.y[100])}
        cost_distance(cost, point).distance.rio.to_raster(tmp_path / "distance.tif")
        friction = cost[0].where(cost[0] != -9999).compute()
    with rioxarray.open_rasterio(tmp_path / "distance.tif", masked=True) as written:
        assert (written.rio.crs, written.rio.transform()) == (cost.rio.crs, cost.rio.transform())
        distance = written[0].to_numpy()

    targets = xr.zeros_like(friction)
    targets[100, 150] = 1
    expected = xrspatial.cost_distance(targets, friction).fillna(np.inf)
    assert np.isinf(expected).any()
    np.testing.assert_allclose(distance, expected, 1e-6)
    on_the_globe = cost_distance(in_degrees, (0, 0)).distance[-1, 0]
    assert on_the_globe == pytest.approx(
        cost_distance(height, (0, 0), spacing=(92.66, 74.4)).distance[-1, 0], rel=1e-3
    )
