"""ROS maps, as Nav2 reads them: YAML that names a picture, and says which of its greys are free."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from fastmaze import FormatError, MazeError
from fastmaze._extras import require_extra
from fastmaze._formats.decoding import in_rgba, open_picture
from fastmaze._formats.legend import Legend
from fastmaze._formats.limits import read_within_limit
from fastmaze._formats.puzzle import Puzzle, Reading
from fastmaze._formats.text.lines import quoted

MAX_CHARACTERS = 2**16  # PyYAML is slow, and a map's settings are seven lines
_MODE, _FLAG = re.compile("(?i)trinary|scale|raw"), re.compile("(?i)0|1|false|true")
_NUMBER = re.compile(r"\+?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def read(text: str, legend: Legend, folder: Path | None) -> Reading:
    if legend.says_what_is_wall:
        raise MazeError("walls, floor and threshold do not apply to a ROS map; set its free_thresh")
    if folder is None:
        raise FormatError("a ROS map names a picture beside it; load the YAML file by its path")
    settings = {"mode": "trinary"} | _read_settings(text)

    def setting(key: str, wanted: str, is_valid: Callable[[str], object]) -> str:
        if isinstance(value := settings.get(key), str) and is_valid(value):
            return value
        found = "missing" if value is None else quoted(value)
        raise FormatError(f"the ROS map's {key} is {found}; make it {wanted}")

    mode = setting("mode", "one of trinary, scale, raw", _MODE.fullmatch).lower()
    negate = setting("negate", "0 or 1", _FLAG.fullmatch).lower() in ("1", "true")
    free = setting("free_thresh", "from 0 to 1", lambda x: _NUMBER.fullmatch(x) and float(x) <= 1)
    # A pipe is no file, and might never end.
    name = setting("image", "a path from the YAML's folder", lambda x: os.path.isfile(folder / x))
    data = read_within_limit(folder / name)
    assert isinstance(data, bytes)
    try:
        picture = in_rgba(open_picture(data, upright=False))
    except FormatError as error:
        raise FormatError(f"image {quoted(name)}: {error}") from None

    greys = np.asarray(picture.convert("L"))  # Rec. 601 luma, as in GraphicsMagick
    if mode == "raw":
        grid = greys != 0
    else:
        occupancy = (np.arange(256) if negate else 255 - np.arange(256)) / 255
        grid = (occupancy > float(free))[greys] | (np.asarray(picture.getchannel("A")) < 255)
    puzzle = Puzzle(grid.astype(np.uint8), None, None)
    return Reading(puzzle, picture=picture.convert("RGB"), picture_file=folder / name)


def _read_settings(text: str) -> dict[str, Any]:
    require_extra("ros", "yaml", "pyyaml")
    import yaml

    if len(text) > MAX_CHARACTERS:
        raise FormatError("the ROS map's YAML is past the limit of 64 KiB; keep only its settings")
    try:
        settings = yaml.load(text, yaml.BaseLoader)  # builds only strings, lists and dictionaries
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"line {mark.line + 1}, column {mark.column + 1}: " if mark else ""
        raise FormatError(f"{place}the ROS map is not valid YAML; correct it") from error
    return settings if isinstance(settings, dict) else {}
