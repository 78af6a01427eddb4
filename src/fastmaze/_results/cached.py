"""Attributes that are computed on first use."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property:
        """As in functools, which before Python 3.12 has one lock for all instances.

        That lock stalls other threads, and hangs a child that is forked while it is held. Here two
        threads may both do the work, and both get the value that was stored first.
        """

        def __init__(self, func: Any) -> None:
            self.func, self.__doc__ = func, func.__doc__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            return vars(instance).setdefault(self.func.__name__, self.func(instance))
