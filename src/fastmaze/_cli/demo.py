"""fastmaze demo: watch a player walk the shortest path."""

from __future__ import annotations

import argparse
import contextlib
import os
import signal
import sys
from typing import TYPE_CHECKING

import numpy as np

import fastmaze
from fastmaze import MazeError
from fastmaze._cli import files
from fastmaze._cli.screen import Quit, Screen
from fastmaze._cli.streams import is_terminal
from fastmaze._extras import require_extra
from fastmaze._formats.legend import Legend
from fastmaze._validation.scalars import as_number, as_seed

if TYPE_CHECKING:
    from collections.abc import Iterator

    from fastmaze._types import Cell, Walls


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", help="a maze (default: a random 15x27)")
    parser.add_argument("--loop", action="store_true", help="continue without waiting for keys")
    parser.add_argument("--show-search", action="store_true", help="animate the search first")
    parser.add_argument("--seed", metavar="N", type=int, help="the same seed gives the same demo")
    parser.add_argument("--fps", metavar="N", type=float, default=15, help="frames a second (15)")


def run(options: argparse.Namespace) -> int:
    # blessed would wait ten seconds for a terminal that does not answer its questions.
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.3")
    require_extra("demo", "blessed", "blessed")
    from blessed import Terminal

    fps = as_number("--fps", options.fps, 0.01, 100_000)
    if options.file is None:
        grid = fastmaze.generate(15, 27, seed=options.seed, loops=0.4)
    else:
        grid = files.read_maze(options.file, Legend()).puzzle.grid
    if options.file == "-":  # standard input held the maze, so take the keys from the terminal
        with contextlib.suppress(OSError), open("/dev/tty", "rb") as keyboard:
            os.dup2(keyboard.fileno(), sys.stdin.fileno())
    if not (is_terminal(sys.stdout) and is_terminal(sys.stdin)) or os.environ.get("TERM") == "dumb":
        raise MazeError(
            "the demo needs a terminal; run it in one, without pipes, or use fastmaze solve"
        )

    terminal = Terminal()
    screen = Screen(terminal, grid, fps)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as for Ctrl-C
    with (
        contextlib.suppress(Quit, KeyboardInterrupt),
        terminal.fullscreen(),
        terminal.cbreak(),
        terminal.hidden_cursor(),
    ):
        for player, goal in random_ends(grid, options.seed):
            play(screen, player, goal, options.loop, options.show_search)
    return 0


def random_ends(grid: Walls, seed: int | None) -> Iterator[tuple[Cell, Cell]]:
    """Endless random pairs of different cells that have a route between them."""
    rng = np.random.default_rng(None if seed is None else as_seed(seed))
    labels, sizes = fastmaze.components(grid)
    joined = labels[(labels > 0) & (sizes[labels] > 1)]  # the label of each cell with a neighbour
    if not len(joined):
        raise MazeError("no two open cells of this maze are joined; use another maze")
    while True:
        first, second = rng.choice(
            np.argwhere(labels == rng.choice(joined)), 2, replace=False
        ).tolist()
        yield (first[0], first[1]), (second[0], second[1])


def play(screen: Screen, player: Cell, goal: Cell, loop: bool, show_search: bool) -> None:
    search = fastmaze.explore(screen.grid, player, until=goal)
    path = search.path_to(goal) or []
    steps, discovered = len(path) - 1, int(search.reached.sum())
    cells: dict[Cell, str] = {}
    names = {"start": "player", "goal": "goal"}
    if show_search:
        names |= {"searched": "searched", "route": "route"}
    legend = screen.legend(names)

    def show(step: int, found: int, keys: str = "q quits") -> None:
        status = f"{step} of {steps} steps, {found} cells discovered\n{keys:24}{legend}"
        screen.draw(cells | {goal: "goal", path[step]: "start"}, status)

    show(0, 1 if show_search else discovered, "q quits" if loop else "any key walks, q quits")
    if loop:
        screen.pause(frames=8)
    else:
        screen.wait_for_key()
    if show_search:
        # A cell is discovered when its parent is visited.
        children = np.bincount(search.parent[search.reached], minlength=screen.grid.size)
        found = 0
        for row, col in search.order.tolist():
            cells[row, col] = "searched"
            found += int(children[row * screen.grid.shape[1] + col])
            show(0, found)
            screen.pause(frames=0.25)
        for cell in reversed(path):
            cells[cell] = "route"
            show(0, discovered)
            screen.pause(frames=0.5)
    for step in range(1, len(path)):
        cells.pop(path[step - 1], None)
        show(step, discovered)
        screen.pause()
    screen.pause(frames=4)
