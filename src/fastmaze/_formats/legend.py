"""What `walls`, `floor` and `threshold` mean, for characters, for numbers and for pictures."""

import math
import re
import reprlib
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from fastmaze import MazeError
from fastmaze._types import Cell
from fastmaze._validation.scalars import as_flag, as_number

# The kinds of cell. Those above WALL are marks or errors.
FLOOR, WALL, START, GOAL, UNKNOWN = range(5)

WALL_CHARACTERS = "#%Xx█▓▒■"
FLOOR_CHARACTERS = " .o·\N{NO-BREAK SPACE}"  # `render` draws a path with "o"
MARKS = dict.fromkeys("SAPsap", START) | dict.fromkeys("GEFBgefb", GOAL)
USUAL_CHARACTERS = {*WALL_CHARACTERS, *FLOOR_CHARACTERS, *MARKS}
BOOLEANS = {"true": 1, "false": 0}
NAME_THEM = "name them with --walls or --floor (walls= or floor= in Python)"
NAME_THE_WALLS = "name the wall characters with --walls (walls= in Python)"
AS_A_GRID = "save the maze as a table with 1 for each wall and 0 for floor, or as a picture"
AS_COSTS = "If it holds costs, read it with NumPy or rasterio, and pass the array as cost="

_SHADES = ("dark", "light")
_NUMBER = r"-?(?:\d+(?:\.\d+)?(?:e[-+]?\d+)?|\binf\b)|\b(?:nan|true|false)\b"


class Legend:
    """The caller's options for one file. Each `for_` method refuses those that do not apply.

    `ends` are a start and a goal that replace the file's. The readers add to `notes` what they
    inferred where the options say nothing.
    """

    def __init__(
        self,
        walls: str | None = None,
        floor: str | None = None,
        threshold: float | None = None,
        margin: bool | None = None,
        ends: tuple[Cell, ...] = (),
    ) -> None:
        for name, value in ("walls", walls), ("floor", floor):
            if value is not None and not isinstance(value, str):
                raise TypeError(f'{name} must be a str, such as "#", got {type(value).__name__}')
        if walls is not None and floor is not None:
            raise MazeError("walls and floor are both given; pass only one of them")
        self.names_floor = floor is not None
        self.named = floor if self.names_floor else walls
        self.threshold = None if threshold is None else as_number("threshold", threshold, -math.inf)
        self.margin = None if margin is None else as_flag("margin", margin)
        self.says_what_is_wall = self.named is not None or threshold is not None
        self.characters = set(re.sub(r"(?i)\b(nan|inf|true|false)\b", "", self.named or ""))
        self.ends = ends
        self.notes: list[str] = []

    def __str__(self) -> str:
        return f"{'floor' if self.names_floor else 'walls'}={reprlib.repr(self.named)}"

    def refuse_margin(self) -> None:
        if self.margin is not None:
            raise MazeError("margin applies only to a picture of a maze; leave it out")

    def for_characters(
        self, walls: str, floor: str, marks: Mapping[str, int] = MARKS, has_numbers: bool = False
    ) -> Callable[[str], int]:
        """The kind of each character. `walls` and `floor` apply unless the caller names some."""
        if self.threshold is not None and not has_numbers:
            raise MazeError(f"threshold is for numbers, and this maze has none; {NAME_THE_WALLS}")
        self._check_for_text()
        if self.named is None:
            usual = dict.fromkeys(floor, FLOOR) | dict.fromkeys(walls, WALL)
            return lambda character: usual.get(character, marks.get(character, UNKNOWN))
        named, others = (FLOOR, WALL) if self.names_floor else (WALL, FLOOR)
        kinds = {**marks, **dict.fromkeys(self.named, named)}
        return lambda character: kinds.get(character, others if is_cell(character) else UNKNOWN)

    def for_numbers(self, holds: Callable[[float], bool]) -> Callable[[Any], Any]:
        """Whether a number, or each in an array, is a wall. `holds` looks for one in the file."""
        self._check_for_text()
        if (threshold := self.threshold) is not None:
            return lambda values: (values > threshold) | (values != values)
        if self.named is None:
            return lambda values: values != 0
        numbers = self.numbers()
        is_digit_list = re.fullmatch(r"\D*(\d\d+)\D*", self.named) and not set(self.named) & {*",-"}
        digits = re.findall(r"\d", self.named)
        if is_digit_list and len(set(digits)) == len(digits) and not holds(numbers[0]):
            numbers = list(map(float, digits))  # "12" for 1 and 2, as with characters

        def is_wall(values: Any) -> Any:
            is_named = values < -math.inf  # false, in their shape
            for number in numbers:
                is_named |= values != values if math.isnan(number) else values == number
            return is_named ^ self.names_floor

        return is_wall

    def numbers(self) -> list[float]:
        words = re.findall(_NUMBER, (self.named or "").lower())
        return [float(BOOLEANS.get(word, word)) for word in words]

    def require_a_number(self) -> None:
        """Check the options for a file that holds only numbers."""
        if self.named is not None and not self.numbers():
            raise MazeError(f"{self} names no number, but the file holds numbers; write as '1,2'")

    def for_pictures(self) -> tuple[bool, float | None]:
        """Whether the walls are light, and the threshold."""
        if self.named not in (None, *_SHADES):
            raise MazeError(f'{self} does not apply to a picture; pass "dark" or "light"')
        if self.threshold is not None:
            as_number("threshold", self.threshold, 0, 255)
        return self.named == ("dark" if self.names_floor else "light"), self.threshold

    def _check_for_text(self) -> None:
        if self.named in _SHADES:
            raise MazeError(f'{self} applies only to pictures; pass the characters, as in "#"')
        if self.named is not None and self.threshold is not None:
            raise MazeError(f"{self} and threshold are both given; pass only one of them")


def is_cell(character: str) -> bool:
    """Whether the character is one column wide, and is not half wall and half floor."""
    return (
        len(character) == 1
        and (character.isprintable() or character == "\N{NO-BREAK SPACE}")
        and unicodedata.category(character) not in ("Mn", "Me")
        and character not in "\N{REPLACEMENT CHARACTER}▀▄"
    )
