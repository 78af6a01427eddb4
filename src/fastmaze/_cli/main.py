"""Arguments, exit statuses and the one-line error."""

from __future__ import annotations

import argparse
import io
import os
import sys
import warnings
from typing import NoReturn

from fastmaze import MazeError, __version__
from fastmaze._cli import demo, generate, solve

BAD_INPUT = 2
INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise MazeError(f"{message}; see {self.prog} --help")


def main(arguments: list[str] | None = None) -> int:
    parser = Parser(prog="fastmaze", description="Solve, make and watch mazes.")
    parser.add_argument("--version", action="version", version=f"fastmaze {__version__}")
    commands = parser.add_subparsers(required=True, dest="command", metavar="{solve,demo,generate}")
    for name, command in ("solve", solve), ("demo", demo), ("generate", generate):
        summary = (command.__doc__ or "").partition(": ")[2]
        subparser = commands.add_parser(name, help=summary, description=summary)
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    warnings.filterwarnings("ignore", module="PIL")  # on metadata, or a size that we refuse anyway
    try:
        options = parser.parse_args(arguments)
        status: int = options.run(options)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # the reader has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        return complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        return complain("not enough memory for a maze of this size")
    except (MazeError, ImportError) as error:
        return complain(str(error))


def complain(message: str) -> int:
    # A file's name or content may hold line breaks and terminal commands.
    safe = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in message)
    print(f"fastmaze: {safe}", file=sys.stderr)
    return BAD_INPUT
