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

import numpy as np

import fastmaze
from fastmaze import CellError, MazeError
from fastmaze._cli import files
from fastmaze._cli.colours import coloured
from fastmaze._cli.streams import complain, is_terminal, say
from fastmaze._formats.guessing.numbers import ask_about
from fastmaze._formats.guessing.outline import GAPS_NOTE, find_outline
from fastmaze._formats.guessing.picture import MARGIN_NOTE
from fastmaze._formats.legend import Legend
from fastmaze._formats.limits import MAX_CELLS
from fastmaze._showing.colours import route_colour_for
from fastmaze._showing.pictures import usual_scale
from fastmaze._showing.route import draw_route
from fastmaze._validation.cells import as_cell
from fastmaze._wording import counted, size_text

if TYPE_CHECKING:
    from PIL import Image

    from fastmaze._formats.puzzle import Reading
    from fastmaze._types import Cell, Path, Walls

NO_ROUTE = 1
PIPE_SIDE = 200  # the most rows and columns to print, when the output is not a terminal
PARTS = {"#": "wall", ".": "floor", "o": "route", "S": "start", "G": "goal"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="text, .npy, a picture or a ROS map; - is standard input"
    )
    for end in "--start", "--goal":
        parser.add_argument(end, metavar="R,C", type=cell, help="row and column, counted from 0")
    parser.add_argument(
        "--walls",
        metavar="W",
        help="the characters or numbers (as in 1,2) that are walls; dark or light for a picture",
    )
    parser.add_argument("--floor", metavar="F", help="what is open; use it instead of --walls")
    parser.add_argument(
        "--threshold",
        metavar="T",
        type=float,
        help="numbers above it are walls; in a picture, the lowest brightness that is light",
    )
    parser.add_argument(
        "--margin",
        action=argparse.BooleanOptionalAction,
        help="read the space outside a picture's outer wall as wall (default: if there is one)",
    )
    parser.add_argument("--moves", type=int, choices=(4, 8), default=4, help="8 allows diagonals")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("-o", "--output", metavar="PICTURE", help="also draw it, as in solved.png")
    parser.add_argument("--scale", metavar="N", type=int, help="with -o, a cell's side in pixels")


def cell(text: str) -> Cell:
    try:
        row, col = map(int, text.strip("() ").split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a cell; write it as in 3,14") from None
    return row, col


def run(options: argparse.Namespace) -> int:
    if options.output is not None and not files.picture_format(options.output):
        raise MazeError(
            f"-o {options.output} must end in one of {', '.join(files.PICTURE_FORMATS)}"
        )
    if options.scale is not None and (options.output is None or options.scale < 1):
        raise MazeError(f"--scale {options.scale} must be 1 or more, and go with -o PICTURE")
    ends = (options.start, options.goal) if options.start and options.goal else ()
    legend = Legend(options.walls, options.floor, options.threshold, options.margin, ends)
    reading = files.read_maze(options.file, legend, options.output)
    puzzle = reading.puzzle
    grid, start, goals = choose_ends(reading, legend, options.start, options.goal)
    path = fastmaze.nearest(grid, start, goals, moves=options.moves)
    goal = path[-1] if path else goals[0]
    distance = measure(path, options.moves) if path else None
    if options.output is not None:
        files.write_picture(options.output, draw(reading, path, options.scale))

    if options.json:
        say(json.dumps({"start": start, "goal": goal, "distance": distance, "path": path}))
    else:
        is_shown = show(puzzle.grid, path or [start, goal])
        result = counted(len(path) - 1, "step") if path else "no route"
        length = f", length {distance:.2f}" if path and options.moves == 8 else ""
        target = goal if path or len(goals) == 1 else f"any of {len(goals)} goals"
        say(f"{size_text(grid.shape)} maze: {result} from {start} to {target}{length}")
        if not is_shown and options.output is None:
            say("It is too large to show here; add -o solved.png for a picture.")
    for note in legend.notes:
        complain(f"note: {note}")
    if not path and not np.isin(reading.numbers, [0, 1]).all():
        complain(f"no route; {ask_about(reading.numbers)}")
    return 0 if path else NO_ROUTE


def choose_ends(
    reading: Reading, legend: Legend, start: Cell | None, goal: Cell | None
) -> tuple[Walls, Cell, list[Cell]]:
    """The ends given, or else those marked, or else the two gaps in the outer wall."""
    puzzle = reading.puzzle
    grid = puzzle.grid
    for name, given in ("--start", start), ("--goal", goal):
        if given and grid[as_cell(name, given, grid.shape)]:
            hint = ask_about(reading.numbers) if np.size(reading.numbers) else "check --walls"
            if MARGIN_NOTE in legend.notes:
                hint += ", or if it is in the margin, pass --no-margin"
            raise CellError(
                f"{name} {given[0]},{given[1]} is on a wall; pick another cell, or {hint}"
            )
    start, goals = start or puzzle.start, goal or puzzle.goal
    if start and goals:
        return grid, start, goals if isinstance(goals, list) else [goals]
    if start or goals:
        missing = "goal" if start else "start"
        raise MazeError(f"the maze marks no {missing}; pass --{missing} R,C")
    no_ends = (
        "the maze marks no ends, and has no outer wall with just two gaps; pass --start R,C and "
        "--goal R,C"
    )
    if reading.has_sought_gaps:
        if grid.mean() > 0.5:  # mostly wall, so dark and light may be swapped
            raise MazeError(f"{no_ends}, or check --walls dark or light")
        raise MazeError(f"{no_ends}, and --margin if no route may go round it")
    sealed, gaps = find_outline(grid, is_picture=False)
    if len(gaps) != 2:
        raise MazeError(no_ends)
    has_margin = not np.array_equal(sealed, grid)
    legend.notes.append(f"{GAPS_NOTE}. The margin outside it is wall" if has_margin else GAPS_NOTE)
    return sealed, gaps[0], gaps[1:]


def measure(path: Path, moves: int) -> float:
    if moves == 4:
        return len(path) - 1
    return math.fsum(itertools.starmap(math.dist, itertools.pairwise(path)))


def draw(reading: Reading, path: Path | None, scale: int | None) -> Image.Image:
    """Draw the path, on the original picture if the file was one."""
    grid = reading.puzzle.grid
    rows, cols = grid.shape
    scale = scale or usual_scale(grid)
    if grid.size * scale**2 > MAX_CELLS:
        raise MazeError(f"--scale {scale} is past the limit of {MAX_CELLS:,} pixels; lower it")
    picture = reading.picture or fastmaze.to_image(grid, scale=1)
    from PIL import Image

    ink = route_colour_for(picture)
    picture = picture.resize((cols * scale, rows * scale), Image.Resampling.NEAREST)
    if path:
        draw_route(picture, grid, path, ink, widen=True)
    return picture


def show(grid: Walls, path: Path) -> bool:
    """Print the maze if it fits."""
    on_terminal = is_terminal(sys.stdout)
    width, height = shutil.get_terminal_size() if on_terminal else (PIPE_SIDE, PIPE_SIDE + 1)
    rows, cols = grid.shape
    if rows >= height or cols > width:
        return False
    text = fastmaze.render(grid, path)
    if on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        pad = " " if 2 * cols <= width else ""  # two columns make a square
        text = text.translate({ord(c): coloured(c + pad, part) for c, part in PARTS.items()})
    say(text)
    return True
