"""Tells the errors that fastmaze means to raise from those that escape from its insides."""

import re

import fastmaze


def is_refusal(error, arguments):
    """A `TypeError` counts only if it opens with the name of one of the `arguments`.

    An item of `adjacency` is named as a vertex.
    """
    if isinstance(error, TypeError):
        opening = re.match(r"(?:unexpected keyword argument ')?(\w+)", str(error))
        names = {*arguments, "vertex"} if "adjacency" in arguments else arguments
        return bool(opening) and opening[1] in names
    if isinstance(error, (MemoryError, TimeoutError)):  # at a limit that the caller has set
        return any(f"{name}=" in str(error) for name in {"max_bytes", "time_limit"} & {*arguments})
    if isinstance(error, ImportError):  # of an extra that is not installed
        return "pip install" in str(error)
    return isinstance(error, fastmaze.MazeError)
