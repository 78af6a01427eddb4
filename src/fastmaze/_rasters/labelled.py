"""What an xarray `DataArray` knows besides its values: coordinates, no-data value and CRS."""

from __future__ import annotations

import reprlib
import sys
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze import CellError, MazeError
from fastmaze._rasters.travel import Globe
from fastmaze._validation.arrays import first_true

if TYPE_CHECKING:
    from collections.abc import Mapping

    from fastmaze._rasters.boxes import Integers

_NO_DATA = ("_FillValue", "missing_value", "fill_value", "nodata", "nodatavals")
_UNEVENNESS = 0.01  # of a cell: files often round their coordinates
_OR_SPACING = "or pass spacing, with one size for each dimension"


def is_labelled(raster: object) -> bool:
    return "xarray" in sys.modules and isinstance(raster, sys.modules["xarray"].DataArray)


def emptied(raster: Any) -> Any:
    """A DataArray with the same coordinates and CRS, whose values take no memory."""
    empty = raster.copy(deep=False, data=np.broadcast_to(np.False_, raster.shape))
    # The other attributes, such as units and the no-data value, would be wrong for a result.
    empty.attrs, empty.encoding = (
        {key: held[key] for key in ("grid_mapping", "crs") if key in held}
        for held in (raster.attrs, raster.encoding)
    )
    return empty


def relabelled(name: str, array: Any, coordinates: Any) -> Any:
    return coordinates.copy(deep=False, data=array).rename(name)


def no_data_values(raster: Any) -> tuple[float, ...]:
    attrs = raster.attrs if is_labelled(raster) else {}
    values = [value for key in _NO_DATA for value in np.ravel(attrs.get(key, ())).tolist()]
    return tuple({value for value in values if type(value) in (int, float) and value == value})


def aligned(name: str, raster: Any, coordinates: Any, dims: list[Any]) -> Any:
    """`raster` with just `dims`, in that order."""
    spare = [dim for dim, size in raster.sizes.items() if size == 1 and dim not in dims]
    raster = raster.squeeze(spare, drop=True)
    if set(raster.dims) != set(dims):
        raise MazeError(
            f"{name} has the dimensions {raster.dims}, and the raster has {tuple(dims)}; rename "
            "them, or select one layer"
        )
    try:
        sys.modules["xarray"].align(coordinates, raster, join="exact", copy=False)
    except ValueError as error:
        raise MazeError(
            f"{name} does not have the raster's coordinates; put it on the same grid first, as "
            "with reindex_like or rio.reproject_match"
        ) from error
    return raster.transpose(*dims)


def cells_at_points(
    name: str, points: Mapping[Any, Any], coordinates: Any, dims: list[Any]
) -> Integers:
    if not set(dims) <= set(points) <= set(coordinates.dims):
        raise MazeError(
            f"{name} has the keys {list(points)}; it needs one for each of the raster's "
            f"dimensions, {dims}"
        )
    columns = [np.atleast_1d(points[dim]) for dim in dims]
    if any(column.ndim > 1 for column in columns) or len(set(map(len, columns)) - {1}) > 1:
        shapes = {dim: column.shape for dim, column in zip(dims, columns, strict=True)}
        raise MazeError(f"{name} has coordinates of the shapes {shapes}; pass equally long lists")
    indexes = [coordinates.get_index(dim) for dim in dims]
    steps = [_longest_step(index) for index in indexes]
    places = [
        _nearest(f"{name}[{dim!r}]", column, index, step or max(steps))
        for dim, column, index, step in zip(dims, columns, indexes, steps, strict=True)
    ]
    return np.stack(np.broadcast_arrays(*places), axis=-1).astype(np.int64)


def _longest_step(index: Any) -> float:
    if index.dtype.kind not in "iuf":
        return 0
    return float(np.abs(np.diff(index.to_numpy(float))).max(initial=0))


def _nearest(name: str, values: Any, index: Any, step: float) -> Any:
    """The position of the cell that holds each value."""
    if index.dtype.kind not in "iuf":  # dates or names
        places = index.get_indexer(values)
    elif values.dtype.kind in "iuf":
        half = step / 2 * (1 + 1e-6)  # a point on the raster's edge is inside it
        places = index.astype(float).get_indexer(values.astype(float), "nearest", tolerance=half)
    else:
        raise TypeError(f"{name} must be numbers, got {reprlib.repr(values.tolist())}")
    if (place := first_true(places < 0)) is not None:
        raise CellError(
            f"{name} has {values[place]}, which is outside the raster: its coordinates run from "
            f"{index[0]} to {index[-1]}; pass points in the raster's CRS"
        )
    return places


