import pytest

from tests.support.datasets import DATA
from tests.support.kernels import use_avx2


@pytest.fixture(params=["avx2", "portable"])
def processor(request):
    """Runs a test with and without AVX2."""
    wanted = request.param == "avx2"
    if use_avx2(wanted) != wanted:
        pytest.skip("this processor has no AVX2")
    yield
    use_avx2(True)


@pytest.fixture
def data():
    if DATA is None:
        pytest.skip("set FASTMAZE_DATA to test on the public mazes")
    return DATA
