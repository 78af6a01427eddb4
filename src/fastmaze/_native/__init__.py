"""The binding: buffers, scratch memory and Python objects around the kernels."""