def spacing_of(coordinates: Any, dims: list[Any]) -> tuple[tuple[float, ...], Globe | None]:
    steps = [_step_along(coordinates, dim) for dim in dims]
    spacing = tuple(map(abs, steps))
    axes = _globe_axes(coordinates, dims)
    if axes is None:
        return spacing, None
    north, east = axes
    latitudes = coordinates[dims[north]].to_numpy().astype(float)
    if (farthest := np.abs(latitudes).max()) > 90 + _UNEVENNESS * spacing[north]:
        raise MazeError(
            f"the coordinate {dims[north]!r} is read as latitude, but it reaches {farthest:g}; "
            f"give it in degrees, {_OR_SPACING}"
        )
    return spacing, Globe(north, east, float(latitudes[0]), steps[north])


def _step_along(coordinates: Any, dim: Any) -> float:
    if dim not in coordinates.coords:
        for name, other in coordinates.coords.items():
            if dim in other.dims and other.dtype.kind == "f":  # as on a rotated or curved grid
                raise MazeError(
                    f"the dimension {dim!r} has no coordinate of its own, and {name!r} cannot give "
                    f"the size of a cell; reproject the raster, {_OR_SPACING}"
                )
        return 1.0
    values = coordinates[dim].to_numpy()
    if len(values) == 1:
        return 1.0
    if values.dtype.kind not in "iuf":
        raise MazeError(
            f"the coordinate {dim!r} has dtype {values.dtype}, so it gives no lengths; select one "
            f"value of it, {_OR_SPACING}"
        )
    even, step = np.linspace(float(values[0]), float(values[-1]), len(values), retstep=True)
    tolerance = _UNEVENNESS * abs(step) + 2 * np.spacing(np.abs(values).max())
    if not (step and (np.abs(values - even) <= tolerance).all()):
        raise MazeError(
            f"the coordinate {dim!r} is not evenly spaced; resample the raster, {_OR_SPACING}"
        )
    return float(step)


def _globe_axes(coordinates: Any, dims: list[Any]) -> tuple[int, int] | None:
    """The axes of latitude and longitude, if the raster has them."""
    in_degrees = _has_geographic_crs(coordinates)
    if in_degrees is False:
        return None

    def axes_of(word: str, letter: str, side: str) -> list[int]:
        names = {word, word[:3], letter} if in_degrees else {word, word[:3]}
        units = {f"degree{s}{end}" for s in ("", "s") for end in (side, side[0])}
        return [
            axis
            for axis, dim in enumerate(dims)
            if dim in coordinates.coords
            and (
                str(dim).lower() in names
                or str(coordinates[dim].attrs.get("units")).lower().replace("_", "") in units
            )
        ]

    north, east = axes_of("latitude", "y", "north"), axes_of("longitude", "x", "east")
    if len(north) == len(east) == 1:
        return north[0], east[0]
    if in_degrees or north or east:
        raise MazeError(
            f"the raster is in degrees, but its dimensions {dims} are not one latitude and one "
            f"longitude; name them 'lat' and 'lon', {_OR_SPACING}"
        )
    _check_for_lost_crs(coordinates, dims)
    return None


def _has_geographic_crs(coordinates: Any) -> bool | None:
    """None without a CRS."""
    for other in coordinates.coords.values():  # as the CF conventions store it
        if "grid_mapping_name" in other.attrs:
            return str(other.attrs["grid_mapping_name"]).endswith("latitude_longitude")
    crs = coordinates.rio.crs if hasattr(coordinates, "rio") else None
    return bool(crs.is_geographic) if crs else None


def _check_for_lost_crs(coordinates: Any, dims: list[Any]) -> None:
    """By default, xarray opens the CRS as a variable of the dataset, and not with the raster."""
    mapping = coordinates.attrs.get("grid_mapping")
    could_be_degrees = all(np.abs(coordinates[dim]).max() <= 360 for dim in dims[-2:])
    if mapping and mapping not in coordinates.coords and could_be_degrees:
        raise MazeError(
            f"the raster's CRS, {mapping!r}, is missing, and its coordinates may be degrees; open "
            f'it with decode_coords="all", {_OR_SPACING}'
        )
