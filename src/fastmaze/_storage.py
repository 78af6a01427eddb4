"""The pickled state of a `Maze` or result: a dictionary of built-in types, with a format number.

Arrays are stored as little-endian bytes, so that any NumPy on any machine reads them. To change
what is stored, raise FORMAT and convert the older state in `reading`.
"""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze import MazeError, _unpickle

if TYPE_CHECKING:
    from collections.abc import Iterator

    from numpy.typing import NDArray

FORMAT = 4  # an older state is valid in it too, but see `with_stored_index`


class Stored:
    """Pickles a public class, which has `__getstate__` and `__setstate__`, by its public name."""

    __slots__ = ()

    def __reduce__(self: Any) -> tuple[Any, ...]:
        return reduced(self, self.__getstate__())

    @classmethod
    def _restore(cls: Any, state: dict[str, Any]) -> Any:
        restored = cls.__new__(cls)
        restored.__setstate__(state)
        return restored


def reduced(thing: Any, state: object) -> tuple[Any, ...]:
    """What `__reduce__` returns, for a class whose `_restore` method takes `state`."""
    cls = type(thing)
    if cls.__module__.startswith("fastmaze."):
        return _unpickle, (cls.__name__, state)
    return cls._restore, (state,)  # a user's subclass


def store(**fields: object) -> dict[str, Any]:
    return {"format": FORMAT} | {
        name: _store_array(value) if isinstance(value, np.ndarray) else value
        for name, value in fields.items()
    }


def _store_array(array: NDArray[Any]) -> tuple[str, tuple[int, ...], bytes]:
    little = array.astype(array.dtype.newbyteorder("<"), copy=False)
    return little.dtype.name, little.shape, little.tobytes()


def restore_array(stored: Any, ndim: int | None, *dtypes: str) -> NDArray[Any]:
    """A new, aligned array that is sure to have `ndim` axes and one of `dtypes`, where given."""
    dtype, shape, data = stored
    require(dtype in dtypes if dtypes else np.dtype(dtype).kind in "biufc")
    require(ndim in (len(shape), None) and type(data) is bytes)
    return np.frombuffer(data, np.dtype(dtype).newbyteorder("<")).reshape(shape).astype(dtype)


def require(condition: object) -> None:
    if not condition:
        raise ValueError("its stored values are inconsistent")


@contextlib.contextmanager
def reading(state: Any, owner: type) -> Iterator[None]:
    """Checks the format, and turns any failure to read `state` into a `MazeError`."""
    name = owner.__name__
    version = state.get("format") if isinstance(state, dict) else None
    if type(version) is int and version > FORMAT:
        raise MazeError(
            f"this {name} was pickled in format {version}, and this release of fastmaze reads up "
            f"to format {FORMAT}; upgrade fastmaze"
        )
    try:
        require(version in range(1, FORMAT + 1))
        yield
    except (ValueError, TypeError, LookupError, OverflowError) as error:
        raise MazeError(f"this pickled {name} is damaged ({error}); create it again") from error
