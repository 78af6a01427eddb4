"""Runs a check on drawn examples.

The quick form repeats the same examples. FASTMAZE_FUZZ_SECONDS=N tries new ones, N seconds a test.
"""

import os
import time

import pytest

hypothesis = pytest.importorskip("hypothesis")
st = pytest.importorskip("hypothesis.strategies")

SECONDS = float(os.environ.get("FASTMAZE_FUZZ_SECONDS", 0))


def fuzz(check):
    settings = hypothesis.settings(
        max_examples=150,
        derandomize=not SECONDS,
        deadline=None,
        database=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    one_round = settings(hypothesis.given(st.data())(check))

    def test():
        end = time.monotonic() + SECONDS
        one_round()
        while time.monotonic() < end:
            one_round()

    return test
