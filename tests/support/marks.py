"""Marks for tests that not every set-up can run."""

import os
import sys

import pytest

measures_memory = pytest.mark.skipif(
    sys.platform != "linux" or "ASAN_OPTIONS" in os.environ, reason="needs Linux's own allocator"
)
