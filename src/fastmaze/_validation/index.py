"""The size of an index."""

from __future__ import annotations


def too_large(max_bytes: float) -> MemoryError:
    return MemoryError(
        f"an index of this map needs more than max_bytes={max_bytes:,.0f}; raise max_bytes, or use "
        "the maze without an index, which is fast on maps with few walls"
    )
