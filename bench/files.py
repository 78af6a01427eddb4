"""Making, reading and solving large mazes, as a user would."""

import subprocess
import sys
import tempfile
from pathlib import Path

import fastmaze
from bench.contest import time_calls
from bench.tables import duration, print_header, print_row
from tests.support.datasets import DATA


def files(settings):
    print_header("Large mazes", "Job", "Time")
    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder, "maze.txt")
        text.write_text(fastmaze.render(fastmaze.generate(4096, 4096, seed=0)).replace(".", " "))
        jobs = {
            "`generate(4097, 4097)`": lambda: fastmaze.generate(4097, 4097),
            "`load` of 4096×4096 characters": lambda: fastmaze.load(text),
        }
        if DATA:
            command = [sys.executable, "-m", "fastmaze", "solve"]
            command.append(DATA / "images" / "mikepound_perfect2k.png")
            jobs["`fastmaze solve mikepound_perfect2k.png`, start-up included"] = lambda: (
                subprocess.run(command, check=True, capture_output=True)
            )
        for name, job in settings.chosen(jobs):
            print_row(name, duration(*time_calls([job], settings.passes)))


SECTIONS = {"files": files}
