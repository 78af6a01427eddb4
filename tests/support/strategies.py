"""Hypothesis strategies for odd arguments and damaged pickles."""

import pytest

from tests.support.fuzzing import st

arrays = pytest.importorskip("hypothesis.extra.numpy").arrays

extremes = st.sampled_from([2**31 - 1, 2**31, 2**32, 2**63, 2**64, 10**30])
integers = st.integers(-4, 9) | extremes | extremes.map(lambda value: -value)
scalars = (
    integers | st.floats() | st.booleans() | st.none() | st.text(max_size=3) | st.binary(max_size=9)
)
junk = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner), max_leaves=6
)
DTYPES = ["?", "u1", "i1", ">i2", "u8", "f2", "f4", ">f8", "c8"]


def damaged(draw, value):
    if isinstance(value, dict) and value and draw(st.integers(0, 20)):
        key = draw(st.sampled_from(sorted(value)))
        return value | {key: damaged(draw, value[key])}
    if isinstance(value, tuple) and value and draw(st.integers(0, 5)):
        place = draw(st.integers(0, len(value) - 1))
        return (*value[:place], damaged(draw, value[place]), *value[place + 1 :])
    if isinstance(value, bytes) and value:
        place = draw(st.integers(0, len(value) - 1))
        return value[:place] + draw(st.binary(min_size=1, max_size=1)) + value[place + 1 :]
    return draw(junk)
