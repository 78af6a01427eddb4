"""`parse`, `load` and `load_scenarios`: they find the format, and hand over to its reader.

A format is a module with `recognises` and `read`, listed in one of the three tuples below.
"""

from __future__ import annotations

import os
from typing import IO, TYPE_CHECKING, Any, Protocol, TypeVar

from fastmaze._errors import FormatError, MazeError
from fastmaze._formats import characters, digits, drawings, movingai, nested, npy, pictures, tables
from fastmaze._formats.legend import FLOOR_CHARACTERS, MARKS, WALL_CHARACTERS
from fastmaze._formats.lines import check_stated_size, skip_title, split_lines, take_size_line
from fastmaze._formats.puzzle import Puzzle, check_file_bytes

if TYPE_CHECKING:
    from fastmaze._formats.lines import Lines
    from fastmaze._formats.movingai import Scenario

    File = str | os.PathLike[str] | IO[Any]

    Content = TypeVar("Content", contravariant=True)

    class Format(Protocol[Content]):
        def recognises(self, content: Content, /) -> bool: ...
        def read(self, content: Content, walls: str | None, /) -> Puzzle: ...


_BINARY_FORMATS: tuple[Format[bytes], ...] = (npy, pictures)
# Text with a header of its own.
_FRAMED_FORMATS: tuple[Format[Lines], ...] = (movingai, nested)
# Rows below any title and size line. What none of these recognises is read as `characters`.
_ROW_FORMATS: tuple[Format[Lines], ...] = (drawings, tables, digits)


def parse(text: str, *, walls: str | None = None) -> Puzzle:
    """Read a maze from text: characters, a drawing, numbers, nested lists or a Moving AI map.

    Parameters
    ----------
    text : str
    walls : str, optional
        The characters that are walls. All others are then floor, or the usual marks.

    Raises
    ------
    FormatError
        With the line, the column and the way out, if the text is broken or ambiguous.

    Examples
    --------
    >>> grid, start, goal = parse("S#.\\n..G")
    >>> grid.tolist(), start, goal
    ([[0, 1, 0], [0, 0, 0]], (0, 0), (1, 2))
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, got {type(text).__name__}; read files with load")
    _check_walls(walls, is_picture=False)
    lines = split_lines(text)
    for framed in _FRAMED_FORMATS:
        if framed.recognises(lines):
            return framed.read(lines, walls)

    alphabet = {*WALL_CHARACTERS, *FLOOR_CHARACTERS, *MARKS}
    if walls is not None:  # then any character may be floor, so go by what the maze itself uses
        alphabet.update(walls, "".join(lines.rows[len(lines.rows) // 2 :][-50:]))
    lines = skip_title(lines, alphabet)
    body, size = take_size_line(lines)
    reader = next((form for form in _ROW_FORMATS if form.recognises(body)), None)
    puzzle = (reader or characters).read(body, walls)
    if size and reader is not drawings:  # whose size line counts rooms
        check_stated_size(lines, size, puzzle.grid.shape)
    return puzzle


def load(file: File, *, walls: str | None = None) -> Puzzle:
    """Read a maze from a path or an open file: any text that `parse` reads, .npy, or a picture.

    The content decides the format, not the name. For a picture, `walls` is "dark" (the default)
    or "light", and Pillow is needed.
    """
    return read_content(read_file(file), walls)


def load_scenarios(file: File) -> list[Scenario]:
    """Read the queries of a Moving AI .scen file, as named tuples ``(start, goal, distance)``.

    The cells are (row, col), although the file gives x first.
    """
    return movingai.read_scenarios(split_lines(_as_text(read_file(file))))


def read_file(file: File) -> bytes | str:
    if isinstance(file, (str, os.PathLike)):
        with open(file, "rb") as stream:
            check_file_bytes(os.fstat(stream.fileno()).st_size)
            return read_file(stream)
    if not hasattr(file, "read"):
        raise TypeError(f"file must be a path or an open file, got {type(file).__name__}")
    parts, count = [], 0
    try:
        while part := file.read(2**24):  # a pipe may never end
            parts.append(part)
            count += len(part)
            check_file_bytes(count)
    except UnicodeError:
        raise FormatError(
            "the file is not text in the encoding that it was opened with; open it with 'rb'"
        ) from None
    content: bytes | str = part.join(parts)
    return content


def read_content(content: bytes | str, walls: str | None) -> Puzzle:
    for binary in _BINARY_FORMATS:
        if isinstance(content, bytes) and binary.recognises(content):
            _check_walls(walls, is_picture=binary is pictures)
            return binary.read(content, walls)
    return parse(_as_text(content), walls=walls)


def _as_text(content: bytes | str) -> str:
    import json  # for its reading of byte order marks; slow enough to import only here

    # A byte that is no UTF-8 does no harm in a title, and is an unknown character in a maze.
    text = (
        content
        if isinstance(content, str)
        else content.decode(json.detect_encoding(content), "replace")
    )
    if "\0" in text:
        raise FormatError(
            "the file is not text, .npy, PNG, GIF, JPEG, BMP or PGM; convert it to one"
        )
    return text


def _check_walls(walls: object, is_picture: bool) -> None:
    if walls is not None and not isinstance(walls, str):
        raise TypeError(f'walls must be a str, such as "#" or "0", got {type(walls).__name__}')
    if walls in pictures.SHADES and not is_picture:
        raise MazeError(
            f'walls={walls!r} applies only to pictures; pass the wall characters, as in "#"'
        )
