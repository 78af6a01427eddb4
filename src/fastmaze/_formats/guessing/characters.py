"""Mazes of one character a cell: which characters are walls, and which spaces are cells."""

import re
import string
from collections import Counter
from collections.abc import Callable

import numpy as np

from fastmaze import FormatError
from fastmaze._api.searches import distance
from fastmaze._formats.legend import (
    FLOOR,
    FLOOR_CHARACTERS,
    GOAL,
    MARKS,
    NAME_THE_WALLS,
    NAME_THEM,
    START,
    WALL,
    WALL_CHARACTERS,
    Legend,
)
from fastmaze._formats.limits import check_shape
from fastmaze._formats.text.cells import (
    Cells,
    Kinds,
    check_even_rows,
    first_cells,
    map_characters,
    read_characters,
)
from fastmaze._formats.text.lines import MOST_EXAMINED, ErrorAt, Lines
from fastmaze._wording import counted

_QUOTED = re.compile(r"\s*\[?([\"']).*\1\]?")
_FRAME_EDGE = re.compile(r"\s*[+┌╔┏╭└╚┗╰] *[-─═━][-─═━ ]*[+┐╗┓╮┘╝┛╯]")
_POSTS = re.compile(r"(?![│║┃])[+─-╿]")
_LONE_WALL_CHARACTERS = "*@"  # walls only where no others are: they also mark paths and players
_ROUTE_CHARACTERS = "*+•@~<>^v←↑→↓"


def is_framed(lines: Lines) -> bool:
    """Whether it is drawn with four corners and no other posts, round at least one row."""
    inside, edges = lines.rows[1:-1], map(_FRAME_EDGE.fullmatch, (lines.rows[0], lines.rows[-1]))
    return any(inside) and all(edges) and not any(map(_POSTS.search, inside))


def is_one_digit_and_spaces(lines: Lines) -> bool:
    """Whether a digit is used like "#", among spaces that do not split the rows into a table."""
    if not (digit := re.search("[0-9]", lines.rows[0])):
        return False
    return (
        all(map(re.compile(f"[{digit[0]} {''.join(MARKS)}]*").fullmatch, lines.rows))
        and any(2 * digit[0] in row for row in lines.rows)
        and len({len(row.split()) for row in lines.rows if row}) > 1
    )


def read(lines: Lines, legend: Legend, frame: str = "") -> Cells:
    """Read lines of a file, where spaces may be cells or layout, and may have been trimmed."""
    _refuse_what_is_not_cells(lines, legend)
    kind_of = _choose_kinds(lines.rows, legend, lines.error, frame)
    has_dots = kind_of(".") != GOAL and any("." in row for row in lines.rows)
    spaces_are_cells = not has_dots or any(" " in row.lstrip() for row in lines.rows)
    if not spaces_are_cells:
        check_even_rows(list(map(len, lines.rows)), lines.error)
    kinds = read_characters(lines.rows, kind_of, lines.error).kinds
    _refuse_broken_rows(lines, kind_of)

    # Spaces beside an outer wall are layout. Beside open ground, they are more of it.
    left = min(len(row) - len(row.lstrip()) for row in lines.rows if row)
    above = 0
    if spaces_are_cells:
        above, below, right = _open_ground_around(lines, kinds[:, left:])
        left = left if _is_mostly_wall(kinds[:, left]) else 0
        if above or below or right:
            check_shape(above + len(kinds) + below, kinds.shape[1] + right)
            kinds = np.pad(kinds, ((above, below), (0, right)), constant_values=kind_of(" "))
    return Cells(kinds[:, left:], lambda row, col, why: lines.error(row - above, col + left, why))


def read_cells(rows: list[str], legend: Legend, error_at: ErrorAt) -> Cells:
    """Read a list or table, where every character is a cell."""
    check_even_rows(list(map(len, rows)), error_at)
    return read_characters(rows, _choose_kinds(rows, legend, error_at), error_at)


def read_digits(lines: Lines, legend: Legend) -> Cells:
    rows = [row.strip() for row in lines.rows]
    check_even_rows(list(map(len, rows)), lines.error)
    walls = "".join(digit for digit in string.digits if int(digit) > (legend.threshold or 0))
    kind_of = legend.for_characters(walls, string.digits, has_numbers=True)
    kinds = read_characters(rows, kind_of, lines.error).kinds
    text = "".join(rows)
    if text.isdigit():
        legend.require_a_number()
    return Cells(kinds, lines.error, [number for number in range(10) if str(number) in text])


