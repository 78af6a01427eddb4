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
    """Read a maze from text: characters, a drawing, numbers, JSON or a Moving AI map.

    Parameters
    ----------
    text : str
    walls : str, optional
        The characters that are walls, or the numbers, separated by commas. All others are then
        floor, or the usual marks.
    floor : str, optional
        Instead of `walls`, what is open. All else but the marks is wall.
    threshold : float, optional
        Instead of either: the numbers above it are walls, and so is NaN.

    Raises
    ------
    FormatError
        With the line, the column and the way out, if the text is broken or ambiguous.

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
    """Read a maze from a path or an open file: text as for `parse`, .npy, a picture or a ROS map.

    The content decides the format, not the name. A picture needs Pillow, and a ROS map PyYAML too.
    For a picture, `walls` or `floor` is "dark" or "light" (walls are dark by default), and
    `threshold` is the darkest grey, 0 to 255, that counts as light. Without it, the picture's own
    tones decide. `margin` says whether the space outside a picture's outer wall is read as wall:
    always, never, or (None) only where there plainly is such a wall, with narrow gaps.
    """
    return dispatch.read_file(file, Legend(walls, floor, threshold, margin)).puzzle


def load_scenarios(file: File) -> list[Scenario]:
    """Read the queries of a Moving AI .scen file, as named tuples ``(start, goal, distance)``.

    The cells are (row, col), although the file gives x first. The map's name and size in the file
    are not checked against any map.
    """
    return read_scenarios(without_comments(split_lines(as_text(read_within_limit(file))), Legend()))
