"""The programs in examples/ run as a user would run them."""

import multiprocessing
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

import fastmaze
from tests.support import ROOT

pytestmark = pytest.mark.slow

EXAMPLES = ROOT / "examples"


def run(name, *arguments, folder=EXAMPLES):
    command = [sys.executable, name, *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_evacuation():
    output = run("evacuation.py")
    assert "40 people left" in output
    assert output.count("by the exit") == 2


def test_warehouse(tmp_path):
    needs("PIL")
    from PIL import Image

    output = run("warehouse.py", tmp_path / "shift.gif")
    assert int(re.search(r"(\d+) deliveries", output)[1]) >= 25
    with Image.open(tmp_path / "shift.gif") as animation:
        assert animation.n_frames > 100


def assert_totals_agree(output):
    totals = re.findall(r"^(\d+) steps", output, re.MULTILINE)
    assert len(totals) >= 2 and len(set(totals)) == 1, output


def needs(*modules):
    for module in modules:
        if not find_spec(module):
            pytest.skip(f"{module} is not installed")


def test_threads():
    assert_totals_agree(run("threads.py"))


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_processes(method):
    assert_totals_agree(run("processes.py", method))


def test_numba():
    needs("numba")
    assert_totals_agree(run("numba_loop.py"))


def test_dask():
    needs("distributed")
    output = run("dask_cluster.py")
    assert "100% Completed" in output
    assert_totals_agree(output)


def test_zarr_to_zarr(tmp_path):
    needs("distributed", "tqdm", "xarray", "zarr")
    import xarray as xr

    assert "100% Completed" in run("zarr_to_zarr.py", tmp_path)
    cost, travel = (
        xr.load_dataset(tmp_path / name, engine="zarr", consolidated=False)
        for name in ("cost.zarr", "travel.zarr")
    )
    expected = fastmaze.cost_distance(cost.pace, {"x": [3_000, 21_000], "y": [24_000, 6_000]})
    xr.testing.assert_allclose(travel.hours, expected.distance)
    xr.testing.assert_equal(travel.town, expected.source)


def test_gymnasium():
    needs("gymnasium")
    output = run("gymnasium_env.py")
    assert "check_env passed" in output
    assert_totals_agree(output)


def test_an_outside_cython_extension(tmp_path, monkeypatch):
    needs("Cython", "setuptools")
    monkeypatch.setenv("CFLAGS", "-O0 -g0")  # optimising takes most of the build's time
    folder = shutil.copytree(EXAMPLES / "cython_extension", tmp_path / "extension")
    run("setup.py", "build_ext", "--inplace", folder=folder)
    program = (
        "import numpy as np, patrol; path = np.empty((9, 2), np.int32);"
        "grid, stops = np.array([[0, 1], [0, 0]], np.uint8), np.int64([[0, 0], [1, 1], [1, 0]]);"
        "print(path[:patrol.walk(grid, stops, path)].tolist())"
    )
    assert run("-c", program, folder=folder).strip() == "[[0, 0], [1, 0], [1, 1], [1, 0]]"
