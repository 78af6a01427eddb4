"""The demo and coloured output, in a pseudo-terminal whose screen is emulated."""

import os
import re
import select
import signal
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.slow

termios = pytest.importorskip("termios")
pyte = pytest.importorskip("pyte")
pytest.importorskip("blessed")

LEAVE_FULL_SCREEN, SHOW_CURSOR = b"\x1b[?1049l", b"\x1b[?25h"


class Session:
    def __init__(self, arguments, lines=24, columns=80, **environment):
        import fcntl
        import struct

        self.master, self.slave = os.openpty()
        self.resize = lambda *size: fcntl.ioctl(
            self.master, termios.TIOCSWINSZ, struct.pack("4H", *size, 0, 0)
        )
        self.resize(lines, columns)
        self.settings = termios.tcgetattr(self.slave)
        self.screen, self.output = pyte.Screen(columns, lines), b""
        self.stream = pyte.ByteStream(self.screen)
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "LINES", "COLUMNS")
        }
        self.process = subprocess.Popen(
            [sys.executable, "-m", "fastmaze", *arguments],
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def read(self):
        while select.select([self.master], [], [], 0.01)[0]:
            data = os.read(self.master, 65536)
            self.output += data
            self.stream.feed(data)
            if len(data) < 1024:
                break

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            self.read()

    def finish(self):
        self.wait_until(lambda: self.process.poll() is not None)
        self.read()
        assert termios.tcgetattr(self.slave) == self.settings
        assert b"Traceback" not in self.output
        return self.process.returncode

    def colour_of(self, symbol):
        cells = [c for row in self.screen.buffer.values() for c in row.values() if c.data == symbol]
        (colour,) = {(c.fg, c.bg) for c in cells}
        return colour


@pytest.fixture
def start():
    sessions = []

    def start(*arguments, **options):
        sessions.append(Session(arguments, **options))
        return sessions[-1]

    yield start
    for session in sessions:
        session.process.kill()
        session.process.wait()
        os.close(session.master)
        os.close(session.slave)


def test_the_player_walks_on_a_key_and_new_ends_are_drawn(start):
    demo = start("demo", "--seed", "1", "--fps", "300")
    demo.wait_until(lambda: "any key" in demo.screen.display[16])
    assert [demo.screen.buffer[0][col].bg for col in (0, 53, 54)] == ["blue", "blue", "default"]
    steps = int(re.match(r"0 of (\d+) steps, \d+ cells discovered", demo.screen.display[15])[1])
    os.write(demo.master, b" ")
    demo.wait_until(lambda: demo.output.count(b"any key") == 2)
    walked = [int(step) for step in re.findall(rb"H(\d+) of", demo.output)]
    assert walked == [*range(steps + 1), 0]
    assert demo.output.count(b"\x1b[2J") == 1  # the screen is cleared once, and never flickers
    os.write(demo.master, b"q")
    assert demo.finish() == 0
    assert LEAVE_FULL_SCREEN in demo.output and SHOW_CURSOR in demo.output


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_search_plays_in_a_loop_until_interrupted(start, stop):
    demo = start("demo", "--seed", "1", "--fps", "500", "--loop", "--show-search")
    demo.wait_until(lambda: demo.output.count(b"H1 of") >= 2)
    assert (
        demo.output.index("·".encode())
        < demo.output.index("•".encode())
        < demo.output.index(b"H1 of")
    )
    demo.process.send_signal(stop)
    assert demo.finish() == 0
    assert LEAVE_FULL_SCREEN in demo.output


def test_the_demo_waits_while_the_window_is_too_small(start):
    demo = start("demo", lines=10)
    demo.wait_until(lambda: "54 by 17" in " ".join(" ".join(demo.screen.display).split()))
    demo.resize(24, 80)
    demo.wait_until(lambda: b"any key" in demo.output)
    demo.resize(24, 30)
    demo.wait_until(lambda: demo.output.count(b"Enlarge") == 2)
    os.write(demo.master, b"q")
    assert demo.finish() == 0 and LEAVE_FULL_SCREEN in demo.output


def test_the_demo_has_a_legend_in_the_colours_of_solve(start, tmp_path):
    (tmp_path / "maze").write_text("S.G\n###")
    solve, demo = start("solve", str(tmp_path / "maze")), start("demo", "--show-search")
    assert solve.finish() == 0
    demo.wait_until(lambda: "route" in demo.screen.display[16])
    assert " ".join(demo.screen.display[16].split()).endswith("■ player ★ goal · searched • route")
    assert list(map(demo.colour_of, "■★#")) == list(map(solve.colour_of, "SG#"))
    assert demo.colour_of("•")[0] == solve.screen.buffer[0][2].fg != "default"


def test_no_terminal():
    done = subprocess.run([sys.executable, "-m", "fastmaze", "demo"], capture_output=True)
    assert done.returncode == 2 and b"needs a terminal" in done.stderr


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_solve_is_in_colour_unless_asked_not_to_be(start, tmp_path, no_colour):
    (tmp_path / "maze").write_text("S.G\n###")
    solve = start("solve", str(tmp_path / "maze"), NO_COLOR=no_colour)
    assert solve.finish() == 0
    assert (b"\x1b[" in solve.output) != bool(no_colour)
