"""The index of `Maze.indexed`: hub labels over a nested dissection. Start with labels.pxd."""
