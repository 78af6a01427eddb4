"""Draws the manual's pictures: python -m docs.draw_pictures

Most of them show the results of a page's examples. Its function gets the names that those define.
"""

import io
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from PIL import Image

import fastmaze
from docs.pages import run_examples
from fastmaze._showing import colours

DOCS = Path(__file__).parent
WALL, ROUTE, START, GOAL = (
    np.divide(colour, 255) for colour in (colours.WALL, colours.ROUTE, colours.START, colours.GOAL)
)
WATER = Patch(color="lightblue", label="no data (water)")


def new_figure(width, height, rows=1, cols=1, background="white"):
    figure, axes = plt.subplots(rows, cols, figsize=(width, height), layout="constrained")
    for panel in figure.axes:
        panel.set(xticks=[], yticks=[], facecolor=background)
    return figure, axes


def plot(axes, cells, *style, **options):
    """Matplotlib takes (x, y), which is (col, row)."""
    return axes.plot(*np.transpose(cells)[::-1], *style, **options)


def add_legend(figure, *extra, ncols=None):
    """Below the figure: everything in it that has a label, and the `extra` entries."""
    handles = [handle for axes in figure.axes for handle in axes.get_legend_handles_labels()[0]]
    handles = [*{handle.get_label(): handle for handle in handles}.values(), *extra]
    figure.legend(
        handles=handles, loc="outside lower center", ncols=ncols or len(handles), frameon=False
    )


def line(label, **style):
    return plt.Line2D([], [], label=label, **style)


def solved_maze(picture, distances):
    """A picture from `to_image`, with a legend."""
    figure, axes = new_figure(8, 0.5 + 7.1 * picture.height / picture.width)
    axes.imshow(picture.convert("RGB"), interpolation="nearest")
    ramp = plt.cm.ScalarMappable(
        plt.Normalize(0, distances.max()), ListedColormap(colours.RAMP / 255)
    )
    figure.colorbar(ramp, ax=axes, label="moves from the start", shrink=0.9, pad=0.02)
    named = {"start": START, "goal": GOAL, "shortest path": ROUTE, "wall": WALL}
    add_legend(figure, *(Patch(color=colour, label=name) for name, colour in named.items()))
    return figure


def maze():
    grid = fastmaze.generate(23, 71, seed=5, loops=0.35)
    start, goal = (1, 1), (21, 69)
    heat = fastmaze.explore(grid, start).distance
    picture = fastmaze.to_image(grid, fastmaze.solve(grid, start, goal), heat=heat, scale=11)
    return solved_maze(picture, heat)


def tutorial(page):
    return solved_maze(page.picture, page.distances)


def frontier():
    grid, start, goal = fastmaze.parse(
        "......#...\n..#...#.#.\n.S#.....#.\n..#.###.#G\n......#...\n.##......."
    )
    search = fastmaze.explore(grid, start)
    distance, last = search.distance, search.distance[goal]
    shades = {"not found yet": "white", "finished": "#cfe3f5", "frontier": "#ffd54a", "wall": WALL}
    figure, panels = new_figure(8, 6, 2, 2)
    for axes, depth in zip(panels.flat, (2, 5, last, last), strict=True):
        state = np.select([grid != 0, distance == depth, distance < depth], [3, 2, 1])
        palette = ListedColormap(list(shades.values()))
        axes.pcolormesh(
            *np.indices(grid.shape)[::-1], state, cmap=palette, edgecolors="silver", linewidth=0.3
        )
        axes.set(title=f"All cells up to distance {depth} are found", aspect=1)
        axes.invert_yaxis()
        for cell, mark in (start, "S"), (goal, "G"):
            axes.text(*cell[::-1], mark, ha="center", va="center", weight="bold", size=13)
        path = search.path_to(goal)
        for cell in map(tuple, np.argwhere(search.reached & (distance <= depth))):
            if axes is panels[1, 1] and cell != start:
                here = np.array(cell[::-1])
                step = np.unravel_index(search.parent[cell], grid.shape)[::-1] - here
                colour, width = (ROUTE, 0.09) if cell in path else ("gray", 0.03)
                begin, length = (0.25, 0.4) if cell == goal else (-0.25, 0.55)  # clear of the G
                arrow = {"head_width": 0.25, "head_length": 0.25, "length_includes_head": True}
                axes.arrow(
                    *here + begin * step,
                    *length * step,
                    color=colour,
                    width=width,
                    zorder=3,
                    **arrow,
                )
            elif cell not in (start, goal):
                axes.text(*cell[::-1], distance[cell], ha="center", va="center")
    panels[1, 1].set_title("Backtracing follows the parents")
    add_legend(
        figure,
        *(Patch(facecolor=shade, edgecolor="gray", label=name) for name, shade in shades.items()),
        line("start", marker=r"$\mathbf{S}$", color="black", linestyle="", markeredgewidth=0),
        line("goal", marker=r"$\mathbf{G}$", color="black", linestyle="", markeredgewidth=0),
        line("to the parent", marker=r"$\leftarrow$", color="gray", linestyle="", markersize=12),
        line("the path", marker=r"$\leftarrow$", color=ROUTE, linestyle="", markersize=12),
        ncols=4,
    )
    return figure


