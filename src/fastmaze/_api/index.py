"""Building and storing the index of `Maze.indexed`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from fastmaze._api.workers import run_batch
from fastmaze._binding.index import HubLabels
from fastmaze._storage import restore_array
from fastmaze._validation.memory import index_too_large
from fastmaze._validation.scalars import as_flag, as_number

if TYPE_CHECKING:
    from fastmaze._binding.terrain import Prepared, Terrain


def with_index(prepared: Prepared, max_bytes: object, progress: object) -> Prepared:
    most, shows_bar = as_number("max_bytes", max_bytes, 0), as_flag("progress", progress)
    if prepared.index is not None:
        if prepared.index.nbytes > most:
            raise index_too_large(most)
        return prepared
    index = HubLabels(prepared.terrain)
    index.dissect(most)
    try:
        index.clear(most, may_be_short=True)
        run_batch(index, 1, shows_bar)
    except OverflowError:  # a distance that 16 bits cannot hold
        index.clear(most, may_be_short=False)
        run_batch(index, 1, shows_bar)
    return index.added_to(prepared)


def index_fields(prepared: Prepared) -> dict[str, Any]:
    index = prepared.index
    if index is None:
        return {}
    return {"index_cells": index.cells, "index_pieces": index.pieces, "index_labels": index.labels}


def with_stored_index(prepared: Prepared, state: dict[str, Any]) -> Prepared:
    if "index_labels" not in state:
        return prepared
    if state["format"] < 4 and _meant_otherwise_in_format_3(prepared.terrain):
        return with_index(prepared, math.inf, progress=False)
    index = HubLabels(prepared.terrain)
    index.restore(
        restore_array(state["index_cells"], 1, "int32"),
        restore_array(state["index_pieces"], 2, "int32"),
        restore_array(state["index_labels"], 2, "uint16", "float64"),
    )
    return index.added_to(prepared)


def _meant_otherwise_in_format_3(terrain: Terrain) -> bool:
    """There, corners did not see `exits`, and a knight's move paid only for its last cell."""
    movement = terrain.rules.movement
    pays_on_entry = terrain.cost is not None and terrain.charge != "mean"
    return (terrain.exits is not None and bool(movement.sides)) or (
        pays_on_entry and movement.arguments.moves == 16
    )
