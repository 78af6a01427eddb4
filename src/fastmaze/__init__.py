"""Shortest paths on grids: the path that textbook BFS returns, many times faster."""

from fastmaze._errors import CellError, MazeError
from fastmaze._maze import Maze
from fastmaze._results.components import Components
from fastmaze._results.exploration import Exploration
from fastmaze._results.flow import Flow
from fastmaze._results.traversal import Traversal
from fastmaze._searches import components, distance, explore, explore_graph, flow, nearest, solve
from fastmaze._smooth import smooth

__version__ = "0.1.0"

__all__ = [
    "CellError",
    "Components",
    "Exploration",
    "Flow",
    "Maze",
    "MazeError",
    "Traversal",
    "components",
    "distance",
    "explore",
    "explore_graph",
    "flow",
    "nearest",
    "smooth",
    "solve",
]
