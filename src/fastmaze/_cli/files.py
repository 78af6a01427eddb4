"""The files that a command reads and writes."""

from __future__ import annotations

import errno
import io
import os
import shutil
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from fastmaze import FormatError, MazeError
from fastmaze._cli.streams import standard_input
from fastmaze._formats.guessing import dispatch
from fastmaze._formats.limits import read_within_limit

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
_MOST_LINKS = 40  # symbolic links in a row, as on Linux


def read_maze(name: str, legend: Legend, output: str | None = None) -> Reading:
    """The name "-" is standard input. It is an error if `output` would replace what was read."""
    source = "standard input" if name == "-" else name
    file = standard_input() if name == "-" else name
    try:
        content = read_within_limit(file)
        reading = dispatch.read_content(content, legend, dispatch.folder_of(file))
    except FormatError as error:
        raise FormatError(f"{source}: {error}") from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, error.filename or source) from None
    if output is not None and _is_input(Path(os.path.realpath(output)), content, reading):
        raise MazeError(f"-o {output} is an input file, or a copy of one; choose another name")
    return reading


def _is_input(target: Path, content: bytes | str, reading: Reading) -> bool:
    """Compares bytes, since a pipe does not tell which file they came from."""
    if not target.is_file():
        return False
    inputs = [content, reading.picture_file.read_bytes()] if reading.picture_file else [content]
    size = target.stat().st_size
    return any(len(data) == size and data == target.read_bytes() for data in inputs)


def picture_format(name: str) -> str | None:
    return PICTURE_FORMATS.get(Path(name).suffix.lower())


def write_picture(name: str, picture: Image.Image) -> None:
    encoded = io.BytesIO()
    try:
        picture.save(encoded, picture_format(name), compress_level=1, quality=95)
    except Exception as error:  # each encoder has its own size limit, and its own exception
        raise MazeError(f"-o {name}: this format cannot hold the picture; use .png") from error
    write_whole(name, encoded.getvalue())


def write_whole(name: str, data: bytes) -> None:
    """Replace a file with all of `data`, or leave it as it was. A stream is only written to."""
    try:
        if (descriptor := _descriptor_of(Path(name))) is not None:
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
        elif os.path.exists(name) and not os.path.isfile(name):  # a device or a named pipe
            Path(name).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(name)), data)
    except BrokenPipeError:
        pass  # the reader has closed the pipe
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None


def _descriptor_of(path: Path) -> int | None:
    """The open file that a name such as /dev/stdout stands for. Opening it again would empty it."""
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            path.lstat()  # raises if it is not open
            return int(path.name)
        if not path.is_symlink():
            return None
        path = path.parent / path.readlink()
    raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))


def _replace(target: Path, data: bytes) -> None:
    old = target.stat() if target.exists() else None
    if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):  # root has access to all
        raise OSError(errno.EACCES, "the file is read-only; choose another name")
    # In a private folder, the draft can have the usual permissions and still be hidden from others.
    with tempfile.TemporaryDirectory(prefix=".fastmaze-", dir=target.parent) as folder:
        draft = Path(folder, "draft")
        draft.write_bytes(data)
        if old and not _copy_permissions(target, draft):
            draft.unlink()  # write in place instead; the draft has proved that the disk has room
            target.write_bytes(data)
        else:
            draft.replace(target)


def _copy_permissions(source: Path, draft: Path) -> bool:
    """Copy the owner, group, mode and access list. False if this user may not."""
    old, new = source.stat(), draft.stat()
    try:
        if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
            os.chown(draft, old.st_uid, old.st_gid)
        shutil.copystat(source, draft)
    except OSError:
        return False
    os.utime(draft)  # copystat has also copied the times
    return True
