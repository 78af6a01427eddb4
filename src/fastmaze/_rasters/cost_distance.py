"""`cost_distance`: reads the arguments, then searches in memory or in chunks."""

from __future__ import annotations

import contextlib
import math
import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze import MazeError
from fastmaze._api.offsets import offsets
from fastmaze._extras import require_extra
from fastmaze._rasters import ends, labelled
from fastmaze._rasters.borders import Borders, Tiling
from fastmaze._rasters.boxes import Box
from fastmaze._rasters.chunks import border_dtype
from fastmaze._rasters.inputs import chunked_like, is_dask, read_rasters
from fastmaze._rasters.search import Patch, Seeds
from fastmaze._rasters.surface import CostSurface
from fastmaze._rasters.travel import Travel, tobler
from fastmaze._types import Cell, CellLike, CellsLike
from fastmaze._validation.arrays import as_array
from fastmaze._validation.cells import refuse_set
from fastmaze._validation.options import as_thread_count
from fastmaze._validation.rules import as_movement
from fastmaze._validation.scalars import as_flag, as_integer, as_number

if TYPE_CHECKING:
    from fastmaze._rasters.borders import Key
    from fastmaze._rasters.boxes import Integers
    from fastmaze._rasters.chunks import MaskRows
    from fastmaze._rasters.inputs import Layout
    from fastmaze._rasters.on_dask import ChunkedTree
    from fastmaze._rasters.search import Layers, Tree

    Report = Callable[[int, int], object]


def cost_distance(
    cost: ArrayLike,
    sources: CellsLike | Mapping[Any, Any],
    *,
    moves: int | Sequence[CellLike] | NDArray[np.integer[Any]] | None = None,
    spacing: float | Sequence[float] | None = None,
    height: ArrayLike | None = None,
    speed: Callable[[NDArray[np.float64]], ArrayLike] | None = None,
    initial: ArrayLike | None = None,
    toward: bool = False,
    until: CellLike | Mapping[Any, Any] | None = None,
    max_distance: float | None = None,
    snap: int = 0,
    workers: int = 1,
    progress: bool = False,
) -> CostSurface:
    """Find the least cost of travel from `sources` to every cell of a raster.

    This is `explore` under the conventions of GIS tools: eight moves (26 in 3-D), ``charge="mean"``
    and ``corners="ignore"``. It returns a `CostSurface`. A Dask raster is searched chunk by chunk
    on the current scheduler, so it may be larger than memory.

    Parameters
    ----------
    cost : NumPy array, Dask array or xarray DataArray
        The price of a unit of length in each cell. It is 2-D or 3-D, apart from axes of length 1.
        NaN, inf, masked cells and a DataArray's no-data value are walls. With `height` it may be
        one number.
    sources : cells, a bool raster, or points
        Points map a DataArray's dimensions to coordinates: ``{"x": [...], "y": [...]}``.
    moves : int or a sequence of offsets, optional
        As for `solve`.
    spacing : float, or one for each axis, optional
        The size of a cell. By default it comes from a DataArray's coordinates, and is otherwise 1.
        Longitude and latitude give metres.
    height : raster, optional
        Heights in the unit of length, in 2-D. A move then counts its time instead of its length:
        ``length / speed(rise / length)``.
    speed : function, optional
        Maps an array of gradients to speeds; 0 forbids a move. The default is Tobler's hiking
        function, in metres an hour.
    initial : array_like, optional
        A starting distance for each source, instead of 0.
    toward : bool
        Measure travel to the sources, instead of from them.
    until : cell or point, optional
        Stop there, as if `max_distance` were its distance.
    max_distance : float, optional
        Cells farther than this are unreached.
    snap : int
        A source or `until` on a wall moves to the nearest open cell that is at most this many cells
        away along each axis.
    workers : int
        The most threads for one search, which with Dask is one chunk. -1 is every core.
    progress : bool
        Show a progress bar, which counts visits to chunks. Needs tqdm.

    Examples
    --------
    >>> surface = cost_distance([[1, 3, 1, 1]], [(0, 0), (0, 3)], spacing=10)
    >>> surface.distance
    array([[ 0., 20., 10.,  0.]])
    >>> surface.source.tolist(), surface.path((0, 2)).tolist()
    ([[0, 0, 1, 1]], [[0, 3], [0, 2]])
    """
    layout, layers, flat_cost = read_rasters(cost, height)
    if speed is not None and height is None:
        raise MazeError("speed applies only with height; pass height, or omit speed")
    travel = _read_travel(layout, moves, spacing, speed, flat_cost, as_flag("toward", toward))
    if initial is not None:
        refuse_set("sources", sources)
    as_thread_count(workers)
    as_number("snap", as_integer("snap", snap), 0)
    job = Job(
        travel,
        ends.read_sources(sources, layout),
        initial,
        None if until is None else ends.read_cell("until", until, layout),
        math.inf if max_distance is None else as_number("max_distance", max_distance, 0),
        int(snap),
        int(workers),  # not their count here: -1 means every core of the machine that searches
    )
    search = _in_chunks if any(map(is_dask, layers.values())) else _in_memory
    with _reporting(as_flag("progress", progress)) as report:
        tree, last = search(layers, job, report)
    return CostSurface(layout, tree, travel.toward, {job.until: last} if job.until and last else {})


