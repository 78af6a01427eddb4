"""The hooks that report and steer the kernels. No other test module imports them directly."""

import contextlib
import threading

try:
    from fastmaze._binding.hooks import KERNELS, kernels_run, use_avx2
except ImportError:  # a core with the older names, in which "waves" stands for two kernels
    from fastmaze import _core
    from fastmaze._core import use_avx2

    RENAMED = {
        "tiles": "bitboard",
        "waves": "bidirectional_bfs",
        "jumps": "jps",
        "buckets": "delta_stepping",
        "runs": "union_find",
    }
    KERNELS = (*(RENAMED.get(name, name) for name in _core.KERNELS), "branchless_bfs")
    in_a_flow = threading.local()

    def noted_flow(*arguments, flow=_core.flow):
        in_a_flow.waves = "branchless_bfs"
        return flow(*arguments)

    _core.flow = noted_flow

    def kernels_run():
        names = RENAMED | vars(in_a_flow)
        vars(in_a_flow).clear()
        return {names.get(name, name) for name in _core.kernels_run()}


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
