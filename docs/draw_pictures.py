"""Draws the README's picture: python docs/draw_pictures.py"""

from pathlib import Path

import fastmaze

grid = fastmaze.generate(23, 71, seed=5, loops=0.35)
start, goal = (1, 1), (21, 69)
heat = fastmaze.explore(grid, start).distance
picture = fastmaze.to_image(grid, fastmaze.solve(grid, start, goal), heat=heat, scale=11)
picture.save(Path(__file__).with_name("maze.png"), optimize=True)
