"""The hooks that report and steer the kernels."""

from fastmaze._core import KERNELS, kernels_run, use_avx2

__all__ = ["KERNELS", "kernels_run", "use_avx2"]
