"""A grid and its other arrays, where xarray or Dask needs them to be read together."""

from __future__ import annotations

import itertools
import sys
from typing import Any

from fastmaze import MazeError
from fastmaze._validation.grids import check_shape

_BY_CELL = ("cost", "blocked", "exits", "move_cost")


def read_together(grid: Any, options: dict[str, Any]) -> Any:
    """Returns the grid. It and the arrays in `options` are computed, if they are Dask's.

    One computation serves all, since a grid is often derived from its cost.
    """
    arrays = {"grid": grid} | {name: options[name] for name in _BY_CELL if name in options}
    _check_dimensions(arrays)
    dask = sys.modules.get("dask.base")
    lazy = {
        name: array for name, array in arrays.items() if dask and dask.is_dask_collection(array)
    }
    if dask is None or len(lazy) < 2:
        return grid
    for name in "grid", "cost":
        if len(shape := getattr(arrays.get(name), "shape", ())) in (2, 3):
            check_shape(tuple(shape), name)
    options.update(zip(lazy, dask.compute(*lazy.values()), strict=True))
    return options.pop("grid") if "grid" in lazy else grid


def _check_dimensions(arrays: dict[str, Any]) -> None:
    named = [
        (name, dims)
        for name, array in arrays.items()
        if isinstance(dims := getattr(array, "dims", None), tuple)
    ]
    for (first, dims), (second, others) in itertools.combinations(named, 2):
        shared = [dim for dim in dims if dim in others]
        if shared != [dim for dim in others if dim in dims]:
            order = ", ".join(map(repr, shared)) + (", ..." if len(shared) < len(others) else "")
            raise MazeError(
                f"{second} has the dimensions {others}, and {first} has {dims}; cells are matched "
                f"by position, so pass {second}.transpose({order})"
            )
