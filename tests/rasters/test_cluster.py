"""`cost_distance` on worker processes."""

import os
import signal
import time

import numpy as np
import pytest

from fastmaze import MazeError, cost_distance
from tests.support import grids
from tests.support.signals import ctrl_c_after, needs_timers

distributed = pytest.importorskip("distributed")
da = pytest.importorskip("dask.array")

pytestmark = pytest.mark.slow

COST = grids.land_cover(120, 150)
SOURCES = [(5, 5), (100, 140)]


@pytest.fixture(scope="module")
def client():
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, distributed.Client(cluster) as client:
        yield client


def assert_same(surface, expected, cell):
    np.testing.assert_allclose(surface.distance.compute(), expected.distance, 1e-12)
    np.testing.assert_array_equal(surface.source.compute(), expected.source)
    assert surface.path(cell)[[0, -1]].tolist() == expected.path(cell)[[0, -1]].tolist()


def test_every_argument(client):
    options = {
        "moves": 16,
        "spacing": (30, 20),
        "height": 50 * grids.hills(120, 150, 1),
        "speed": lambda gradient: np.exp(-gradient),
        "initial": [0, 40],
        "toward": True,
        "until": (60, 70),
        "max_distance": 1e9,
        "snap": 1,
        "workers": 2,
    }
    cost = da.from_array(COST, ((50, 1, 69), (70, 80))).persist()
    with distributed.get_task_stream() as stream:
        surface = cost_distance(cost, SOURCES, **options)
    assert any("cost-distance-visit" in str(task["key"]) for task in stream.data)
    assert_same(surface, cost_distance(COST, SOURCES, **options), (60, 70))


def test_a_volume_with_a_lazy_mask(client):
    cost = np.random.default_rng(0).uniform(1, 9, (20, 21, 22))
    lazy = da.from_array(cost, 11)
    assert_same(cost_distance(lazy, lazy < 1.01), cost_distance(cost, cost < 1.01), (3, 4, 5))


def test_a_negative_cost_is_an_error_in_the_caller(client):
    cost = COST.copy()
    cost[77, 99] = -1
    with pytest.raises(MazeError, match=r"cost at \(77, 99\) is -1"):
        cost_distance(da.from_array(cost, 50), SOURCES)


@needs_timers
def test_ctrl_c_leaves_no_tasks(client):
    with pytest.raises(KeyboardInterrupt), ctrl_c_after(0.5):
        cost_distance(da.ones((10_000, 10_000), chunks=500), (0, 0))
    deadline = time.monotonic() + 10
    while client.cluster.scheduler.tasks and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not client.cluster.scheduler.tasks


def test_a_killed_worker_changes_nothing(client, tmp_path):
    def die_once(block, block_id=None):
        if block_id == (1, 2) and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return block

    cost = da.from_array(COST, 40)
    surface = cost_distance(cost.map_blocks(die_once, meta=COST[:0, :0]), SOURCES)
    assert (tmp_path / "died").exists()
    assert_same(surface, cost_distance(COST, SOURCES), (60, 70))
    assert np.array_equal(surface.path((60, 70)), cost_distance(cost, SOURCES).path((60, 70)))
