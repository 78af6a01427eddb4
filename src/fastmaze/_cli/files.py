"""The files that a command reads and writes."""

from __future__ import annotations

import io
import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from fastmaze import FormatError, MazeError
from fastmaze._cli.streams import standard_input
from fastmaze._formats.guessing import dispatch

if TYPE_CHECKING:
    from PIL import Image

    from fastmaze._formats.legend import Legend
    from fastmaze._formats.puzzle import Reading

PICTURE_FORMATS = {
    ".png": "PNG",
    ".gif": "GIF",
    ".bmp": "BMP",
    ".ppm": "PPM",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
}


def read_maze(name: str, legend: Legend) -> Reading:
    """The name "-" is standard input."""
    source = "standard input" if name == "-" else name
    try:
        return dispatch.read_file(standard_input() if name == "-" else name, legend)
    except FormatError as error:
        raise FormatError(f"{source}: {error}") from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, error.filename or source) from None


def picture_format(name: str) -> str | None:
    return PICTURE_FORMATS.get(Path(name).suffix.lower())


def refuse_to_overwrite(source: str, target: str) -> None:
    if os.path.exists(target):
        original = os.fstat(standard_input().fileno()) if source == "-" else os.stat(source)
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
    try:
        if os.path.exists(name) and not os.path.isfile(name):  # a device or pipe is not replaced
            Path(name).write_bytes(data)
            return
        target = Path(os.path.realpath(name))
        # A folder, since a temporary file would be readable by its owner alone.
        with tempfile.TemporaryDirectory(prefix=".fastmaze-", dir=target.parent) as folder:
            Path(folder, "draft").write_bytes(data)
            Path(folder, "draft").replace(target)
    except BrokenPipeError:
        pass  # the reader has closed the pipe
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None
