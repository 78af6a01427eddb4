"""The demo's terminal: a maze with square cells, of which only the changes are redrawn."""

from __future__ import annotations

import textwrap
import time
from typing import TYPE_CHECKING

from fastmaze._cli.colours import coloured

if TYPE_CHECKING:
    from blessed import Terminal

    from fastmaze._types import Cell, Walls

SYMBOLS = {"wall": "##", "start": "■ ", "goal": "★ ", "searched": "· ", "route": "• "}
_STATUS_LINES = 2
_RESIZE_SECONDS = 0.2  # between looks at the window's size, while waiting for a key


class Quit(Exception):
    """The viewer pressed q."""


class Screen:
    def __init__(self, terminal: Terminal, grid: Walls, fps: float) -> None:
        self.terminal, self.grid, self.frame_seconds = terminal, grid, 1 / fps
        self.looks = {"floor": "  "} | {
            part: coloured(symbol, part) if terminal.number_of_colors else symbol
            for part, symbol in SYMBOLS.items()
        }
        self.shown: dict[Cell, str] = {}
        self.status = ""
        self.size = (0, 0)

    def legend(self, names: dict[str, str]) -> str:
        return "  ".join(f"{self.looks[part]} {name}" for part, name in names.items())

    def wait_for_room(self) -> None:
        """Say so while the window is too small. The viewer may still quit."""
        terminal, (rows, cols) = self.terminal, self.grid.shape
        told = None
        while True:
            width, height = self.size = terminal.width, terminal.height
            if width >= 2 * cols and height >= rows + _STATUS_LINES:
                return
            if told != self.size:
                told = self.size
                words = (
                    f"Enlarge the window, or press q to quit. It is {width} columns by {height} "
                    f"lines, and this maze needs {2 * cols} by {rows + _STATUS_LINES}."
                )
                lines = textwrap.wrap(words, max(1, width - 1))[:height]
                print(terminal.clear + terminal.home + "\n".join(lines), end="", flush=True)
            self.read_key(_RESIZE_SECONDS)

    def draw(self, cells: dict[Cell, str], status: str) -> None:
        """Show `cells`, by the names in `looks`, over the bare maze. `status` has two lines."""
        terminal = self.terminal
        parts: list[str] = []
        if self.size != (terminal.width, terminal.height):
            self.wait_for_room()
            self.shown = {}
            parts.append(terminal.clear)
            for row, line in enumerate(self.grid.tolist()):
                parts.append(terminal.move_yx(row, 0))
                parts += [self.looks["wall" if wall else "floor"] for wall in line]
        for row, col in self.shown.keys() | cells.keys():
            look = cells.get((row, col), "floor")
            if look != self.shown.get((row, col)):
                parts += [terminal.move_yx(row, 2 * col), self.looks[look]]
        for row, words in enumerate(status.split("\n"), len(self.grid)):
            words = terminal.truncate(words, terminal.width - 1)
            parts += [terminal.move_yx(row, 0), words, terminal.clear_eol]
        self.shown, self.status = dict(cells), status
        print("".join(parts), end="", flush=True)  # one write a frame, so nothing flickers

    def pause(self, frames: float = 1) -> None:
        end = time.monotonic() + frames * self.frame_seconds
        while True:
            self.read_key(max(0, end - time.monotonic()))
            if time.monotonic() >= end:
                return

    def wait_for_key(self) -> None:
        while not self.read_key(_RESIZE_SECONDS):
            if self.size != (self.terminal.width, self.terminal.height):
                self.draw(self.shown, self.status)

    def read_key(self, seconds: float) -> bool:
        key = self.terminal.inkey(timeout=seconds)
        if key.lower() == "q":
            raise Quit
        return bool(key)
