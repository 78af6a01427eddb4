"""Flags and numbers."""

from __future__ import annotations

import math
import numbers
import operator
import reprlib
from typing import Any

import numpy as np

from fastmaze import MazeError


def as_flag(name: str, value: object) -> bool:
    if isinstance(value, (int, np.bool_, np.integer)) and value in (0, 1):
        return bool(value)
    raise TypeError(f"{name} must be True or False, got {reprlib.repr(value)}")


def to_index(value: Any) -> int:
    if isinstance(value, np.bool_):  # which older NumPys take for an integer, with a warning
        raise TypeError
    return operator.index(value)


def as_integer(name: str, value: Any) -> int:
    try:
        return to_index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, got {reprlib.repr(value)}") from None


def as_seed(seed: object) -> int:
    return as_integer("seed", seed) % 2**64


def as_number(name: str, value: Any, least: float, most: float = math.inf) -> float:
    if type(value) not in (int, float) and not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, got {reprlib.repr(value)}")
    if not least <= value <= most:
        allowed = f"{least} or more" if most == math.inf else f"from {least} to {most}"
        raise MazeError(f"{name}={value} is out of range; it must be {allowed}")
    try:
        return float(value)
    except OverflowError:
        return math.inf


def as_choice(name: str, value: object, choices: tuple[str, ...]) -> int:
    """The index of `value` among `choices`."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be one of {choices}, got {reprlib.repr(value)}")
    if value not in choices:
        raise MazeError(f"{name}={reprlib.repr(value)} is unknown; pass one of {choices}")
    return choices.index(value)
