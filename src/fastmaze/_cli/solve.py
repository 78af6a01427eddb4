"""fastmaze solve: print a maze with its shortest path."""

from __future__ import annotations

import argparse
import itertools
import json
import math
import os
import shutil
import sys
from typing import TYPE_CHECKING

import fastmaze
from fastmaze import CellError, MazeError
from fastmaze._cli import files
from fastmaze._formats import pictures
from fastmaze._formats.outline import box_outline
from fastmaze._showing.pictures import draw_route, usual_scale
from fastmaze._validation.cells import as_cell

if TYPE_CHECKING:
    from PIL import Image

    from fastmaze._types import Cell, Path, Walls

NO_ROUTE = 1
PIPE_SIDE = 200  # the "screen" when the output is no terminal
COLOURS = {"#": "34;44", ".": "2", "o": "1;33", "S": "1;30;42", "G": "1;37;41"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="text, .npy or a picture; - is standard input")
    for end in "--start", "--goal":
        parser.add_argument(end, metavar="R,C", type=cell, help="row and column, counted from 0")
    parser.add_argument(
        "--walls", metavar="W", help="the characters that are walls; dark or light for a picture"
    )
    parser.add_argument("--moves", type=int, choices=(4, 8), default=4, help="8 allows diagonals")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("-o", "--output", metavar="PICTURE", help="also draw it, as in solved.png")


def cell(text: str) -> Cell:
    try:
        row, col = map(int, text.strip("() ").split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is no cell; write it as in 3,14") from None
    return row, col


def run(options: argparse.Namespace) -> int:
    if options.output is not None:
        if not files.picture_format(options.output):
            raise MazeError(
                f"-o {options.output} must end in one of {', '.join(files.PICTURE_FORMATS)}"
            )
        files.refuse_to_overwrite(options.file, options.output)
    puzzle, content = files.read_maze(options.file, options.walls)
    grid, start, goals = choose_ends(puzzle, options.start, options.goal)
    path = fastmaze.nearest(grid, start, goals, moves=options.moves)
    goal = path[-1] if path else goals[0]
    distance = path and measure(path, options.moves)
    if options.output is not None:
        files.write_picture(options.output, draw(puzzle.grid, path, content))

    if options.json:
        print(json.dumps({"start": start, "goal": goal, "distance": distance, "path": path}))
    else:
        is_shown = show(puzzle.grid, path or [start, goal])
        rows, cols = grid.shape
        result = f"{len(path) - 1} step{'s' * (len(path) != 2)}" if path else "no route"
        length = f", length {distance:.2f}" if path and options.moves == 8 else ""
        target = goal if path or len(goals) == 1 else f"any of {len(goals)} goals"
        print(f"{rows}x{cols} maze: {result} from {start} to {target}{length}")
        if not is_shown and options.output is None:
            print("It is too large to show here; add -o solved.png for a picture.")
    return 0 if path else NO_ROUTE


def choose_ends(
    puzzle: fastmaze.Puzzle, start: Cell | None, goal: Cell | None
) -> tuple[Walls, Cell, list[Cell]]:
    """The ends given, or else those marked, or else the two gaps in the outer wall."""
    grid = puzzle.grid
    for name, given in ("--start", start), ("--goal", goal):
        if given and grid[as_cell(name, given, grid.shape)]:
            raise CellError(
                f"{name} {given[0]},{given[1]} is on a wall; pick another cell, or check --walls"
            )
    start, goals = start or puzzle.start, goal or puzzle.goal
    if start and goals:
        return grid, start, goals if isinstance(goals, list) else [goals]
    if start or goals:
        missing = "goal" if start else "start"
        raise MazeError(f"the maze marks no {missing}; pass --{missing} R,C")
    outline = box_outline(grid)
    if outline is None or len(outline.gaps) != 2:
        raise MazeError(
            "the maze marks no ends, and has no outer wall with just two gaps; "
            "pass --start R,C and --goal R,C"
        )
    return outline.sealed, outline.gaps[0], outline.gaps[1:]


def measure(path: Path, moves: int) -> float:
    return (
        len(path) - 1
        if moves == 4
        else math.fsum(itertools.starmap(math.dist, itertools.pairwise(path)))
    )


def draw(grid: Walls, path: Path | None, content: bytes | str) -> Image.Image:
    if isinstance(content, bytes) and pictures.recognises(content):
        from PIL import Image

        original, scale = pictures.open_picture(content), 1
        paper = Image.new("RGBA", original.size, "white")
        picture = Image.alpha_composite(paper, original).convert("RGB")
    else:
        picture, scale = fastmaze.to_image(grid), usual_scale(grid)
    # Wide enough to see when the whole picture is on a screen, even if that covers some walls.
    width = max((scale + 1) // 2, max(picture.size) // 300 + 1 | 1)
    draw_route(
        picture, path or [], scale, width, end_width=max(scale, 3 * width - 2 if scale < 4 else 0)
    )
    return picture


def show(grid: Walls, path: Path) -> bool:
    """Print the maze if it fits."""
    on_terminal = sys.stdout.isatty()
    width, height = shutil.get_terminal_size() if on_terminal else (PIPE_SIDE, PIPE_SIDE + 1)
    rows, cols = grid.shape
    if rows >= height or cols > width:
        return False
    text = fastmaze.render(grid, path)
    if on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        pad = " " * (2 * cols <= width)  # two columns make a square
        text = text.translate(
            {ord(c): f"\x1b[{code}m{c}{pad}\x1b[0m" for c, code in COLOURS.items()}
        )
    print(text)
    return True
