"""The Moving AI benchmark formats: .map grids and .scen queries."""

import re
from typing import NamedTuple

from fastmaze._formats.legend import Legend
from fastmaze._formats.limits import check_shape
from fastmaze._formats.text.cells import Cells, read_characters
from fastmaze._formats.text.lines import Lines, quoted
from fastmaze._types import Cell
from fastmaze._wording import counted


class Scenario(NamedTuple):  # pickles refer to it by this module's name
    """A query, with its published distance for eight moves and no cut corners."""

    start: Cell
    goal: Cell
    distance: float


def read(lines: Lines, legend: Legend) -> Cells:
    header = "\n".join(row.strip().lower() for row in lines.rows[1:4])
    size = dict(re.findall(r"(?m)^(height|width)\s+([1-9]\d{0,17})$", header))
    if len(size) < 2 or not header.endswith("\nmap"):
        why = "expected the lines 'height N', 'width N' and 'map'; correct the header"
        raise lines.error(1 + len(size), 0, why)
    height, width = int(size["height"]), int(size["width"])
    check_shape(height, width)

    body = lines.after(4)
    advice = "correct the header, or check whether the file was cut off"
    for row, line in enumerate(body.rows):
        if len(line) != width:
            cells = counted(len(line), "cell")
            why = f"this row has {cells}, but the header says width {width}; {advice}"
            raise body.error(row, min(len(line), width), why)
    if len(body.rows) != height:
        rows = counted(len(body.rows), "row")
        why = f"the map has {rows}, but the header says height {height}; {advice}"
        raise body.error(min(len(body.rows), height), 0, why)
    # G is ground and S is swamp. In a warehouse, E and S are stations.
    return read_characters(body.rows, legend.for_characters("@OTWotw", ".EGSegs", {}), body.error)


def read_scenarios(lines: Lines) -> list[Scenario]:
    if lines.rows[0].lower().split()[0] == "version":
        lines = lines.after(1)
    return [_read_scenario(lines, row) for row, line in enumerate(lines.rows) if line]


def _read_scenario(lines: Lines, row: int) -> Scenario:
    fields = list(re.finditer(r"\S+", lines.rows[row]))
    if len(fields) < 9:
        parts = "bucket, map, width, height, start x, start y, goal x, goal y and distance"
        why = f"this line has {counted(len(fields), 'field')}; a query has 9: {parts}"
        raise lines.error(row, len(lines.rows[row]), why)
    *whole, length = fields[-7:]  # the map's name may hold spaces
    for field in *whole, length:
        pattern = r"\d+(\.\d*)?([eE][-+]?\d+)?" if field is length else r"\d{1,18}"
        if not re.fullmatch(pattern, field[0]):
            why = f"{quoted(field[0])} is not a size, coordinate or distance; correct it"
            raise lines.error(row, field.start(), why)
    width, height, x, y, goal_x, goal_y = (int(field[0]) for field in whole)
    if max(x, goal_x) >= width or max(y, goal_y) >= height:
        why = f"an end lies outside the map, which is {width} wide and {height} high; correct it"
        raise lines.error(row, whole[2].start(), why)
    return Scenario((y, x), (goal_y, goal_x), float(length[0]))
