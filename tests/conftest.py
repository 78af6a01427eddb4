import gc
import os
import sys
from collections import Counter

import pytest

from tests.support.datasets import DATA
from tests.support.kernels import use_avx2

# The start of the reason for a skip, and whether that skip is expected here.
EXPECTED_SKIPS = {
    "set FASTMAZE_DATA": DATA is None,
    "got empty parameter set for (name)": DATA is None,  # one test for each public map
    "could not import 'semita'": sys.version_info < (3, 12),  # it needs that version
    "needs Linux's own allocator": "ASAN_OPTIONS" in os.environ,
    "resident memory falls meanwhile": True,  # only where Python has no GIL
    "this Python has a GIL": True,
    "this processor has no AVX2": True,
}


def pytest_addoption(parser):
    parser.addoption("--strict-skips", action="store_true", help="fail on an unexpected skip")


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return failed_if_unexpected((yield), collector.config)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return failed_if_unexpected((yield), item.config)


def failed_if_unexpected(report, config):
    if config.getoption("strict_skips") and report.skipped and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2].removeprefix("Skipped: ")
        if not any(reason.startswith(start) for start, holds in EXPECTED_SKIPS.items() if holds):
            report.outcome, report.longrepr = "failed", f"unexpected skip: {reason}"
    return report


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses among them
def pytest_collection_modifyitems(items):
    seen = Counter()
    for item in items:
        if item.get_closest_marker("many_cases"):
            if seen[item.function] % 3:
                item.add_marker(pytest.mark.slow)
            seen[item.function] += 1


def pytest_configure():
    # The references keep millions of tuples, which frequent collections would scan again and again.
    gc.set_threshold(100_000)


def pytest_collection_finish():
    gc.freeze()  # nor need they scan the imported modules


@pytest.fixture(params=["avx2", "portable"])
def processor(request):
    """Runs a test with and without AVX2."""
    wanted = request.param == "avx2"
    if wanted and not use_avx2(True):
        pytest.skip("this processor has no AVX2")
    assert use_avx2(wanted) == wanted
    yield
    use_avx2(True)


@pytest.fixture
def data():
    if DATA is None:
        pytest.skip("set FASTMAZE_DATA to test on the public mazes")
    return DATA
