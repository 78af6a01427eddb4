"""Telling language from rows of letters."""

from __future__ import annotations

import re

from fastmaze._formats.legend import MARKS
from fastmaze._formats.text.fields import value_of

REACH = 1000  # how many characters of a line, and lines at each end of a file, are looked at


def has_words(line: str) -> bool:
    return any(map(_is_word, re.findall(r"[^\W\d_]{2,}", line[:REACH])))


def _is_word(letters: str) -> bool:
    """Unlike tiles such as "TWTW" and "XXXOS", and values such as "true"."""
    lower = letters.lower()
    is_spoken = len(set(lower)) > 2 and re.search("[aeiouy]", lower)
    return (
        bool(is_spoken or (len(set(lower)) > 1 and not lower.isascii()))
        and not re.search(r"(.)\1\1", lower)
        and not set(letters) <= {*MARKS, *"XxOo"}
        and isinstance(value_of(lower), str)
    )
