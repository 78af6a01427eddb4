"""Mazes drawn with lines: "+--+", box-drawing characters or underscores.

A post is a point where walls can meet. Each post, each wall between two posts and each room becomes
one cell.
"""

import re
import unicodedata

import numpy as np
from numpy.typing import ArrayLike

from fastmaze import FormatError
from fastmaze._formats.legend import FLOOR, GOAL, NAME_THE_WALLS, START, WALL, Legend
from fastmaze._formats.limits import check_shape
from fastmaze._formats.text.cells import Cells, Kinds, first_cells, map_characters, read_characters
from fastmaze._formats.text.lines import MOST_EXAMINED, Lines

_IN_ROOMS = " .·*•<>^v←↑→↓\N{NO-BREAK SPACE}"  # floor, and the ways to show a route
_CUT_OFF = "the drawing looks cut off; complete its bottom wall"

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
VERTICAL, HORIZONTAL = UP | DOWN, LEFT | RIGHT
_WORDS = {"UP": UP, "DOWN": DOWN, "LEFT": LEFT, "RIGHT": RIGHT}
_WORDS |= {"VERTICAL": VERTICAL, "HORIZONTAL": HORIZONTAL}
# A box-drawing character's name lists its arms, as in "LIGHT DOWN AND RIGHT".
_ARMS = {
    box: sum(_WORDS.get(word, 0) for word in unicodedata.name(box).split())
    for box in map(chr, range(0x2500, 0x2580))
    if "DIAGONAL" not in unicodedata.name(box)
}
BOXES = "".join(_ARMS)


def recognises(lines: Lines) -> bool:
    has_dashes = any(re.search(r"[+o]-+[+o]", row) for row in lines.rows[:3])
    return has_dashes or _has_boxes(lines) or _has_underscores(lines)


def _has_boxes(lines: Lines) -> bool:
    return sum(character in _ARMS for character in lines.rows[0][:MOST_EXAMINED]) > 1


def _has_underscores(lines: Lines) -> bool:
    return set(lines.rows[0]) - {*" ."} == {"_"} and any("|" in row for row in lines.rows[1:3])


def read(lines: Lines, legend: Legend) -> Cells:
    if _has_underscores(lines):
        return _read_underscores(lines, legend)
    has_boxes = _has_boxes(lines)
    for row, line in enumerate(lines.rows):
        # With dashes, the odd lines are rows of rooms, which may have no walls.
        if not line and (has_boxes or row % 2 == 0):
            raise lines.error(row, 0, "a blank line; remove it")
    return _read_boxes(lines, legend) if has_boxes else _read_dashes(lines, legend)


def _read_dashes(lines: Lines, legend: Legend) -> Cells:
    top, bottom = lines.rows[0], lines.rows[-1]
    corner = "+" if "+" in top else "o"
    kinds = _read_kinds(lines, legend, corner + "-|")
    if len(lines.rows) < 3 or not bottom.endswith(corner) or len(bottom) != len(top):
        raise lines.error(len(lines.rows) - 1, len(bottom), _CUT_OFF)
    posts = np.flatnonzero(map_characters([top], corner.__eq__))
    if len(posts) < 2 or kinds.shape[1] != len(top):
        widest = max(range(len(lines.rows)), key=lambda row: len(lines.rows[row]))
        raise lines.error(widest, len(top), "this is outside the top wall; align the drawing")
    return _merge_stretches(kinds, int(posts[0]), max(2, _pitch(posts)), lines)


