from fastmaze._types import Path

def solve_plain(
    array: object, start: object, goal: object, core_only: bool = False, /
) -> Path | None: ...
