"""The checks that only `geodesic` and its result need."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze import CellError, MazeError
from fastmaze._validation.arrays import first_cell, first_true, values_and_mask
from fastmaze._validation.cells import AXES, as_indices, is_one_cell, refuse_set
from fastmaze._wording import size_text

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastmaze._types import Shape, Walls

MAX_SIDE_RATIO = 1e100  # as in moves.py: squares stay finite


def check_no_free_cell(cost: NDArray[Any], walls: Walls) -> None:
    is_free = (cost == 0) & (walls == 0)
    if is_free.any():
        raise MazeError(
            f"cost at {first_cell(is_free)} is 0; geodesic needs a cost above 0 on every open "
            "cell, so pass a small one, as in np.maximum(cost, 1e-6)"
        )


def check_sides(shortest: float, longest: float) -> None:
    if longest > shortest * MAX_SIDE_RATIO:
        raise MazeError(
            f"spacing has sides of {shortest} and {longest}; for geodesic, one may be at most "
            f"{MAX_SIDE_RATIO} times another"
        )


def as_point(name: str, point: Any, shape: Shape) -> NDArray[np.float64]:
    values = _as_numbers(point)
    if values is None or values.shape != (len(shape),):
        raise TypeError(
            f"{name} must be {len(shape)} numbers, {_form(shape)}, got {reprlib.repr(point)}"
        )
    if not _is_inside(values, shape):
        raise _outside(name, values, shape)
    return values


def as_points(name: str, points: Any, shape: Shape) -> NDArray[np.float64]:
    """A row for each point. Points may be given in the same forms as cells."""
    refuse_set(name, points)
    if isinstance(points, Iterable) and not (
        hasattr(points, "__array__") or isinstance(points, (tuple, str, bytes))
    ):
        points = list(points)
    values = _as_numbers(points)
    is_ambiguous = isinstance(points, tuple) and all(getattr(row, "ndim", 0) for row in points)
    if values is None or is_ambiguous:  # a mask, or something to refuse
        try:
            indices = as_indices(name, points, shape)
        except TypeError:
            # That error asks for integers, so it may name a valid point instead of the bad one.
            if not is_ambiguous and isinstance(points, (list, tuple)) and not is_one_cell(points):
                for number, point in enumerate(points):
                    as_point(f"{name}[{number}]", point, shape)
            raise
        return np.column_stack(np.unravel_index(indices, shape)).astype(np.float64)
    if values.shape in ((0,), (len(shape),)):
        values = values.reshape(-1, len(shape))
    if values.shape[1:] != (len(shape),):
        raise TypeError(
            f"{name} has shape {values.shape}; pass one point, {_form(shape)}, or a row for each"
        )
    if (index := first_true(~_is_inside(values, shape))) is not None:
        raise _outside(f"{name}[{index}]", values[index], shape)
    return values


def _as_numbers(value: object) -> NDArray[np.float64] | None:
    try:
        array, mask = values_and_mask(value)
    except ValueError:  # ragged
        return None
    if mask is not None or array.dtype.kind not in "iuf":
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        return array.astype(np.float64)


def _is_inside(points: NDArray[np.float64], shape: Shape) -> Any:
    return ((points >= -0.5) & (points <= np.subtract(shape, 0.5))).all(axis=-1)


def _form(shape: Shape) -> str:
    return f"({', '.join(AXES[-len(shape) :])})"


def _outside(name: str, point: NDArray[np.float64], shape: Shape) -> CellError:
    return CellError(
        f"{name}={tuple(point.tolist())} is outside the {size_text(shape)} grid; pass "
        f"{_form(shape)}, each from -0.5 to the size of its axis minus 0.5"
    )
