"""`fastmaze solve` and `fastmaze generate`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import fastmaze


def test_generate_feeds_solve_through_a_pipe():
    program = [sys.executable, "-m", "fastmaze"]
    maze = subprocess.check_output([*program, "generate", "5", "10", "--seed", "1"])
    lines = subprocess.check_output([*program, "solve", "-"], input=maze).decode().splitlines()
    assert lines[1] == "#S#ooooo##"
    assert lines[-1] == "5x10 maze: 12 steps from (1, 1) to (3, 7)"


def test_json_goes_to_the_nearest_goal(run):
    status, output, _ = run("solve maze.txt --json --moves 8", "G...S.\n.....G")
    assert status == 0
    expected = {"start": [0, 4], "goal": [1, 5], "distance": 2**0.5, "path": [[0, 4], [1, 5]]}
    assert json.loads(output) == expected


def test_no_route(run):
    assert run("solve maze.txt", "S#G")[:2] == (
        1,
        "S#G\n1x3 maze: no route from (0, 0) to (0, 2)\n",
    )
    status, output, _ = run("solve maze.txt --json")
    assert status == 1
    assert json.loads(output) == {"start": [0, 0], "goal": [0, 2], "distance": None, "path": None}


def test_ends_given_come_before_marks(run):
    assert "1 step from (0, 0) to (0, 1)" in run("solve maze.txt --goal 0,1", "S..G")[1]
    assert "0 steps" in run("solve maze.txt --start 0,0 --goal 0,0 --walls 0", "11")[1]


def test_two_gaps_are_the_ends_and_the_margin_is_no_way(run):
    maze = ".......\n.#.#.#.\n.#.#.#.\n.#...#.\n.#####.\n......."
    assert "6 steps from (1, 2) to (1, 4)" in run("solve maze.txt", maze)[1]


def test_a_large_maze_gets_a_hint(run):
    run("generate 301 301 -o maze.txt")
    summary, hint = run("solve maze.txt")[1].splitlines()
    assert summary.startswith("301x301 maze") and "-o" in hint


@pytest.mark.parametrize(
    ("command", "maze", "message"),
    [
        ("solve missing\x1b[2J.txt", None, r"missing\x1b[2J.txt: No such file"),
        ("solve maze.txt", "S\aG", r"maze.txt: line 1, column 2: unknown character '\x07'"),
        ("solve maze.txt", "###\n#.#\n###", "pass --start R,C and --goal R,C"),
        ("solve maze.txt", "S..", "pass --goal R,C"),
        ("solve maze.txt --start 0,1", "S#G", "--start 0,1 is on a wall"),
        ("solve maze.txt --goal 5,5", "S#G", "outside the 1x3 grid"),
        ("solve maze.txt --goal 5", "S#G", "write it as in 3,14"),
        ("solve maze.txt --no-margin", "S.G", "margin applies only to a picture"),
        ("solve maze.txt --moves 6", "S#G", "--moves"),
        ("solve maze.txt -o maze.doc", "S.G", "must end in"),
        ("solve maze.txt --scale 2", "S.G", "go with -o"),
        ("solve maze.txt --scale 0 -o a.png", "S.G", "1 or more"),
        ("solve maze.txt --scale 99999 -o a.png", "S.G", "past the limit"),
        ("solve maze.txt --walls # --floor .", "S.G", "both given"),
        ("generate 2 9", None, "3 or more"),
        ("generate 3 4", None, "one room"),
        ("generate 99999 99999", None, "past the limit"),
        ("generate 9 9 --loops 2", None, "loops=2"),
        ("generate 9 9 -o maze.jpg", None, "use .txt or .png"),
        ("generate 9 9 -o nowhere/maze.txt", None, "nowhere/maze.txt: No such file"),
        ("fly", None, "invalid choice"),
    ],
)
def test_bad_input_gets_one_line(run, command, maze, message):
    status, output, errors = run(command, maze)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert message in errors


@pytest.mark.parametrize(
    ("command", "module", "package"),
    [("solve maze.txt -o a.png", "PIL", "pillow"), ("demo", "blessed", "blessed")],
)
def test_a_missing_extra_names_its_install_command(run, monkeypatch, command, module, package):
    monkeypatch.setitem(sys.modules, module, None)
    status, _, errors = run(command, "S.G")
    assert status == 2 and errors.endswith(f"pip install {package}\n")


@pytest.mark.parametrize("name", ["maze.txt", "maze.png", "maze.gif", "maze.bmp"])
@pytest.mark.parametrize("shape", [(3, 5), (20, 31)])
def test_a_generated_file_reads_back_whole(run, name, shape):
    pytest.importorskip("PIL")
    assert run(f"generate {shape[0]} {shape[1]} --seed 7 --loops 0.5 -o {name}")[0] == 0
    grid, start, goal = fastmaze.load(name)
    assert np.array_equal(grid, fastmaze.generate(*shape, seed=7, loops=0.5))
    assert (start, goal) == ((1, 1), (shape[0] - 3 | 1, shape[1] - 2))


def test_the_route_is_drawn_on_the_original_but_never_over_it(run):
    image = pytest.importorskip("PIL.Image")
    run("generate 21 21 -o maze.png")
    original = Path("maze.png").read_bytes()
    os.link("maze.png", "same.png")
    assert run("solve maze.png -o same.png")[0] == 2
    assert Path("maze.png").read_bytes() == original
    assert run("solve maze.png -o solved.png --scale 1")[0] == 0
    with image.open("maze.png") as before, image.open("solved.png") as after:
        changed = (np.asarray(before) != np.asarray(after)).any(axis=2)
    path = fastmaze.solve(*fastmaze.load("maze.png"))
    assert sorted(map(tuple, np.argwhere(changed).tolist())) == sorted(path[1:-1])


@pytest.mark.parametrize(("option", "side"), [("", 41 * 19), (" --scale 5", 41 * 5)])
@pytest.mark.parametrize("name", ["maze.png", "maze.txt"])
def test_a_small_maze_is_enlarged(run, name, option, side):
    image = pytest.importorskip("PIL.Image")
    run(f"generate 41 41 -o {name}")
    assert run(f"solve {name} -o solved.png{option}")[0] == 0
    with image.open("solved.png") as solved:
        assert solved.size == (side, side)


def test_a_wide_route_stays_on_its_side_of_a_thin_wall(run):
    image = pytest.importorskip("PIL.Image")
    pixels = np.full((40, 900), 255, np.uint8)
    pixels[20] = 0
    image.fromarray(pixels).save("maze.png")
    assert run("solve maze.png --start 19,0 --goal 19,899 -o solved.png")[0] == 0
    with image.open("solved.png") as solved:
        changed = (np.asarray(solved) != pixels[..., None]).any(axis=2)
    assert changed[17:20].all() and not changed[20:].any()


@pytest.mark.parametrize(
    ("maze", "status", "values", "option"),
    [
        ("0,7,-1", 2, "(-1, 0, 7)", "--floor=-1,0,7"),
        ("0,0.02,0", 1, "(0, 0.02)", "--threshold=0.5"),
        ("0,2,0\n1,1,1", 1, "(0, 1, 2)", "--walls=1"),
    ],
)
def test_a_failure_lists_the_values_and_the_option(run, maze, status, values, option):
    command = "solve maze.txt --start 0,0 --goal 0,2"
    found, _, errors = run(command, maze)
    assert found == status and values in errors and option.partition("=")[0] in errors
    assert run(f"{command} {option}")[0] == 0


@pytest.mark.parametrize(
    ("maze", "options", "note"),
    [
        ("My maze\n\nS.G", "", "skipped line 1 ('My maze')"),
        ('# \x1b[2Jone\n# two\n["S.G"]', "", r"skipped lines 1 to 2 ('# \x1b[2Jone')"),
        ("c0,c1,c2\nS,0,G", "", "skipped line 1, the table's header"),
        ("#.#\n#.#\n#.#", "", "took gaps"),
        (".#.#\n.#.#\n.#.#", "", "margin"),
        ("#.X#", " --start 0,1 --goal 0,2", "single X"),
        ("S.G", "", None),
        ("#b.A.@.a#", " --walls # --start 0,1 --goal 0,7", None),
    ],
)
def test_what_was_inferred_is_noted(run, maze, options, note):
    status, output, errors = run(f"solve maze.txt --json{options}", maze)
    assert status == 0 and json.loads(output)["path"]
    assert errors.count("fastmaze: note: ") == errors.count("\n") == bool(note)
    assert (note or "") in errors


def test_the_margin_is_noted_and_optional(run):
    image = pytest.importorskip("PIL.Image")
    grid = fastmaze.generate(11, 11, seed=1)
    grid[0, 1] = grid[0, 9] = 0
    image.fromarray(np.pad(grid == 0, 2, constant_values=True)).save("maze.png")
    _, output, errors = run("solve maze.png")
    assert f"{fastmaze.distance(grid, (0, 1), (0, 9))} steps" in output
    assert "--no-margin" in errors and "took gaps" in errors
    _, output, errors = run("solve maze.png --no-margin")
    assert "10 steps" in output and "margin" not in errors
    assert run("solve maze.png --margin --start 2,3 --goal 2,11")[::2] == (0, "")
    assert "pass --no-margin" in run("solve maze.png --start 0,0 --goal 2,11")[2]


def test_ends_given_settle_unclear_marks_in_a_picture(run):
    image = pytest.importorskip("PIL.Image")
    pixels = np.full((9, 9, 3), 255, np.uint8)
    pixels[0], pixels[4, [1, 7]], pixels[7, 4] = 0, (200, 0, 0), (200, 0, 0)
    image.fromarray(pixels).save("maze.png")
    assert "3 coloured marks" in run("solve maze.png")[2]
    assert "6 steps" in run("solve maze.png --start 4,1 --goal 4,7")[1]


def run_process(command, **options):
    program = [sys.executable, "-m", "fastmaze", *command.split()]
    return subprocess.run(program, stderr=subprocess.PIPE, **options)


@pytest.mark.skipif(os.name != "posix", reason="closes a descriptor before starting")
@pytest.mark.parametrize(
    ("command", "closed", "message"),
    [("solve -", 0, "input"), ("solve -", 1, "output"), ("generate 5 5", 1, "output")],
)
@pytest.mark.many_cases
def test_a_closed_stream_is_bad_input(command, closed, message):
    done = run_process(command, input=b"S.G", preexec_fn=lambda: os.close(closed))
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert f"standard {message} is closed" in done.stderr.decode()


@pytest.mark.skipif(os.name != "posix", reason="other systems report another error")
@pytest.mark.parametrize(
    ("command", "maze", "status"), [("solve -", b"S.G", 0), ("solve -", b"S#G", 1), ("-h", b"", 0)]
)
@pytest.mark.many_cases
def test_a_reader_that_has_gone_leaves_the_status_alone(command, maze, status):
    reader, writer = os.pipe()
    os.close(reader)
    done = run_process(command, input=maze, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (status, b"")


def save_walls(ink, paper):
    image = pytest.importorskip("PIL.Image")
    walls = np.ones((21, 21, 1), bool)
    walls[1:-1, 1:-1] = walls[0, 5] = walls[-1, 5] = False
    image.fromarray(np.where(walls, ink, paper).astype(np.uint8)).save("maze.png")
    return image


def test_the_route_stands_out_from_orange_walls(run):
    image = save_walls((255, 110, 20), (255, 255, 255))
    assert run("solve maze.png -o solved.png --scale 1")[0] == 0
    assert image.open("solved.png").getpixel((5, 10)) == (200, 0, 255)


def test_light_walls_get_a_hint(run):
    save_walls((255, 255, 255), (0, 0, 0))
    assert "--walls dark or light" in run("solve maze.png")[2]
    assert "20 steps" in run("solve maze.png --walls light")[1]
