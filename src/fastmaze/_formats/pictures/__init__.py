"""Mazes in pictures, one pixel a cell. `maze.py` puts the steps together."""
