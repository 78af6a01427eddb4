"""Draws the manual's pictures: python docs/draw_pictures.py"""

import doctest
import io
from pathlib import Path

import fastmaze

DOCS = Path(__file__).parent


def read_examples(page):
    text = page.read_text(encoding="utf-8").replace("```", "")
    return doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)


def draw_maze():
    grid = fastmaze.generate(23, 71, seed=5, loops=0.35)
    start, goal = (1, 1), (21, 69)
    heat = fastmaze.explore(grid, start).distance
    picture = fastmaze.to_image(grid, fastmaze.solve(grid, start, goal), heat=heat, scale=11)
    picture.save(DOCS / "maze.png", optimize=True)


def draw_figures(page):
    """Run the page's examples, and save each figure that they make under its own name."""
    import matplotlib.pyplot as plt
    from PIL import Image

    doctest.DebugRunner().run(read_examples(page))
    for name in plt.get_figlabels():
        full_colour = io.BytesIO()
        plt.figure(name).savefig(full_colour, format="png", dpi=90)
        picture = Image.open(full_colour).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
        picture.save(DOCS / f"{name}.png", optimize=True)
    plt.close("all")


if __name__ == "__main__":
    draw_maze()
    for page in "rasters.md", "rules.md", "straight-lines.md":
        draw_figures(DOCS / page)
