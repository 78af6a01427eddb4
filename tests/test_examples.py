"""The programs in examples/ run as a user would run them."""

import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"


def run(name, *arguments, folder=EXAMPLES):
    command = [sys.executable, name, *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_evacuation():
    output = run("evacuation.py")
    assert "40 people left" in output
    assert output.count("by the exit") == 2
