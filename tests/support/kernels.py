"""The hooks that report and steer the kernels. No other test module imports them directly."""

import contextlib

from fastmaze._kernels.dispatch import KERNELS

from fastmaze._binding.workspace import take_kernel_bits, use_avx2

__all__ = ["KERNELS", "kernels_run", "on_each_processor", "running", "traced", "use_avx2"]


def kernels_run(capi_workspace=0):
    """The kernels that this thread, or that workspace of the C interface, ran since last asked."""
    bits = take_kernel_bits(capi_workspace)
    return {name for bit, name in enumerate(KERNELS) if bits >> bit & 1}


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
