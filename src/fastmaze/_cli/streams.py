"""Standard input, output and error, any of which may be closed or have lost its reader."""

from __future__ import annotations

import contextlib
import os
import sys
from typing import IO, TextIO

from fastmaze import MazeError


def standard_input() -> IO[bytes]:
    if sys.stdin is None:
        raise MazeError("standard input is closed; pipe a maze in, or name a file")
    return sys.stdin.buffer


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def say(text: str, end: str = "\n") -> None:
    if sys.stdout is None:
        raise MazeError("standard output is closed; send it to a file, or to /dev/null")
    try:
        _write(sys.stdout, text + end)
    except BrokenPipeError:
        pass  # the reader has closed the pipe, as `head` does
    except OSError as error:
        raise MazeError(f"standard output: {error.strerror}") from None


def complain(message: str) -> None:
    # A file's name or content may hold line breaks and terminal commands.
    safe = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in message)
    if sys.stderr is not None:
        with contextlib.suppress(OSError):
            _write(sys.stderr, f"fastmaze: {safe}\n")


def _write(stream: TextIO, text: str) -> None:
    try:
        stream.write(text)
        stream.flush()
    except OSError:  # Python would try again on leaving, and then exit with 120
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
        raise
