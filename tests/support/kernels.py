"""The hooks that report and steer the kernels. No other test module imports them directly."""

import contextlib

from fastmaze._binding.hooks import KERNELS, kernels_run, use_avx2

__all__ = ["KERNELS", "kernels_run", "on_each_processor", "running", "traced", "use_avx2"]


def traced(search, *arguments, **options):
    """The result of a call, and the names of the kernels that it ran."""
    kernels_run()
    return search(*arguments, **options), kernels_run()


@contextlib.contextmanager
def running(*kernels):
    """Fails unless this thread runs each of `kernels` inside the block. Blocks do not nest."""
    kernels_run()
    yield
    ran = kernels_run()
    assert ran >= set(kernels), f"expected {sorted(kernels)} to run, but only {sorted(ran)} did"


def on_each_processor(search, *arguments, **options):
    """A call's results with AVX2, if there is any, and without: one slow oracle checks both."""
    results = [search(*arguments, **options)] if use_avx2(True) else []
    use_avx2(False)
    try:
        return [*results, search(*arguments, **options)]
    finally:
        use_avx2(True)
