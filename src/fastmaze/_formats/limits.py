"""How large a file may be. A reader checks before it builds anything of that size."""

import os
from typing import IO, Any

from fastmaze import FormatError

File = str | os.PathLike[str] | IO[Any]

MAX_CELLS = 80_000_000  # just below where Pillow begins to warn of decompression bombs
MAX_ROWS = 1_000_000
MAX_GOALS = 1_000_000  # each is a tuple of about 100 bytes
MAX_BYTES = 512 * 2**20


def check_shape(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS or rows > MAX_ROWS:
        raise past_the_limit(f"a maze of {rows}x{cols}")


def check_counts(rows: int, cells: int) -> None:
    """For text that is not parsed yet, whose rows may include a header."""
    if rows > MAX_ROWS + 100 or cells > MAX_CELLS:
        raise past_the_limit("the maze")


def past_the_limit(what: str) -> FormatError:
    return FormatError(
        f"{what} is past the limit for files ({MAX_CELLS:,} cells and {MAX_ROWS:,} rows or "
        "lines); use a smaller one, or build the array yourself and pass it as grid"
    )


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise FormatError(f"the file is past the limit of {MAX_BYTES >> 20} MiB; save it as a PNG")


def read_within_limit(file: File) -> bytes | str:
    if isinstance(file, (str, os.PathLike)):
        with open(file, "rb") as stream:
            check_bytes(os.fstat(stream.fileno()).st_size)
            return read_within_limit(stream)
    if not hasattr(file, "read"):
        raise TypeError(f"file must be a path or an open file, got {type(file).__name__}")
    parts, count = [], 0
    try:
        while part := file.read(2**24):  # a pipe may never end
            parts.append(part)
            count += len(part)
            check_bytes(count)
    except UnicodeError:
        raise FormatError("the file is not text in the given encoding; open it with 'rb'") from None
    content: bytes | str = part.join(parts)
    return content
