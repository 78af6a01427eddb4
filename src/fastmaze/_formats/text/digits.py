"""Packed digits, one a cell."""

from __future__ import annotations

import re
import string
from typing import TYPE_CHECKING

from fastmaze._formats.legend import MARKS
from fastmaze._formats.puzzle import Reading
from fastmaze._formats.text.cells import check_even_rows, kinds_of_characters, to_puzzle

if TYPE_CHECKING:
    from fastmaze._formats.legend import Legend
    from fastmaze._formats.text.lines import Lines

_BEGINNING = re.compile(rf"\s*[{''.join(MARKS)}]*\d")


def recognises(lines: Lines) -> bool:
    return any(map(_BEGINNING.match, lines.rows[:2]))


def read(lines: Lines, legend: Legend) -> Reading:
    rows = [row.strip() for row in lines.rows]
    check_even_rows(list(map(len, rows)), lines.error)
    walls = "".join(digit for digit in string.digits if int(digit) > (legend.threshold or 0))
    kinds = kinds_of_characters(rows, legend.beside_numbers(walls, string.digits), lines.error)
    text = "".join(rows)
    if legend.named is not None and text.isdigit():
        legend.require_a_number()
    numbers = [number for number in range(10) if str(number) in text]
    return Reading(to_puzzle(kinds, lines.error), numbers)