def flee(page):
    figure, axes = new_figure(7.6, 2.5, background="dimgray")
    shown = axes.imshow(page.danger.distance, cmap="YlOrBr_r")
    figure.colorbar(shown, label="distance from the threat", shrink=0.9, pad=0.02)
    for factor, style in (-1.01, "k:"), (-1.6, "b"):
        plot(axes, page.flee_map(factor).path_from(page.agent), style, label=f"factor {factor}")
    plot(axes, page.agent, "wo", markeredgecolor="k", label="agent")
    plot(axes, page.threat, "rX", markeredgecolor="w", markersize=10, label="threat")
    add_legend(figure, Patch(color="dimgray", label="wall"))
    return figure


def show_heights(page, axes):
    aspect = 1 / np.cos(np.radians(float(page.height.lat.mean())))
    return axes.imshow(page.height, cmap="gray", vmin=0, aspect=aspect)


def plot_ends(page, axes):
    plot(axes, page.route[0], "o", color=START, markeredgecolor="w", label="start")
    plot(axes, page.route[-1], "s", color=GOAL, markeredgecolor="w", label="goal")


def terrain(page):
    figure, (left, right) = new_figure(8.4, 4.7, cols=2, background="lightblue")
    left.set_title("The quickest route")
    figure.colorbar(show_heights(page, left), label="height in metres", shrink=0.7)
    plot(left, page.route, "r", label="route")
    plot_ends(page, left)

    right.set_title("The team that arrives first")
    land = 0 * page.height
    right.imshow(land, cmap=ListedColormap(["dimgray"]), aspect=left.get_aspect())
    teams = ListedColormap(["#66c2a5", "#fc8d62", "#b3a2d9", "#ffd92f"])
    team = page.reach.source.where(page.reach.source >= 0)
    right.imshow(team, cmap=teams, aspect=right.get_aspect(), interpolation="nearest")
    right.contour(page.reach.distance, levels=range(1, 12), colors="black", linewidths=0.4)
    plot(right, page.bases, "k^", label="base")
    areas = [Patch(color=shade, label=f"team {n}") for n, shade in enumerate(teams.colors)]
    areas.append(Patch(color="dimgray", label="not reached"))
    add_legend(figure, line("each full hour", color="k", linewidth=0.4), WATER, *areas, ncols=6)
    return figure


def corridor(page):
    figure, axes = new_figure(6, 4.7, background="lightblue")
    figure.colorbar(show_heights(page, axes), label="height in metres", shrink=0.8, location="left")
    extra = 100 * (page.through / page.through.min() - 1).where(page.corridor)
    shown = axes.imshow(extra, cmap="autumn", aspect=axes.get_aspect())
    figure.colorbar(shown, label="% slower than the quickest route", shrink=0.8)
    plot_ends(page, axes)
    add_legend(figure, WATER)
    return figure


def slopes(page):
    figure, axes = new_figure(6, 4.8, background="lightblue")
    figure.colorbar(show_heights(page, axes), label="height in metres", shrink=0.8)
    plot(axes, page.up.path(page.summit), "r", label="the quickest walk up")
    plot(axes, page.gentle.path(page.summit), "b", label="the shortest road of at most 20%")
    plot(axes, page.valley, "wo", markeredgecolor="k", label="valley")
    plot(axes, page.summit, "k^", label="summit")
    axes.set(xlim=(190, 290), ylim=(335, 265))
    add_legend(figure, WATER, ncols=2)
    return figure


def robot(page):
    figure, axes = new_figure(6.6, 4.1)
    shades = ListedColormap(["white", "lightgray", "black"])
    axes.imshow(page.margin.astype(int) + page.walls, cmap=shades, interpolation="nearest")
    plot(axes, page.path, ":", label="path")
    plot(axes, page.waypoints, "r.-", label="waypoints")
    for row, col in page.waypoints:
        axes.add_patch(plt.Circle((col, row), page.radius / 0.05, color="red", alpha=0.2))
    body = line("robot", color="red", alpha=0.2, marker="o", markersize=12, linestyle="")
    areas = Patch(color="lightgray", label="margin"), Patch(color="black", label="wall")
    add_legend(figure, body, *areas)
    return figure


def geodesic(page):
    by_moves = fastmaze.explore(page.yard, page.source, moves=8)
    cell = tuple(round(coordinate) for coordinate in page.point)
    shown = ("Eight moves", by_moves, by_moves.path_to(cell)), ("geodesic", page.field, page.line)
    figure, panels = new_figure(7.6, 3.7, cols=2)
    for axes, (title, field, way) in zip(panels, shown, strict=True):
        axes.set_title(title)
        axes.imshow(page.yard, cmap="Greys")
        axes.contour(field.distance, range(10, 110, 10), colors="gray", linewidths=0.7)
        plot(axes, way, "r", label="the way to the source")
        plot(axes, page.source, "ko", label="source")
    rings = line("every 10 cells of distance", color="gray", linewidth=0.7)
    add_legend(figure, rings, Patch(color="black", label="wall"))
    return figure


FROM_PAGES = {
    "tutorial.md": [tutorial],
    "recipes.md": [flee],
    "rasters.md": [terrain, corridor, slopes],
    "robots.md": [robot],
    "straight-lines.md": [geodesic],
}


def save(figure, name, folder):
    full_colour = io.BytesIO()
    figure.savefig(full_colour, format="png", dpi=100, bbox_inches="tight")
    plt.close(figure)
    picture = Image.open(full_colour).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
    picture.save(folder / f"{name}.png", optimize=True)


def draw_all(folder):
    for draw in maze, frontier:
        save(draw(), draw.__name__, folder)
    for name, drawings in FROM_PAGES.items():
        page = run_examples(DOCS / name)
        for draw in drawings:
            save(draw(page), draw.__name__, folder)


if __name__ == "__main__":
    draw_all(DOCS)
