"""`-o` loses nothing."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX permissions and links")


@pytest.mark.parametrize("source", ["map.png", "map.yaml", "-"])
@pytest.mark.parametrize("target", ["map.png", "link.png", "copy.png", "nowhere/../map.png"])
def test_what_was_read_is_never_replaced(run, monkeypatch, source, target):
    pytest.importorskip("PIL")
    pytest.importorskip("yaml")
    run("generate 5 5 -o map.png")
    original = Path("map.png").read_bytes()
    Path("map.yaml").write_text("image: map.png\nnegate: 0\nfree_thresh: 0.8")
    Path("link.png").symlink_to("map.png")
    Path("copy.png").write_bytes(original)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(original)))
    status, _, errors = run(f"solve {source} --start 1,1 --goal 3,3 -o {target}")
    assert status == 2 and "is an input file" in errors
    assert Path("map.png").read_bytes() == Path("copy.png").read_bytes() == original


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_permissions(run, mode):
    file = Path("maze.txt")
    file.touch()
    file.chmod(mode)
    os.utime(file, (0, 0))
    assert run("generate 5 5 -o maze.txt")[0] == 0
    assert file.stat().st_mode & 0o777 == mode
    assert file.stat().st_mtime > 0 and "#S" in file.read_text()


@pytest.mark.parametrize("may_chown", [True, False])
def test_a_replaced_file_keeps_its_owner(run, monkeypatch, may_chown):
    def refuse(*_):
        raise PermissionError

    if os.geteuid():
        pytest.skip("only root can make a file for another user")
    file = Path("maze.txt")
    file.touch()
    os.chown(file, 1234, 5678)
    if not may_chown:
        monkeypatch.setattr(os, "chown", refuse)
    assert run("generate 5 5 -o maze.txt")[0] == 0
    assert (file.stat().st_uid, file.stat().st_gid) == (1234, 5678) and "#S" in file.read_text()


def test_a_read_only_file_is_not_replaced(run):
    Path("maze.txt").write_text("old")
    Path("maze.txt").chmod(0o444)
    status, _, errors = run("generate 5 5 -o maze.txt")
    assert status == 2 and "maze.txt: the file is read-only" in errors
    assert Path("maze.txt").read_text() == "old"


@pytest.mark.parametrize("name", ["/dev/fd/{}", "link"])
def test_an_open_file_is_added_to(run, name):
    with open("log.txt", "a") as log:
        print("before", file=log, flush=True)
        Path("link").symlink_to(f"/dev/fd/{log.fileno()}")  # as /dev/stdout is
        assert run(f"generate 3 5 -o {name.format(log.fileno())}")[0] == 0
        print("after", file=log)
    assert Path("log.txt").read_text().split() == ["before", "#####", "#S.G#", "#####", "after"]


def test_a_loop_of_links_is_an_error(run):
    Path("link").symlink_to("link")
    assert run("generate 5 5 -o link")[0] == 2 and Path("link").is_symlink()


def test_a_failed_write_leaves_no_half_file(tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "maze.txt").write_text("old")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "fastmaze", "generate", "99", "99", "-o", "maze.txt"],
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
    )
    assert done.returncode == 2
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
