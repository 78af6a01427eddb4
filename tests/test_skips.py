"""`--strict-skips`, which CI uses so that no test is left out unnoticed."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT

FILES = {
    "test_module.py": "import pytest\npytest.importorskip('no_such_library')",
    "test_functions.py": """\
import pytest
def test_call(): pytest.skip("no reason")
@pytest.mark.skipif(True, reason="no reason")
def test_mark(): pass
def test_data(data): pass
@pytest.mark.parametrize("name", [])
def test_each_map(name): pass
""",
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "summary"), [([], "5 skipped"), (["--strict-skips"], "1 failed, 2 skipped, 2 errors")]
)
def test_only_the_expected_skips_pass(tmp_path, flags, summary):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    command = [sys.executable, "-m", "pytest", "-p", "tests.conftest", *flags, tmp_path]
    done = subprocess.run(
        [*command, "--continue-on-collection-errors"],
        cwd=ROOT,
        env=os.environ | {"FASTMAZE_DATA": "", "PYTEST_ADDOPTS": ""},
        capture_output=True,
        text=True,
    )
    assert f" {summary} in " in done.stdout, done.stdout + done.stderr
