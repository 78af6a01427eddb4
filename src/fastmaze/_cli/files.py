"""The files that a command reads and writes."""

from __future__ import annotations

import io
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from fastmaze import FormatError, MazeError
from fastmaze._formats.reading import read_content, read_file

if TYPE_CHECKING:
    from PIL import Image

    from fastmaze import Puzzle

PICTURE_FORMATS = {
    ".png": "PNG",
    ".gif": "GIF",
    ".bmp": "BMP",
    ".ppm": "PPM",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
}


def read_maze(name: str, walls: str | None) -> tuple[Puzzle, bytes | str]:
    """The maze, and the file's content. "-" is standard input."""
    try:
        content = read_file(sys.stdin.buffer if name == "-" else name)
        return read_content(content, walls), content
    except FormatError as error:
        raise FormatError(f"{'standard input' if name == '-' else name}: {error}") from None


def picture_format(name: str) -> str | None:
    return PICTURE_FORMATS.get(Path(name).suffix.lower())


def refuse_to_overwrite(source: str, target: str) -> None:
    if os.path.exists(target):
        original = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
        if os.path.samestat(original, os.stat(target)):
            raise MazeError(f"-o {target} is the input file; choose another name")


def write_picture(name: str, picture: Image.Image) -> None:
    encoded = io.BytesIO()
    try:
        picture.save(encoded, picture_format(name), compress_level=1, quality=95)
    except Exception as error:  # each encoder has its own size limit, and its own exception
        raise MazeError(f"-o {name}: this format cannot hold the picture; use .png") from error
    write_whole(name, encoded.getvalue())


def write_whole(name: str, data: bytes) -> None:
    """Write all of `data`, or leave things as they were."""
    if os.path.exists(name) and not os.path.isfile(name):  # a device or pipe cannot be replaced
        Path(name).write_bytes(data)
        return
    target = Path(os.path.realpath(name))
    draft = target.with_name(f".fastmaze-{os.urandom(6).hex()}")
    try:
        draft.write_bytes(data)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None
    finally:
        if draft.exists():
            draft.unlink()
