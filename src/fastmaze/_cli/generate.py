"""fastmaze generate: make a maze, with a start and a goal in opposite corners."""

from __future__ import annotations

import argparse
import re
from pathlib import Path

import fastmaze
from fastmaze import MazeError
from fastmaze._cli import files
from fastmaze._cli.streams import say
from fastmaze._formats.limits import check_shape
from fastmaze._showing.colours import GOAL, START

UNSUITED_SUFFIXES = r"(?i)\.(jpe?g|p[bg]m|tiff?|webp|svg|pdf|npy|json|csv|map)"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rows", metavar="ROWS", type=int)
    parser.add_argument("cols", metavar="COLS", type=int)
    parser.add_argument("--seed", metavar="N", type=int, help="the same seed gives the same maze")
    parser.add_argument(
        "--loops",
        metavar="P",
        type=float,
        default=0.0,
        help="the fraction of dead ends to open, 0 to 1",
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", default="-", help="text, or a picture, one pixel per cell"
    )


def last_room(side: int) -> int:
    """Rooms are at odd places. At an even size, the last wall is two cells thick."""
    return side - 2 if side % 2 else side - 3


def run(options: argparse.Namespace) -> int:
    rows, cols, output = options.rows, options.cols, options.output
    if re.fullmatch(UNSUITED_SUFFIXES, Path(output).suffix):
        raise MazeError(f"-o {output}: cannot write a maze in that format; use .txt or .png")
    check_shape(max(rows, 0), max(cols, 0))  # `solve` must be able to read it
    grid = fastmaze.generate(rows, cols, seed=options.seed, loops=options.loops)
    ends = [(1, 1), (last_room(rows), last_room(cols))]
    if ends[0] == ends[1]:
        raise MazeError(
            f"a {rows}x{cols} maze has one room, too few for two ends; make a side 5 or more"
        )
    if output == "-":
        say(fastmaze.render(grid, ends))
    elif files.picture_format(output):
        picture = fastmaze.to_image(grid, scale=1)
        for (row, col), colour in zip(ends, (START, GOAL), strict=True):
            picture.putpixel((col, row), colour)
        files.write_picture(output, picture)
    else:
        files.write_whole(output, fastmaze.render(grid, ends).encode() + b"\n")
    return 0
