"""The rasters of a call, as plain arrays of one shape, and the way back to the caller's kind."""

from __future__ import annotations

import numbers
import sys
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fastmaze import MazeError
from fastmaze._rasters import labelled
from fastmaze._validation.arrays import as_array, values_and_mask
from fastmaze._validation.blocks import converted
from fastmaze._validation.costs import MAX_COST
from fastmaze._validation.grids import fits_one_search
from fastmaze._validation.scalars import as_number
from fastmaze._wording import size_text

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._rasters.search import Layers
    from fastmaze._types import Shape


def is_dask(array: object) -> bool:
    return "dask.array" in sys.modules and isinstance(array, sys.modules["dask.array"].Array)


def searched_axes(shape: Shape) -> tuple[int, ...]:
    """All but those of length 1, which are set aside from the first one on, until two are left."""
    spare = [axis for axis, size in enumerate(shape) if size == 1][: max(len(shape) - 2, 0)]
    return tuple(axis for axis in range(len(shape)) if axis not in spare)


class Layout(NamedTuple):
    """The caller's raster without its values."""

    full_shape: Shape
    coordinates: Any  # a DataArray that has the raster's, or None
    is_labelled: bool  # false if only `height` is a DataArray, and `cost` is a plain array

    @property
    def axes(self) -> tuple[int, ...]:
        return searched_axes(self.full_shape)

    @property
    def shape(self) -> Shape:
        return tuple(self.full_shape[axis] for axis in self.axes)

    @property
    def dims(self) -> list[Any]:
        """The names of the searched axes."""
        return [self.coordinates.dims[axis] for axis in searched_axes(self.coordinates.shape)]

    def read(self, name: str, raster: Any) -> Any:
        """A NumPy or Dask array of the searched shape."""
        if labelled.is_labelled(raster) and self.coordinates is not None:
            raster = labelled.aligned(name, raster, self.coordinates, self.dims)
        array = plain(name, raster)
        axes = searched_axes(array.shape)
        if tuple(array.shape[axis] for axis in axes) != self.shape:
            raise MazeError(
                f"{name} has shape {array.shape}; it must have the raster's, {self.shape}"
            )
        return array[tuple(slice(None) if axis in axes else 0 for axis in range(array.ndim))]

    def restore(self, name: str, array: Any) -> Any:
        """A result of the searched shape, as the caller's kind of raster."""
        every_axis = range(len(self.full_shape))
        array = array[tuple(slice(None) if axis in self.axes else None for axis in every_axis)]
        if not is_dask(array):
            array.setflags(write=False)
        return labelled.relabelled(name, array, self.coordinates) if self.is_labelled else array


def plain(name: str, raster: Any) -> Any:
    """A Dask array, or else a NumPy one, which may be masked."""
    array = raster.data if labelled.is_labelled(raster) else raster
    if is_dask(array):
        if np.isnan(array.shape).any():
            raise MazeError(f"{name} has chunks of unknown size; call its compute_chunk_sizes()")
        return array
    if hasattr(raster, "data_vars"):
        raise TypeError(f"{name} is a Dataset; pass one of its variables, {list(raster.data_vars)}")
    try:
        return as_array(array)
    except ValueError:
        raise MazeError(f"{name} is not rectangular; give every row the same length") from None


def read_rasters(cost: Any, height: Any) -> tuple[Layout, Layers, float]:
    """The layout, the layers, and the cost that is one number, or 1.

    The first raster decides the kind of all layers: they are Dask arrays with its chunks, or NumPy
    arrays.
    """
    given, flat_cost = {"cost": cost, "height": height}, 1.0
    if isinstance(cost, numbers.Real):
        if height is None:
            raise MazeError(f"cost={cost} is one number, which needs height; or pass a raster")
        flat_cost = as_number("cost", given.pop("cost"), 0, MAX_COST)
    if height is None:
        del given["height"]
    given = {
        name: raster if labelled.is_labelled(raster) else plain(name, raster)
        for name, raster in given.items()
    }
    layout = _layout_of(given)
    if height is not None and len(layout.shape) != 2:
        raise MazeError(f"height needs 2-D rasters, got shape {layout.full_shape}; pick one layer")
    arrays = {name: layout.read(name, raster) for name, raster in given.items()}
    first, layers = next(iter(arrays.values())), {}
    for name, array in arrays.items():
        if array.dtype.kind not in "biuf":
            raise TypeError(f"{name} must be a raster of real numbers, got dtype {array.dtype}")
        options = name == "height", labelled.no_data_values(given[name])
        if is_dask(first):
            meta = as_floats(np.empty((0,) * array.ndim, array.dtype), *options)
            layers[name] = chunked_like(first, array).map_blocks(as_floats, *options, meta=meta)
        else:
            layers[name] = as_floats(as_array(array), *options)
    return layout, layers, flat_cost


def _layout_of(given: dict[str, Any]) -> Layout:
    name, first = next(iter(given.items()))
    shape = tuple(first.shape)
    if not shape:
        raise TypeError(f"{name} must be a NumPy, Dask or xarray raster, got a single value")
    if len(searched_axes(shape)) not in (2, 3) or 0 in shape:
        raise MazeError(
            f"{name} has shape {shape}; it must have cells, and two or three axes apart from those "
            "of length 1"
        )
    searched = tuple(shape[axis] for axis in searched_axes(shape))
    if getattr(first, "chunks", None) is None and not fits_one_search(searched):
        raise MazeError(
            f"{name} is {size_text(searched)}, which is too large for one search; pass it as a "
            "Dask array, as by opening its file with chunks=2048"
        )
    coordinates = next(map(labelled.emptied, filter(labelled.is_labelled, given.values())), None)
    return Layout(shape, coordinates, labelled.is_labelled(first))


def chunked_like(first: Any, array: Any) -> Any:
    if is_dask(array):
        return array.rechunk(first.chunks)
    return sys.modules["dask.array"].from_array(array, first.chunks, asarray=False, name=False)


def as_floats(block: NDArray[Any], is_height: bool, no_data: tuple[float, ...]) -> NDArray[Any]:
    """Exact floats, with NaN for masked cells, for `no_data` and for infinite heights."""
    values, mask = values_and_mask(block)
    missing: Any = np.False_ if mask is None else mask
    with np.errstate(over="ignore"):
        for value in no_data:
            # A file may give more digits of the value than its cells have.
            stored = values.dtype.type(value) if values.dtype.kind == "f" else value
            missing = missing | (values == stored)
    if is_height:
        missing = missing | np.isinf(values)
    dtype = np.float32 if np.can_cast(values.dtype, np.float32) else np.float64
    if values.dtype != dtype or missing.any():
        values = converted(values, dtype)
        values[missing] = np.nan
    return values
