"""Names for the types that cross the public interface."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, TypedDict

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Cell: TypeAlias = tuple[int, int]
Path: TypeAlias = list[Cell]
CellLike: TypeAlias = "Sequence[SupportsIndex] | NDArray[np.integer[Any]]"
CellsLike: TypeAlias = "Iterable[CellLike] | ArrayLike"
Indices: TypeAlias = "NDArray[np.int32]"  # C-contiguous; cells are row * cols + col
Distances: TypeAlias = "NDArray[Any]"  # int32 with unit steps, float64 otherwise
Walls: TypeAlias = "NDArray[np.uint8]"  # C-contiguous and 2-D; 0 is open


class RuleOptions(TypedDict, total=False):
    moves: int | Sequence[CellLike] | NDArray[np.integer[Any]]
    diagonal_cost: float | None
    corners: str | None
    cost: ArrayLike | None
    wrap: bool | tuple[bool, bool]


class BlockedOption(TypedDict, total=False):
    blocked: CellsLike | None


class QueryOptions(BlockedOption, total=False):
    open_ends: bool
    max_distance: float | None


class SearchOptions(RuleOptions, QueryOptions, total=False):
    pass


class ComponentsOptions(RuleOptions, BlockedOption, total=False):
    pass
