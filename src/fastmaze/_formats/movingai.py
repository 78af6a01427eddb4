"""The Moving AI benchmark formats: .map grids and .scen queries."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from fastmaze._formats.limits import check_shape
from fastmaze._formats.puzzle import Reading
from fastmaze._formats.text.cells import kinds_of_characters, to_puzzle
from fastmaze._formats.text.lines import quoted

if TYPE_CHECKING:
    from fastmaze._formats.legend import Legend
    from fastmaze._formats.text.lines import Lines
    from fastmaze._types import Cell


class Scenario(NamedTuple):  # pickles refer to it by this module's name
    """A query, with its published distance for eight moves and no cut corners."""

    start: Cell
    goal: Cell
    distance: float


def _header_row(lines: Lines) -> int | None:
    rows = enumerate(lines.rows[:10])
    return next((place for place, row in rows if re.fullmatch(r"(?i)\s*type\s+octile", row)), None)


def recognises(lines: Lines) -> bool:
    return _header_row(lines) is not None


def read(lines: Lines, legend: Legend) -> Reading:
    lines = lines.after(_header_row(lines) or 0)
    header = [*lines.rows[:4], "", "", ""]
    size = {}
    for row in 1, 2:
        match = re.fullmatch(r"(height|width)\s+([1-9]\d{0,17})", header[row].strip().lower())
        if not match or match[1] in size:
            raise lines.error(
                row, 0, "expected the lines 'height N' and 'width N'; mend the header"
            )
        size[match[1]] = int(match[2])
    if header[3].strip().lower() != "map":
        raise lines.error(3, 0, "expected the line 'map'; mend the header")
    height, width = size["height"], size["width"]
    check_shape(height, width)

    body = lines.after(4)
    advice = "correct the header, or check whether the file was cut off"
    for row, line in enumerate(body.rows):
        if len(line) != width:
            why = f"this row has {len(line)} cells, but the header says width {width}; {advice}"
            raise body.error(row, min(len(line), width), why)
    if len(body.rows) != height:
        why = f"the map has {len(body.rows)} rows, but the header says height {height}; {advice}"
        raise body.error(min(len(body.rows), height), 0, why)
    kind_of = legend.for_characters("@OTWotw", ".GSgs", marks={})  # G is ground, and S is swamp
    return Reading(to_puzzle(kinds_of_characters(body.rows, kind_of, body.error), body.error))


def read_scenarios(lines: Lines) -> list[Scenario]:
    if lines.rows[0].lower().split()[0] == "version":
        lines = lines.after(1)
    return [_read_scenario(lines, row) for row, line in enumerate(lines.rows) if line]


def _read_scenario(lines: Lines, row: int) -> Scenario:
    fields = list(re.finditer(r"\S+", lines.rows[row]))
    if len(fields) < 9:
        raise lines.error(
            row,
            len(lines.rows[row]),
            f"this line has {len(fields)} fields; a query has 9: bucket, map, width, height, "
            "start x, start y, goal x, goal y and distance",
        )
    *whole, length = fields[-7:]  # the map's name may hold spaces
    for field in *whole, length:
        pattern = r"\d+(\.\d*)?([eE][-+]?\d+)?" if field is length else r"\d{1,18}"
        if not re.fullmatch(pattern, field[0]):
            raise lines.error(
                row, field.start(), f"{quoted(field[0])} is no size, place or distance; correct it"
            )
    width, height, x, y, goal_x, goal_y = (int(field[0]) for field in whole)
    if max(x, goal_x) >= width or max(y, goal_y) >= height:
        why = f"an end lies outside the map, which is {width} wide and {height} high; correct it"
        raise lines.error(row, whole[2].start(), why)
    return Scenario((y, x), (goal_y, goal_x), float(length[0]))
