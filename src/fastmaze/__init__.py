"""Shortest paths on grids: the path that textbook BFS returns, many times faster."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from fastmaze._api.batches import distance_many, distance_matrix, solve_many
from fastmaze._api.crowd import Crowd
from fastmaze._api.generate import generate
from fastmaze._api.geodesic import geodesic
from fastmaze._api.maze import Maze
from fastmaze._api.offsets import offsets
from fastmaze._api.plan import plan
from fastmaze._api.searches import (
    components,
    distance,
    explore,
    explore_graph,
    flow,
    nearest,
    solve,
    solve_array,
)
from fastmaze._api.smooth import line_of_sight, smooth
from fastmaze._errors import CellError, FormatError, MazeError
from fastmaze._results.components import Components
from fastmaze._results.exploration import Exploration
from fastmaze._results.flow import Flow
from fastmaze._results.geodesic import Geodesic
from fastmaze._results.traversal import Traversal
from fastmaze._types import Cell, Path

if TYPE_CHECKING:
    from fastmaze._formats.puzzle import Puzzle
    from fastmaze._formats.reading import load, load_scenarios, parse
    from fastmaze._showing.pictures import to_image
    from fastmaze._showing.text import render
else:
    # Imported on first use: a program that only searches need not wait for them.
    _LATER = {
        "Puzzle": "_formats.puzzle",
        **dict.fromkeys(["load", "load_scenarios", "parse"], "_formats.reading"),
        "to_image": "_showing.pictures",
        "render": "_showing.text",
    }

    def __getattr__(name):
        if name not in _LATER:
            raise AttributeError(f"module 'fastmaze' has no attribute {name!r}")
        globals()[name] = getattr(_import_module(f"fastmaze.{_LATER[name]}"), name)
        return globals()[name]

    def __dir__():
        return [*__all__, "__version__"]


__version__ = "0.1.0"

__all__ = [
    "Cell",
    "CellError",
    "Components",
    "Crowd",
    "Exploration",
    "Flow",
    "FormatError",
    "Geodesic",
    "Maze",
    "MazeError",
    "Path",
    "Puzzle",
    "Traversal",
    "components",
    "distance",
    "distance_many",
    "distance_matrix",
    "explore",
    "explore_graph",
    "flow",
    "generate",
    "geodesic",
    "line_of_sight",
    "load",
    "load_scenarios",
    "nearest",
    "offsets",
    "parse",
    "plan",
    "render",
    "smooth",
    "solve",
    "solve_array",
    "solve_many",
    "to_image",
]
