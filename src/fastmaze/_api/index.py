"""Building and storing the index of `Maze.indexed`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from fastmaze._api.workers import run_batch
from fastmaze._binding.index import HubLabels
from fastmaze._storage import restore_array
from fastmaze._validation.index import too_large
from fastmaze._validation.scalars import as_flag, as_number

if TYPE_CHECKING:
    from fastmaze._binding.terrain import Terrain


def with_index(terrain: Terrain, max_bytes: object, progress: object) -> Terrain:
    most, shows_bar = as_number("max_bytes", max_bytes, 0), as_flag("progress", progress)
    if terrain.index is not None:
        if terrain.index.nbytes > most:
            raise too_large(most)
        return terrain
    index = HubLabels(terrain)
    index.dissect(most)
    try:
        index.clear(True, most)
        run_batch(index, 1, shows_bar)
    except OverflowError:  # a distance that 16 bits cannot hold
        index.clear(False, most)
        run_batch(index, 1, shows_bar)
    return index.terrain


def index_fields(terrain: Terrain) -> dict[str, Any]:
    index = terrain.index
    if index is None:
        return {}
    return {"index_cells": index.cells, "index_pieces": index.pieces, "index_labels": index.labels}


def with_stored_index(terrain: Terrain, state: dict[str, Any]) -> Terrain:
    if "index_labels" not in state:
        return terrain
    index = HubLabels(terrain)
    index.restore(
        restore_array(state["index_cells"], 1, "int32"),
        restore_array(state["index_pieces"], 2, "int32"),
        restore_array(state["index_labels"], 2, "uint16", "float64"),
    )
    return index.terrain