class Job(NamedTuple):
    """The checked arguments."""

    travel: Travel
    sources: Any  # cells or a mask
    initial: ArrayLike | None
    until: Cell | None
    limit: float
    snap: int
    workers: int


def _read_travel(
    layout: Layout, moves: Any, spacing: Any, speed: Any, flat_cost: float, toward: bool
) -> Travel:
    ndim, globe = len(layout.shape), None
    if moves is None:
        moves = 8 if ndim == 2 else 26
    steps = offsets(moves, ndim).astype(np.int64)
    named_moves = int(moves) if isinstance(moves, (int, np.integer)) else None
    if toward and not named_moves:  # the named sets have every move in both directions
        steps = -steps
    if spacing is None and layout.coordinates is not None:
        spacing, globe = labelled.spacing_of(layout.coordinates, layout.dims)
    sides = as_movement(layout.shape, spacing=spacing).arguments.spacing or (1.0,) * ndim
    if not (speed is None or callable(speed)):
        raise TypeError(
            f"speed must be a function of an array of gradients, got {reprlib.repr(speed)}"
        )
    return Travel(named_moves, steps, sides[-ndim:], globe, speed or tobler, flat_cost, toward)


@contextlib.contextmanager
def _reporting(progress: bool) -> Iterator[Report]:
    """A function that takes the number of new visits, and that of the chunks that still wait."""
    if not progress:
        yield lambda visited, waiting: None
        return
    require_extra("progress", "tqdm", "tqdm")
    from tqdm.auto import tqdm

    with tqdm(total=1, unit="visit") as bar:

        def report(visited: int, waiting: int) -> None:
            bar.total = bar.n + visited + waiting
            bar.update(visited)

        yield report
        bar.total = bar.n


def _off_walls(
    job: Job, sources: Seeds, snap: Callable[[Seeds], Integers]
) -> tuple[Seeds, Cell | None]:
    """Without `snap`, the search itself checks the sources."""
    if job.snap:
        sources = sources._replace(cells=snap(sources))
    if job.until is None:
        return sources, None
    last = Seeds(np.array([job.until], np.int64), np.zeros(1), np.full(1, -1, np.int64))
    return sources, tuple(snap(last)[0].tolist())


def _in_memory(layers: Layers, job: Job, report: Report) -> tuple[Tree, Cell | None]:
    box = Box.whole(next(iter(layers.values())).shape)
    cells = ends.cells_in(as_array(job.sources)) if job.sources.dtype == bool else job.sources
    sources, until = _off_walls(
        job,
        ends.numbered(cells, job.initial),
        lambda seeds: ends.snapped(seeds, job.snap, job.travel, box, layers),
    )
    patch = Patch(box, layers, job.travel, job.workers)
    layers.clear()  # frees a converted copy of the heights before the search takes its memory
    patch.check_sources(sources)
    tree = patch.search(sources, job.limit, until)
    report(1, 0)
    return tree, until


def _in_chunks(layers: Layers, job: Job, report: Report) -> tuple[ChunkedTree, Cell | None]:
    from fastmaze._rasters import on_dask

    arrays = list(layers.values())
    tiling = Tiling(arrays[0].chunks, job.travel.reach)
    cells, mask = job.sources, None
    if is_dask(job.sources):
        mask = chunked_like(arrays[0], job.sources)
        cells = np.empty((0, mask.ndim), np.int64)
        if job.snap or job.initial is not None:
            cells, mask = on_dask.list_mask(mask, tiling), None
    elif job.sources.dtype == bool:
        cells = ends.cells_in(job.sources)
    seeds, until = _off_walls(
        job,
        ends.numbered(cells, job.initial),
        lambda seeds: on_dask.snap_in_chunks(seeds, job.snap, job.travel, tiling, layers),
    )
    sources: dict[Key, Seeds | MaskRows] = {**tiling.split(seeds)}
    count = len(cells)
    if mask is not None:
        sources, count = on_dask.number_mask(mask, tiling)
        arrays.append(mask)
    borders = Borders(tiling, border_dtype(layers), job.travel, sources, job.limit, job.workers)
    tree = on_dask.ChunkedTree(arrays, borders, count)
    tree.settle(until, report)
    return tree, until
