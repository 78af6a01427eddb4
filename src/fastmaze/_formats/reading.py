"""`parse`, `load` and `load_scenarios`: they find the format, and hand over to its reader."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from fastmaze._errors import FormatError
from fastmaze._formats import movingai, npy, ros
from fastmaze._formats.legend import Legend
from fastmaze._formats.limits import check_bytes, read_within_limit
from fastmaze._formats.pictures import maze as pictures
from fastmaze._formats.refused import refuse_barred_table, refuse_other_formats
from fastmaze._formats.text import characters, digits, drawings, json_grids, literals, tables
from fastmaze._formats.text.captions import check_stated_size, without_captions
from fastmaze._formats.text.lines import split_lines

if TYPE_CHECKING:
    from fastmaze._formats.limits import File
    from fastmaze._formats.movingai import Scenario
    from fastmaze._formats.puzzle import Puzzle, Reading

# Netpbm, XBM and XPM. Two-column rows under "P1" are a maze of digits that starts at P.
_PICTURE_IN_TEXT = r"P[1-6f](?!(\s+\w\w)*\s*\Z)[\s#]|\s*#define \w+width|/\* XPM"


def parse(
    text: str, *, walls: str | None = None, floor: str | None = None, threshold: float | None = None
) -> Puzzle:
    """Read a maze from text: characters, a drawing, numbers, JSON or a Moving AI map.

    Parameters
    ----------
    text : str
    walls : str, optional
        The characters that are walls, or the numbers, separated by commas. All others are then
        floor, or the usual marks.
    floor : str, optional
        Instead of `walls`, what is open. All else but the marks is wall.
    threshold : float, optional
        Instead of either: the numbers above it are walls, and so is NaN.

    Raises
    ------
    FormatError
        With the line, the column and the way out, if the text is broken or ambiguous.

    Examples
    --------
    >>> grid, start, goal = parse("S#.\\n..G")
    >>> grid.tolist(), start, goal
    ([[0, 1, 0], [0, 0, 0]], (0, 0), (1, 2))
    >>> parse("0.1, 0.9, 0.2", threshold=0.5).grid.tolist()
    [[0, 1, 0]]
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, got {type(text).__name__}; read files with load")
    return _read_text(text, Legend(walls, floor, threshold), folder=None).puzzle


def load(
    file: File,
    *,
    walls: str | None = None,
    floor: str | None = None,
    threshold: float | None = None,
) -> Puzzle:
    """Read a maze from a path or an open file: text as for `parse`, .npy, a picture or a ROS map.

    The content decides the format, not the name. A picture needs Pillow, and a ROS map PyYAML too.
    For a picture, `walls` or `floor` is "dark" or "light" (walls are dark by default), and
    `threshold` is the darkest grey, 0 to 255, that counts as light. Without it, the picture's own
    tones decide.
    """
    return read_maze(file, Legend(walls, floor, threshold)).puzzle


def load_scenarios(file: File) -> list[Scenario]:
    """Read the queries of a Moving AI .scen file, as named tuples ``(start, goal, distance)``.

    The cells are (row, col), although the file gives x first. The map's name and size in the file
    are not checked against any map.
    """
    return movingai.read_scenarios(split_lines(_as_text(read_within_limit(file))))


def read_maze(file: File, legend: Legend) -> Reading:
    content = read_within_limit(file)
    if isinstance(content, bytes):
        if npy.recognises(content):
            return npy.read(content, legend)
        top = _as_text(content[:4096])
        if "\0" in top or re.match(_PICTURE_IN_TEXT, top):
            return pictures.read(content, legend)
    content = _as_text(content)
    return _read_text(content, legend, _folder_of(file))


def _read_text(text: str, legend: Legend, folder: Path | None) -> Reading:
    """A format is a module with `recognises` and `read`."""
    check_bytes(len(text))
    if "\0" in text:
        raise FormatError("the file is not text; if it is a picture or .npy, load it as bytes")
    refuse_other_formats(text)
    if ros.recognises(text):
        return ros.read(text, legend, folder)
    lines = split_lines(text)
    if document := json_grids.decode(lines):
        return json_grids.read(document, legend)
    if movingai.recognises(lines):
        return movingai.read(lines, legend)
    if literals.recognises(lines):
        return literals.read(lines, legend)

    refuse_barred_table(lines)
    body = without_captions(lines, legend)
    if drawings.recognises(body):  # whose size line counts rooms
        return drawings.read(body, legend)
    form = next((form for form in (tables, digits) if form.recognises(body)), characters)
    reading: Reading = form.read(body, legend)
    check_stated_size(body, reading.puzzle.grid.shape)
    return reading


def _as_text(content: bytes | str) -> str:
    if isinstance(content, str):
        return content
    # A byte that is no UTF-8 does no harm in a title, and is an unknown character in a maze.
    return content.decode(json.detect_encoding(content), "replace")


def _folder_of(file: File) -> Path | None:
    name = file if isinstance(file, (str, os.PathLike)) else getattr(file, "name", None)
    is_path = isinstance(name, (str, os.PathLike)) and os.path.isfile(name)
    return Path(name).parent if name and is_path else None
