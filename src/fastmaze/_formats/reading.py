"""`parse`, `load` and `load_scenarios`."""

from fastmaze._formats.guessing import dispatch
from fastmaze._formats.guessing.captions import without_comments
from fastmaze._formats.legend import Legend
from fastmaze._formats.limits import File, read_within_limit
from fastmaze._formats.movingai import Scenario, read_scenarios
from fastmaze._formats.puzzle import Puzzle
from fastmaze._formats.text.lines import as_text, split_lines


def parse(
    text: str, *, walls: str | None = None, floor: str | None = None, threshold: float | None = None
) -> Puzzle:
    """Read a maze from text, and return a `Puzzle`.

    The text may be rows of characters, a line drawing, a table of numbers, JSON or a Moving AI map.

    Parameters
    ----------
    text : str
    walls : str, optional
        The characters that are walls, or the numbers that are, separated by commas. Everything
        else is floor, except the usual marks for the start and the goals.
    floor : str, optional
        Use it instead of `walls`, to name what is open. Everything else is wall, except the marks.
    threshold : float, optional
        Use it instead of `walls` or `floor`. Numbers above it are walls, and so is NaN.

    Raises
    ------
    FormatError
        If the text is broken or ambiguous. The message gives the line, the column and the fix.

    Examples
    --------
    >>> grid, start, goal = parse("S#.\\n..G")
    >>> grid.tolist(), start, goal
    ([[0, 1, 0], [0, 0, 0]], (0, 0), (1, 2))
    >>> parse("0.1, 0.9, 0.2", threshold=0.5).grid.tolist()
    [[0, 1, 0]]
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, got {type(text).__name__}; read files with load")
    return dispatch.read_text(text, Legend(walls, floor, threshold), folder=None).puzzle


def load(
    file: File,
    *,
    walls: str | None = None,
    floor: str | None = None,
    threshold: float | None = None,
    margin: bool | None = None,
) -> Puzzle:
    """Read a maze from a path or an open file, and return a `Puzzle`.

    The file may be text (see `parse`), .npy, a picture or a ROS map. The format is detected from
    the content, not from the name. A picture needs Pillow, and a ROS map also needs PyYAML.

    Parameters
    ----------
    walls, floor : str, optional
        As for `parse`. For a picture, pass "dark" or "light". By default the walls are dark.
    threshold : float, optional
        As for `parse`. For a picture, it is the lowest brightness, from 0 to 255, that counts as
        light. By default it is chosen from the picture.
    margin : bool, optional
        Whether the space outside a picture's outer wall is read as wall. By default it is, if the
        picture has a clear outer wall with narrow gaps.
    """
    legend = Legend(walls, floor, threshold, margin)
    return dispatch.read_content(read_within_limit(file), legend, dispatch.folder_of(file)).puzzle


def load_scenarios(file: File) -> list[Scenario]:
    """Read the queries of a Moving AI .scen file, as named tuples ``(start, goal, distance)``.

    The cells are (row, col), although the file gives x first. The map's name and size in the file
    are not checked against any map.
    """
    return read_scenarios(without_comments(split_lines(as_text(read_within_limit(file))), Legend()))
