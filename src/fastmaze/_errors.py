"""The exceptions that fastmaze raises."""


class MazeError(ValueError):
    """An argument has the right type but a value that cannot be used."""

    __module__ = "fastmaze"


class CellError(MazeError):
    """A cell lies outside the grid, or on a wall."""

    __module__ = "fastmaze"


class FormatError(MazeError):
    """A maze file is broken or ambiguous. The message says where, and how to fix it."""

    __module__ = "fastmaze"
