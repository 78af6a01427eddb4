"""Shortest paths on grids: the path that textbook BFS returns, many times faster."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"


class MazeError(ValueError):
    """An argument has the right type but a value that cannot be used."""


class CellError(MazeError):
    """A cell lies outside the grid, or on a wall."""


class FormatError(MazeError):
    """A maze file is broken or ambiguous. The message says where, and how to fix it."""


# Any other name is imported on first use, so that a program waits only for what it needs. Each
# is listed twice: for type checkers, and with its module in _NAMES.
if TYPE_CHECKING:
    from fastmaze._api.batches import distance_many as distance_many
    from fastmaze._api.batches import distance_matrix as distance_matrix
    from fastmaze._api.batches import solve_many as solve_many
    from fastmaze._api.crowd import Crowd as Crowd
    from fastmaze._api.field_of_view import field_of_view as field_of_view
    from fastmaze._api.fields import explore as explore
    from fastmaze._api.fields import flow as flow
    from fastmaze._api.generate import generate as generate
    from fastmaze._api.geodesic import geodesic as geodesic
    from fastmaze._api.graphs import explore_graph as explore_graph
    from fastmaze._api.maze import Maze as Maze
    from fastmaze._api.mutable import LiveFlow as LiveFlow
    from fastmaze._api.mutable import MutableMaze as MutableMaze
    from fastmaze._api.offsets import offsets as offsets
    from fastmaze._api.plan import plan as plan
    from fastmaze._api.regions import components as components
    from fastmaze._api.searches import distance as distance
    from fastmaze._api.searches import nearest as nearest
    from fastmaze._api.searches import solve as solve
    from fastmaze._api.searches import solve_array as solve_array
    from fastmaze._api.smooth import line_of_sight as line_of_sight
    from fastmaze._api.smooth import smooth as smooth
    from fastmaze._formats.puzzle import Puzzle as Puzzle
    from fastmaze._formats.reading import load as load
    from fastmaze._formats.reading import load_scenarios as load_scenarios
    from fastmaze._formats.reading import parse as parse
    from fastmaze._rasters.cost_distance import cost_distance as cost_distance
    from fastmaze._rasters.surface import CostSurface as CostSurface
    from fastmaze._results.components import Components as Components
    from fastmaze._results.exploration import Exploration as Exploration
    from fastmaze._results.flow import Flow as Flow
    from fastmaze._results.geodesic import Geodesic as Geodesic
    from fastmaze._results.traversal import Traversal as Traversal
    from fastmaze._showing.pictures import to_image as to_image
    from fastmaze._showing.text import render as render
    from fastmaze._types import Cell as Cell
    from fastmaze._types import Path as Path
else:
    _NAMES = {
        "_api.batches": "distance_many distance_matrix solve_many",
        "_api.crowd": "Crowd",
        "_api.field_of_view": "field_of_view",
        "_api.fields": "explore flow",
        "_api.generate": "generate",
        "_api.geodesic": "geodesic",
        "_api.graphs": "explore_graph",
        "_api.maze": "Maze",
        "_api.mutable": "LiveFlow MutableMaze",
        "_api.offsets": "offsets",
        "_api.plan": "plan",
        "_api.regions": "components",
        "_api.searches": "distance nearest solve solve_array",
        "_api.smooth": "line_of_sight smooth",
        "_formats.puzzle": "Puzzle",
        "_formats.reading": "load load_scenarios parse",
        "_rasters.cost_distance": "cost_distance",
        "_rasters.surface": "CostSurface",
        "_results.components": "Components",
        "_results.exploration": "Exploration",
        "_results.flow": "Flow",
        "_results.geodesic": "Geodesic",
        "_results.traversal": "Traversal",
        "_showing.pictures": "to_image",
        "_showing.text": "render",
        "_types": "Cell Path",
    }
    _MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}
    __all__ = sorted([*_MODULES, "CellError", "FormatError", "MazeError"])

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module 'fastmaze' has no attribute {name!r}")
        globals()[name] = getattr(_import_module(f"fastmaze.{_MODULES[name]}"), name)
        return globals()[name]

    def __dir__():
        return [*__all__, "__version__"]


def _unpickle(name: str, state: object) -> object:
    """Pickles refer to this function and a public name, so that a class can move to any module."""
    return getattr(_import_module(__name__), name)._restore(state)
