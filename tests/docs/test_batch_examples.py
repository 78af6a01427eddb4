"""The two programs in examples/ that use `distance_matrix`."""

import re
import runpy
from itertools import permutations

import numpy as np
import pytest

from tests.support import ROOT


def run(name):
    return runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")


def test_pick_round(capsys):
    names = run("pick_round.py")
    tour, grid = names["tour"], names["grid"]
    assert not any(grid[cell] for leg in names["legs"] for cell in leg)
    assert (abs(names["stops"][1:] - names["shelves"][:30]) == (1, 0)).all()
    assert sorted(tour) == [0, *range(31)] and tour[0] == tour[-1]
    listed, by_matrix, walked = map(int, re.findall(r"(\d+) steps", capsys.readouterr().out))
    assert by_matrix == walked < listed / 2


def test_assign_jobs(capsys):
    pytest.importorskip("scipy")
    names = run("assign_jobs.py")
    assert "19 of 20 colonists have a job" in capsys.readouterr().out
    times = names["times"][1:6, :5]
    least = min(times[range(5), jobs].sum() for jobs in permutations(range(5)))
    assert np.sum([times[pair] for pair in names["assign"](times)]) == pytest.approx(least)
