"""Shortest paths on grids: the path that textbook BFS returns, many times faster."""

from fastmaze._errors import CellError, MazeError
from fastmaze._searches import solve

__version__ = "0.1.0"

__all__ = ["CellError", "MazeError", "solve"]
