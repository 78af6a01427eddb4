import gc

import pytest

from tests.support.datasets import DATA
from tests.support.kernels import use_avx2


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
