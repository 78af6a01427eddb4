"""Names for the types that the public interface uses, and the options that each call takes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

Cell: TypeAlias = tuple[int, ...]  # (row, col) or (layer, row, col)
Path: TypeAlias = list[Cell]
Shape: TypeAlias = tuple[int, ...]
Method: TypeAlias = Literal["auto", "bfs", "dijkstra", "astar"]
CellLike: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
CellsLike: TypeAlias = Iterable[CellLike] | ArrayLike
Options: TypeAlias = Mapping[str, object]  # a call's keyword arguments
Indices: TypeAlias = NDArray[np.int32]  # C-contiguous; cells are flat indices
Distances: TypeAlias = NDArray[Any]  # int32 with unit steps, float64 otherwise
Walls: TypeAlias = NDArray[np.uint8]  # C-contiguous; 0 is open


class _UnitRules(TypedDict, total=False):
    """The rules that keep unit steps, whatever their values."""

    exits: ArrayLike | None
    wrap: bool | Sequence[bool]


class _OtherRules(TypedDict, total=False):
    moves: int | Sequence[CellLike] | NDArray[np.integer[Any]] | None
    diagonal_cost: float | None
    corners: Literal["avoid", "cut", "ignore"] | None
    spacing: float | Sequence[float] | None
    cost: ArrayLike | None
    charge: Literal["entry", "mean"] | None
    move_cost: ArrayLike | None
    links: Iterable[Sequence[CellLike | float]] | NDArray[np.integer[Any]] | None


class RuleOptions(_OtherRules, _UnitRules, total=False):
    pass


class BlockedOption(TypedDict, total=False):
    blocked: CellsLike | None


class QueryOptions(BlockedOption, total=False):
    open_ends: bool
    max_distance: float | None


class RouteQueryOptions(QueryOptions, total=False):
    turn_cost: float | None
    heading: CellLike | None


class UnitStepOptions(_UnitRules, QueryOptions, total=False):
    pass


class RouteOptions(RuleOptions, RouteQueryOptions, total=False):
    pass


class FieldOptions(RuleOptions, QueryOptions, total=False):
    pass


class RuleAndBlockedOptions(RuleOptions, BlockedOption, total=False):
    pass
