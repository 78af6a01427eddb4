"""The sources and `until`: cells, masks or points, and moving them off walls."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze import CellError, MazeError
from fastmaze._rasters import labelled
from fastmaze._rasters.boxes import Box
from fastmaze._rasters.inputs import searched_axes
from fastmaze._rasters.search import Seeds, on_a_wall, walls_in
from fastmaze._validation.arrays import as_array, values_and_mask
from fastmaze._validation.cells import as_cell, is_one_cell, refuse_tuple_of_arrays
from fastmaze._validation.options import as_initial

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._rasters.boxes import Integers
    from fastmaze._rasters.inputs import Layout
    from fastmaze._rasters.search import Layers
    from fastmaze._rasters.travel import Travel
    from fastmaze._types import Cell


def read_cell(name: str, cell: Any, layout: Layout) -> Cell:
    """One cell or one point."""
    if _are_points(cell):
        cells = _read_points(name, cell, layout)
        if len(cells) != 1:
            raise MazeError(f"{name} has {len(cells)} points; pass one")
        return tuple(cells[0].tolist())
    try:
        return _read_indices(name, cell, layout)
    except (CellError, TypeError) as error:
        if layout.coordinates is None:
            raise
        example = ", ".join(f"{dim!r}: ..." for dim in layout.dims)
        raise type(error)(f"{error}. To give coordinates, pass {{{example}}}") from None


def _read_indices(name: str, cell: Any, layout: Layout) -> Cell:
    if is_one_cell(cell) and len(cell) == len(layout.full_shape):  # such as (band, row, col)
        place = as_cell(name, cell, layout.full_shape)
        return tuple(place[axis] for axis in layout.axes)
    return as_cell(name, cell, layout.shape)


def read_sources(sources: Any, layout: Layout) -> Any:
    """An array of cells, or a mask of the searched shape, which may be a Dask array."""
    if _are_points(sources):
        return _read_points("sources", sources, layout)
    if not hasattr(sources, "__array__"):
        if is_one_cell(sources):
            return np.array([read_cell("sources", sources, layout)], np.int64)
        sources = _listed(sources)
    elif not hasattr(sources, "dtype"):
        sources = as_array(sources)
    if not isinstance(sources, list):
        shape = tuple(sources.shape[axis] for axis in searched_axes(sources.shape))
        if sources.dtype == bool:
            return layout.read("sources", sources)
        if sorted(shape) == sorted(layout.shape) and shape[1:] != (len(layout.shape),):
            raise TypeError(
                f"sources has dtype {sources.dtype}; a mask must be bool, as in sources > 0"
            )
        sources = as_array(sources)
    return _read_cells(sources, layout)


def _are_points(value: Any) -> bool:
    return isinstance(value, Mapping) and any(isinstance(key, str) for key in value)


def _read_points(name: str, points: Mapping[Any, Any], layout: Layout) -> Integers:
    if layout.coordinates is None:
        raise TypeError(
            f"{name} gives coordinates, but the raster has none; pass an xarray DataArray as the "
            f"raster, or pass {name} as (row, col)"
        )
    return labelled.cells_at_points(name, points, layout.coordinates, layout.dims)


def _listed(sources: Any) -> Any:
    """An array if the items make one, and otherwise a list, in which to look for the bad item."""
    if isinstance(sources, (str, bytes)) or not np.iterable(sources):
        raise TypeError(
            f"sources must be cells, a bool mask or a mapping of coordinates, got "
            f"{reprlib.repr(sources)}"
        )
    refuse_tuple_of_arrays("sources", sources)
    items = list(sources)
    try:
        array = as_array(items)
    except ValueError:
        return items
    return array if array.dtype.kind in "biu" and array.ndim > 1 else items


def _read_cells(cells: Any, layout: Layout) -> Integers:
    ndim = len(layout.shape)
    if type(cells) is np.ndarray and cells.dtype.kind in "iu":
        if cells.ndim < 2 and cells.size:
            return np.array([read_cell("sources", cells, layout)], np.int64)
        if cells.shape[1:] == (ndim,) and ((cells >= 0) & (cells < layout.shape)).all():
            return cells.astype(np.int64)
    checked = [read_cell(f"sources[{place}]", cell, layout) for place, cell in enumerate(cells)]
    return np.array(checked, np.int64).reshape(-1, ndim)


def cells_in(mask: NDArray[Any]) -> Integers:
    return np.argwhere(_selected(mask)).astype(np.int64, copy=False)


def count_in_rows(mask: NDArray[Any]) -> Any:
    return np.count_nonzero(_selected(mask), axis=-1)


def _selected(mask: NDArray[Any]) -> NDArray[Any]:
    values, missing = values_and_mask(mask)
    return values if missing is None else values & ~missing


def numbered(cells: Integers, initial: Any = None) -> Seeds:
    count = len(cells)
    distances = np.zeros(count) if initial is None else as_initial(initial, "sources", cells, count)
    return Seeds(cells, distances, np.arange(count, dtype=np.int64))


def snapped(ends: Seeds, snap: int, travel: Travel, box: Box, layers: Layers) -> Integers:
    """The nearest open cell to each end. The label -1 stands for `until`."""
    walls, cells = walls_in(layers), ends.cells.copy()
    for place in np.flatnonzero(walls.flat[box.indices_of(cells)]):
        here = Box.around(cells[place : place + 1])
        near = here.grown([snap] * walls.ndim) & box
        candidates = np.argwhere(~walls[box.slices(near)]) + near.start
        if not len(candidates):
            number = ends.labels[place]
            raise on_a_wall("until" if number < 0 else f"sources[{number}]", cells[place], snap)
        cells[place] = candidates[travel.lengths(here, candidates - cells[place]).argmin()]
    return cells
