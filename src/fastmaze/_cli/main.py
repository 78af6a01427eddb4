"""Arguments, exit statuses and the one-line error."""

from __future__ import annotations

import argparse
import io
import sys
import warnings
from typing import NoReturn

from fastmaze import MazeError, __version__
from fastmaze._cli import demo, generate, solve
from fastmaze._cli.streams import complain, say

BAD_INPUT = 2
INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise MazeError(f"{message}; see {self.prog} --help")

    def _print_message(self, message: str, file: object = None) -> None:
        say(message, end="")  # the help or the version; `error` prints nothing


def main(arguments: list[str] | None = None) -> int:
    parser = Parser(prog="fastmaze", description="Solve, make and watch mazes.")
    parser.add_argument("--version", action="version", version=f"fastmaze {__version__}")
    commands = parser.add_subparsers(required=True, dest="command", metavar="{solve,demo,generate}")
    for name, command in ("solve", solve), ("demo", demo), ("generate", generate):
        summary = (command.__doc__ or "").partition(": ")[2]
        subparser = commands.add_parser(name, help=summary, description=summary)
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    warnings.filterwarnings("ignore", module="PIL")  # about metadata, or a size that is refused
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        options = parser.parse_args(arguments)
        status: int = options.run(options)
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        complain("not enough memory for a maze of this size")
    except (MazeError, ImportError) as error:
        complain(str(error))
    return BAD_INPUT
