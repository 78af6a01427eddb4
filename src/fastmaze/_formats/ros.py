"""ROS maps: a YAML file that names a picture, and says which of its greys are free.

The rules are those of https://wiki.ros.org/map_server. All that is not free is wall.
"""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING, Any

import numpy as np

from fastmaze._errors import FormatError, MazeError
from fastmaze._extras import require_extra
from fastmaze._formats.limits import read_within_limit
from fastmaze._formats.pictures.decoding import open_picture
from fastmaze._formats.puzzle import Puzzle, Reading
from fastmaze._formats.text.lines import quoted

if TYPE_CHECKING:
    from pathlib import Path

    from PIL import Image

    from fastmaze._formats.legend import Legend

_MAX_CHARACTERS = 2**16  # PyYAML is slow, and a map's settings are seven lines
_FLAGS = {"0": False, "false": False, "1": True, "true": True}
_MODES = {mode: mode for mode in ("trinary", "scale", "raw")}


def recognises(text: str) -> bool:
    keys = "image", "resolution|free_thresh|occupied_thresh"
    top = text[:_MAX_CHARACTERS]
    return all(re.search(rf"\b({key})[\"']? *:", top) for key in keys) and "[[" not in top


def read(text: str, legend: Legend, folder: Path | None) -> Reading:
    if legend.named is not None or legend.threshold is not None:
        raise MazeError(
            "walls, floor and threshold do not apply to a ROS map; set free_thresh or negate in it"
        )
    if folder is None:
        raise FormatError("a ROS map names a picture beside it; load the YAML file by its path")
    settings = _read_settings(text)
    mode = _choice({"mode": "trinary"} | settings, "mode", _MODES)
    negate = _choice(settings, "negate", _FLAGS)
    free, occupied = _share(settings, "free_thresh"), _share(settings, "occupied_thresh")
    picture = _open_beside(folder, settings.get("image"))

    greys = np.arange(3 * 255 + 1) / 3  # every average of red, green and blue
    occupancy = (greys if negate else 255 - greys) / 255
    is_wall = greys != 0 if mode == "raw" else (occupancy >= free) | (occupancy > occupied)
    red, green, blue, alpha = map(np.asarray, picture.split())
    grid = is_wall[red.astype(np.uint16) + green + blue]
    if mode == "scale":
        grid |= alpha < 255
    return Reading(Puzzle(grid.astype(np.uint8), None, None), picture=picture.convert("RGB"))


def _read_settings(text: str) -> dict[str, Any]:
    require_extra("ros", "yaml", "pyyaml")
    import yaml

    if len(text) > _MAX_CHARACTERS:
        raise FormatError("the ROS map's YAML is past the limit of 64 KiB; keep only its settings")
    try:
        settings = yaml.load(text, yaml.BaseLoader)  # builds only strings, lists and dictionaries
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"line {mark.line + 1}, column {mark.column + 1}: " if mark else ""
        raise FormatError(f"{place}the ROS map is not valid YAML; correct it") from error
    if not isinstance(settings, dict):
        raise FormatError("the ROS map has no settings; write one to a line, as in 'negate: 0'")
    return settings


def _choice(settings: dict[str, Any], key: str, choices: dict[str, Any]) -> Any:
    value = settings.get(key)
    if not isinstance(value, str) or value.lower() not in choices:
        raise _bad_setting(key, value, f"one of {', '.join(choices)}")
    return choices[value.lower()]


def _share(settings: dict[str, Any], key: str) -> float:
    try:
        if 0 <= (share := float(settings[key])) <= 1:
            return share
    except (KeyError, TypeError, ValueError):
        pass
    raise _bad_setting(key, settings.get(key), "a number from 0 to 1")


def _open_beside(folder: Path, name: object) -> Image.Image:
    if not isinstance(name, str) or not os.path.isfile(folder / name):  # a pipe might never end
        raise _bad_setting(
            "image", name, "the path of a picture that exists, from the YAML's folder"
        )
    data = read_within_limit(folder / name)
    assert isinstance(data, bytes)
    try:
        return open_picture(data)
    except FormatError as error:
        raise FormatError(f"image {quoted(name)}: {error}") from None


def _bad_setting(key: str, value: object, wanted: str) -> FormatError:
    found = "missing" if value is None else quoted(value)
    return FormatError(f"the ROS map's {key} is {found}; make it {wanted}")
