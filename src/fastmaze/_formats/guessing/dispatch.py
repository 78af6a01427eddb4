"""Which format a file has. The content decides, in the order of the tests here."""

import os
import re
from pathlib import Path

import numpy as np

from fastmaze import FormatError
from fastmaze._formats import movingai, npy, ros
from fastmaze._formats.guessing import captions, characters, picture, refused, tables
from fastmaze._formats.guessing.json_keys import find_grid
from fastmaze._formats.guessing.numbers import refuse_solid_wall
from fastmaze._formats.legend import MARKS, WALL, Legend
from fastmaze._formats.limits import File, check_shape
from fastmaze._formats.puzzle import Puzzle, Reading
from fastmaze._formats.text import drawings, fields, json_grids, literals
from fastmaze._formats.text.cells import Cells, to_puzzle
from fastmaze._formats.text.lines import Lines, as_text, split_lines

# Netpbm, XBM and XPM. Two-column rows under "P1" are a maze of digits that starts at P.
_PICTURE_IN_TEXT = r"P[1-6f](?!(\s+\w\w)*\s*\Z)[\s#]|\s*#define \w+width|/\* XPM"
_ROS_KEYS = r"\bimage[\"']? *:", r"\b(resolution|free_thresh|occupied_thresh)[\"']? *:"
_DIGITS = re.compile(rf"\s*[{''.join(MARKS)}]*\d")


def folder_of(file: File) -> Path | None:
    """Where a ROS map's picture is looked for. A stream has no folder."""
    name = file if isinstance(file, (str, os.PathLike)) else getattr(file, "name", None)
    is_path = isinstance(name, (str, os.PathLike)) and os.path.isfile(name)
    return Path(name).parent if name and is_path else None


def read_content(content: bytes | str, legend: Legend, folder: Path | None) -> Reading:
    if isinstance(content, bytes):
        if content.startswith(np.lib.format.MAGIC_PREFIX):
            return _unless_solid(npy.read(content, legend), legend)
        top = as_text(content[:4096])
        if "\0" in top or re.match(_PICTURE_IN_TEXT, top):
            refused.refuse_archive(content)
            return picture.read(content, legend)
    content = as_text(content)  # under the same name, so that the bytes are freed
    return read_text(content, legend, folder)


def read_text(text: str, legend: Legend, folder: Path | None) -> Reading:
    if "\0" in text:
        raise FormatError("the file is not text; if it is a picture or .npy, load it as bytes")
    legend.refuse_margin()
    refused.refuse_other_formats(text)
    top = text[: ros.MAX_CHARACTERS]
    if all(re.search(key, top) for key in _ROS_KEYS) and "[[" not in top:
        return ros.read(text, legend, folder)
    lines = captions.without_comments(split_lines(text), legend)
    kinds, error_at, numbers = _read_lines(lines, legend)
    if legend.ends:  # they replace the file's marks, which are then floor
        puzzle = Puzzle((kinds == WALL).astype(np.uint8), None, None)
    else:
        puzzle = to_puzzle(kinds, error_at)
    return _unless_solid(Reading(puzzle, numbers), legend)


def _unless_solid(reading: Reading, legend: Legend) -> Reading:
    if not legend.says_what_is_wall:
        refuse_solid_wall(reading)
    return reading


def _read_lines(lines: Lines, legend: Legend) -> Cells:
    for place, row in enumerate(lines.rows[:20]):
        if re.fullmatch(r"(?i)\s*type\s+octile", row):
            return movingai.read(captions.keep(lines, place, len(lines.rows), legend), legend)
        if re.match(r"\s*[\[{]", row):
            may_be_json = place == 0 or captions.has_words(lines.rows[0])
            if may_be_json and (document := json_grids.decode(lines.after(place))) is not None:
                lines = captions.keep(lines, place, len(lines.rows), legend)
                return _read_rows(json_grids.read(lines, *find_grid(document, lines)), legend)
            break
    if literals.recognises(lines):
        return _read_rows(literals.read(lines), legend)
    if characters.is_one_digit_and_spaces(lines):  # whose top wall may look like a size line
        return characters.read(lines, legend)
    refused.refuse_barred_table(lines)
    return _read_rows(captions.without_captions(lines, legend), legend)


def _read_rows(rows: Lines | fields.Table, legend: Legend) -> Cells:
    if isinstance(rows, fields.Table):
        check_shape(rows.height, len(rows.fields_of(0)))
        if (strings := fields.as_characters(rows)) is None:
            return fields.read_numbers(rows, legend)
        return characters.read_cells(strings, legend, rows.error_at)
    if characters.is_framed(rows):
        cells = characters.read(rows, legend, frame="+-|" + drawings.BOXES)
    elif drawings.recognises(rows) and not (legend.names_floor and legend.characters & {*"+-|_"}):
        return drawings.read(rows, legend)  # whose size line counts rooms
    elif characters.is_one_digit_and_spaces(rows):
        cells = characters.read(rows, legend)
    elif tables.recognises(rows):
        cells = _read_rows(tables.read(rows, legend), legend)
        if not (rows.stated_size or rows.error_in_list):
            tables.refuse_empty_edges(rows, cells)
    elif any(map(_DIGITS.match, rows.rows[:2])):
        cells = characters.read_digits(rows, legend)
    elif rows.error_in_list:  # where no space is layout
        cells = characters.read_cells(rows.file, legend, rows.error)
    else:
        cells = characters.read(rows, legend)
    if rows.stated_size:
        place, height, width = rows.stated_size
        rows.check_size(place - rows.first, (height, width), cells.kinds.shape)
    return cells