def _read_boxes(lines: Lines, legend: Legend) -> Cells:
    kinds = _read_kinds(lines, legend, BOXES)
    arms = map_characters(lines.rows, lambda character: _ARMS.get(character, 0))
    posts = np.flatnonzero(((arms != 0) & (arms != HORIZONTAL)).any(axis=0))
    wall_rows = np.flatnonzero(((arms != 0) & (arms != VERTICAL)).any(axis=1))

    # Where posts are side by side, the rooms lie between the characters.
    across, down = (2 if _pitch(places) == 1 else 1 for places in (posts, wall_rows))
    if across == 2 and not np.isin(arms, [UP, DOWN, LEFT, RIGHT]).any():
        if legend.named is not None:
            return Cells(kinds, lines.error)
        col = int(posts[np.diff(posts).argmin()])
        why = f"the corners are not evenly spaced; if each character is one cell, {NAME_THE_WALLS}"
        raise lines.error(int(arms[:, col].argmax()), col, why)
    sides = arms[-1, posts[[0, -1]]] if len(posts) > 1 and len(wall_rows) > 1 else None
    if sides is None or (sides & DOWN).all() or not arms[-1, posts[-2] + 1 :].any():
        raise lines.error(len(lines.rows) - 1, len(lines.rows[-1]), _CUT_OFF)
    check_shape(down * len(kinds) - 1, across * kinds.shape[1] - 1)
    spread = np.zeros((down * (len(kinds) - 1) + 1, across * (kinds.shape[1] - 1) + 1), np.uint8)
    spread[::down, ::across] = kinds
    if down == 2:
        spread[1::2, ::across] = (arms[:-1] & DOWN != 0) & (arms[1:] & UP != 0)
    if across == 2:
        spread[::down, 1::2] = (arms[:, :-1] & RIGHT != 0) & (arms[:, 1:] & LEFT != 0)
    pitch = across * _pitch(posts)
    return _merge_stretches(spread, across * int(posts[0]), pitch, lines, down, across)


def _read_underscores(lines: Lines, legend: Legend) -> Cells:
    """A line of text is a row of rooms, and the walls below them."""
    kinds = _read_kinds(lines, legend, "_|")
    bars, beams = (map_characters(lines.rows, symbol.__eq__).view(bool) for symbol in "|_")
    top = beams[0]
    joints = 1 + np.flatnonzero(top[:-2] & ~top[1:-1] & top[2:])
    posts = np.flatnonzero(bars.any(axis=0))
    pitch = _pitch(posts)
    if pitch > 3 and len(posts) == 2:  # only the sides have bars
        pitch = _pitch(np.union1d(posts, joints))
    if pitch < 2 or 2 * beams[-1].sum() < top.sum():
        why = _CUT_OFF if pitch > 1 else "the bars are not evenly spaced; align the drawing"
        raise lines.error(len(lines.rows) - 1, 0, why)
    check_shape(2 * len(kinds) - 1, kinds.shape[1])
    first = int(posts[0])
    if pitch > 2:  # a mark may hide an underscore, so look at the characters beside it
        beams |= (kinds > WALL) & (np.roll(beams, 1, 1) | np.roll(beams, -1, 1))
    spread = np.empty((2 * len(kinds) - 1, kinds.shape[1]), np.uint8)
    spread[1::2] = np.where(beams, FLOOR, kinds)[1:]
    spread[::2] = beams
    spread[::2, first::pitch] = WALL
    return _merge_stretches(spread, first, pitch, lines, down=2)


def _read_kinds(lines: Lines, legend: Legend, strokes: str) -> Kinds:
    """The drawing's lines are walls, whatever else the caller names."""
    kind_of = legend.for_characters(strokes, _IN_ROOMS)
    fixed = dict.fromkeys(strokes, WALL) | {" ": FLOOR}
    return read_characters(lines.rows, lambda c: fixed.get(c, kind_of(c)), lines.error).kinds


def _pitch(places: ArrayLike) -> int:
    """The largest step that leads from the first place to all the others."""
    return int(np.gcd.reduce(np.diff(places)))


def _merge_stretches(
    kinds: Kinds, first_post: int, pitch: int, lines: Lines, down: int = 1, across: int = 1
) -> Cells:
    """Make one cell of each post, and one of each stretch between posts, by its largest kind."""
    posts = np.arange(first_post, kinds.shape[1], pitch)
    pairs = np.column_stack([posts, posts + 1])
    begins = pairs[pairs < kinds.shape[1]]

    def error_at(row: int, col: int, why: str) -> FormatError:  # `kinds` spreads the characters
        return lines.error(-(-row // down), begins[col] // across, why)

    merged = np.maximum.reduceat(kinds, begins, axis=1)
    has_wall, has_other, has_start = (
        np.logical_or.reduceat(mask, begins, axis=1)
        for mask in (kinds == WALL, kinds != WALL, kinds == START)
    )
    if mixed := first_cells((has_wall & has_other) | (has_start & (merged == GOAL)), 1):
        row, col = mixed[0]
        raise error_at(row, col, "different kinds of cell are mixed here; align walls with corners")
    if outside := first_cells(kinds[:, :first_post] == WALL, 1):
        raise error_at(
            outside[0][0], 0, "there is a wall to the left of this one; align the drawing"
        )
    return Cells(merged, error_at)
