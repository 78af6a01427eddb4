"""Shows the options of a public call to `help`, `inspect` and `typing`, and in its errors.

A call takes its rules and query options as ``**options``, which costs nothing when there are none.
The typed dictionaries in `_types.py` say which options each call takes.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from types import CodeType
from typing import Any, TypeVar

from fastmaze import _types

Function = TypeVar("Function", bound=Callable[..., Any])

_DEFAULTS = {"wrap": False, "open_ends": False}  # all others are None
_CALLS: dict[CodeType, Callable[..., Any]] = {}


def lists_options(function: Function) -> Function:
    """Spells out ``**options: Unpack[Group]`` in the signature. The function is not wrapped."""
    signature = inspect.signature(function)
    *parameters, rest = signature.parameters.values()
    group = getattr(_types, rest.annotation.removeprefix("Unpack[").removesuffix("]"))
    options = group.__annotations__  # each is a reference that `typing` looks up in `_types`
    parameters += [
        inspect.Parameter(
            name, rest.KEYWORD_ONLY, default=_DEFAULTS.get(name), annotation=hint.__forward_arg__
        )
        for name, hint in options.items()
    ]
    vars(function)["__signature__"] = signature.replace(parameters=parameters)
    del function.__annotations__[rest.name]
    function.__annotations__.update(options)
    _CALLS[function.__code__] = function
    return function


def unexpected_option(name: str) -> TypeError:
    """The error for the public call that is running, which compiled code does not know."""
    from difflib import get_close_matches

    frame = inspect.currentframe()
    while frame is not None and frame.f_code not in _CALLS:
        frame = frame.f_back
    message = f"unexpected keyword argument {name!r}"
    if frame is None:
        return TypeError(message)
    function = _CALLS[frame.f_code]
    call = function.__qualname__.removesuffix(".__init__")
    parameters = inspect.signature(function).parameters
    options = [each.name for each in parameters.values() if each.kind is each.KEYWORD_ONLY]
    if name in _types.RuleOptions.__annotations__ and "grid" not in parameters:
        message += " (it is a rule: pass it when you make the maze)"
    elif name in _types.RouteQueryOptions.__annotations__ and function.__name__ == "__init__":
        message += " (it is a query option: pass it to a method)"
    elif similar := get_close_matches(name, parameters, 1, 0.7):
        message += f" (did you mean {similar[0]!r}?)"
    return TypeError(f"{message}; the options of {call} are {', '.join(options)}")