def _choose_kinds(
    rows: list[str], legend: Legend, error_at: ErrorAt, frame: str = ""
) -> Callable[[str], int]:
    """What some characters mean depends on which others the maze has."""
    check_shape(len(rows), max(map(len, rows)))
    text = "".join(rows)

    def doubt(characters: str, why: str) -> FormatError:
        row = next(place for place, row in enumerate(rows) if set(characters) & set(row))
        return error_at(row, min(rows[row].find(c) for c in characters if c in rows[row]), why)

    walls = "".join(character for character in WALL_CHARACTERS if character in text) + frame
    walls = walls or next((c for c in _LONE_WALL_CHARACTERS if c in text), "")
    floor = "O" if walls == "X" and "." not in text and text.count("O") > 1 else ""
    chosen = {stroke: WALL for stroke in frame if stroke not in legend.characters}
    if legend.named is None and walls:
        has_other_walls = bool(walls.strip("Xx" + frame))
        crosses = text.count("X") + text.count("x") if has_other_walls else 0
        if crosses == 1 and not legend.ends:
            why = "a single X among other walls could be a mark; write a goal as G"
            raise doubt("Xx", f"{why}, or {NAME_THE_WALLS}")
        if crosses == 1:
            chosen |= {"X": FLOOR, "x": FLOOR}
            legend.notes.append("read the single X as a mark, and so as floor")
        elif crosses and _is_solution(rows, "Xx"):
            raise doubt("Xx", f"the X's from here could be walls or a route; {NAME_THE_WALLS}")
        route = "".join(c for c in _ROUTE_CHARACTERS if c in text and c not in walls)
        if route and _is_solution(rows, route):
            floor += route
    kind_of = legend.for_characters(walls, FLOOR_CHARACTERS + floor)

    counts = Counter(text[:20_000])  # a sample
    floors = sum(count for character, count in counts.items() if kind_of(character) == FLOOR)
    for mark in (m for m in MARKS if kind_of(m) > WALL and counts[m] > max(2, 2 * floors)):
        if (legend.named is None or legend.names_floor) and not legend.ends:
            why = f"there are too many {mark}'s for marks; if they are floor or walls"
            raise doubt(mark, f"{why}, {NAME_THEM}")
        chosen[mark] = FLOOR
        legend.notes.append(f"read {mark} as floor, since there are too many for marks")
    # Pac-Man layouts have "%" for walls, and a single dot is the goal.
    is_pacman = (
        "%" in text and kind_of("%") == WALL and kind_of(".") != WALL and not legend.names_floor
    )
    if is_pacman and text.count(".") == 1 and GOAL not in map(kind_of, set(text)):
        chosen["."] = GOAL
    return lambda character: chosen.get(character, kind_of(character))


def _is_solution(rows: list[str], characters: str) -> bool:
    """Whether `characters` form one line, from start to goal or between gaps in the outer wall."""
    route = GOAL + 1  # one more kind of cell
    table = MARKS | dict.fromkeys(WALL_CHARACTERS, WALL) | dict.fromkeys(characters, route)
    kinds = map_characters(rows, lambda character: table.get(character, FLOOR))
    ends = first_cells(kinds == START, 2) + first_cells(kinds == GOAL, 2)
    edge = np.ones(kinds.shape, bool)
    edge[1:-1, 1:-1] = False
    if not ends and np.mean(kinds[edge] == WALL) > 0.5:
        ends = first_cells(edge & (kinds == route), 3)
    off_route = kinds <= WALL
    steps = off_route.size - np.count_nonzero(off_route) - 1  # of a line through all the rest
    return len(ends) == 2 and steps in (
        distance(off_route, ends[0], ends[1]),
        distance(off_route, ends[0], ends[1], moves=8, corners="ignore"),
    )


def _refuse_what_is_not_cells(lines: Lines, legend: Legend) -> None:
    """Refuse text that would be read as a wrong maze if the caller named the walls."""
    top = "".join(row[:MOST_EXAMINED] for row in lines.rows[:10])
    if {*"_|"} <= set(top) <= {*"_| .", *MARKS}:
        raise lines.error(0, 0, "a drawing in underscores needs its top wall, as in ' _ _'; add it")
    if not {*"\"'"} & legend.characters and all(map(_QUOTED.fullmatch, lines.rows)):
        raise lines.error(0, 0, "the rows are in quotes; remove them, or make a JSON list of them")


def _refuse_broken_rows(lines: Lines, kind_of: Callable[[str], int]) -> None:
    """Refuse a blank line or a short last row, if every row starts with a wall."""
    *rows, last = lines.rows
    if len(rows) < 2 or set(map(kind_of, {row[0] for row in lines.rows if row})) != {WALL}:
        return
    if "" in rows:
        raise lines.error(rows.index(""), 0, "a blank line inside the maze; remove it")
    width = len(rows[0])
    if len(last) < width - 2 and all(len(row) == width for row in rows):
        length = counted(len(last), "cell")
        why = f"the last row has {length} and the others have {width}, as if cut off"
        raise lines.error(len(rows), len(last), f"{why}; complete it, with '.' for floor")


def _open_ground_around(lines: Lines, kinds: Kinds) -> tuple[int, int, int]:
    """Count the blank rows above and below, and columns to the right, that belong to the maze."""
    width = len(lines.unstripped(0))
    if any(len(lines.unstripped(row)) != width for row in range(len(kinds))):
        return 0, 0, 0

    def rows_beyond(edge: int, step: int) -> int:
        count = 0
        is_outer_wall = kinds[edge, 0] == kinds[edge, -1] == WALL and _is_mostly_wall(kinds[edge])
        while not is_outer_wall and lines.unstripped(edge + step * (count + 1)) == " " * width:
            count += 1
        return count

    right = 0 if _is_mostly_wall(kinds[:, -1]) else width - max(map(len, lines.rows))
    return rows_beyond(0, -1), rows_beyond(len(kinds) - 1, 1), right


def _is_mostly_wall(kinds: Kinds) -> bool:
    return bool(np.mean(kinds == WALL) >= 0.5)
