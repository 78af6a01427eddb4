"""Which list in a JSON document is the grid. Others may hold words or coordinates."""

import re
from typing import Any

from fastmaze._formats.guessing.captions import has_words
from fastmaze._formats.text.lines import Lines, quoted

_NAMES_A_GRID = re.compile(r"(?i)maze|grid|map|board|matrix|layout|level|tiles")


def find_grid(document: Any, lines: Lines) -> tuple[str | None, list[Any]]:
    """Its key, and its rows."""
    grids, has_object_cells = [], False
    waiting: list[tuple[str | None, Any, bool]] = [(None, document, True)]
    for key, value, is_alone in waiting:
        if isinstance(value, dict):
            waiting += [(name, item, is_alone and len(value) == 1) for name, item in value.items()]
        elif not isinstance(value, list) or not value:
            continue
        elif _is_row(value[0]):
            if key is None or _NAMES_A_GRID.search(key) or _could_be_a_grid(value, is_alone):
                grids.append((key, value))
        elif isinstance(value[0], (list, dict)):
            has_object_cells |= _is_row_of_objects(value[0])
            waiting += [(key, item, is_alone and len(value) == 1) for item in value]
    if len(grids) == 1:
        return grids[0]
    advice = "keep one list of rows, each a string or a list of cells"
    if has_object_cells:
        found, advice = "objects as cells", "write 1 for each wall and 0 for floor"
    elif grids:
        keys = [key for key, _ in grids if key is not None]
        found = f"{len(grids)} grids, under {quoted(keys)}" if keys else f"{len(grids)} grids"
    else:
        found = "no grid"
    raise lines.error(0, 0, f"the JSON holds {found}; {advice}")


def _is_row_of_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _is_row(value: Any) -> bool:
    is_flat_list = isinstance(value, list) and not (value and isinstance(value[0], (list, dict)))
    return is_flat_list or isinstance(value, str)


def _could_be_a_grid(rows: list[Any], is_alone: bool) -> bool:
    if isinstance(rows[0], str):
        return len(rows[0]) > 1 and all(type(r) is str and not has_words(r) for r in rows[:100])
    is_pair = len(rows[0]) == 2 and all(type(item) is int for item in rows[0])
    return not is_pair or (is_alone and all(r in ([0, 0], [0, 1], [1, 0], [1, 1]) for r in rows))
