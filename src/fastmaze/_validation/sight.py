"""The rules that `smooth`, `line_of_sight` and `field_of_view` cannot honour."""

from __future__ import annotations

from fastmaze import MazeError


def segments_with_move_cost() -> MazeError:
    return MazeError(
        "move_cost does not apply to smooth and line_of_sight, because a straight segment is not "
        "made of moves; leave it out, and pass any forbidden moves as exits"
    )


def exits_without_move(offset: tuple[int, int]) -> MazeError:
    return MazeError(
        f"exits does not say which sides a segment may cross, since moves lacks {offset}; add that "
        "move, or leave exits out"
    )


def view_with(rule: str) -> MazeError:
    return MazeError(
        f"field_of_view cannot honour this maze's {rule}; pass its grid, or a maze without {rule}"
    )
