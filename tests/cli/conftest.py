from pathlib import Path

import pytest

from fastmaze._cli.main import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, maze=None):
        if maze is not None:
            Path("maze.txt").write_text(maze)
        return main(command.split(" ")), *capsys.readouterr()

    return run
