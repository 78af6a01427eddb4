"""Formats that are not read, and that could be mistaken for rows of cells."""

import re

from fastmaze import FormatError
from fastmaze._formats.legend import AS_A_GRID
from fastmaze._formats.text.lines import MOST_EXAMINED, Lines

_TILED = "a Tiled map; export its layer of walls as CSV, and read that with --floor=-1"
_COORDINATES = f"a list of coordinates; {AS_A_GRID}"
_AXES = r"(x[\",;\t ]+y|row[\",;\t ]+col(umn)?)\b"
_RULE = re.compile(r" *\|? *:?-+:? *(\| *:?-+:? *)+\|?")  # below a Markdown table's header
_NUMBERS_IN_BARS = re.compile(r"^[ |]*([-.\w]+ *\| *)*\d[.\d]* *\| *-?\d")
_TOP_WALL = re.compile(r"[-+o_. #]+")
# The first pattern that the top of the file matches says what it is.
_SIGNS = {
    r"<(\w+:)?svg[\s>]|<!doctype svg": "an SVG drawing; export it as PNG",
    r"<map\s[^<>]*(tilewidth|orientation)|\btiledversion\b": _TILED,
    r"\A\s*<(\?xml|!doctype|!--|html|[a-z]+( [\w:]+=|>\s*<[a-z]))": f"XML or HTML; {AS_A_GRID}",
    r"\A%(PDF-|!PS)": "PDF or PostScript; export it as PNG",
    r"\bcell\W+E\W+W\W+N\W+S\b": f"pyamaze's list of each room's doors; {AS_A_GRID}",
    rf"(?m)^[\" ]{{0,9}}{_AXES}.{{0,99}}\s{{1,9}}\d+\W+\d": _COORDINATES,
    rf"(?m)^# ?{_AXES}\s+(?=(\d+[,; ]+\d+\r?\n){{2}})[01,;\s]*[2-9]": _COORDINATES,
    r"\Aversion \S+\s+(\d+\s.*\.|\S+\.3d)map\s": "a scenario, which holds queries and no maze",
    r"\A\s*voxel \d+ \d+ \d+": "a 3-D voxel map, and files are 2-D; build the array yourself",
}


def refuse_archive(data: bytes) -> None:
    if re.match(rb"(?s)PK\x03\x04.{26}[^\0]*?\.npy", data):
        raise FormatError("the file is a NumPy .npz archive; save one of its arrays with np.save")


def refuse_other_formats(text: str) -> None:
    top = text[:4096].lstrip("\ufeff")
    found = next((what for sign, what in _SIGNS.items() if re.search(sign, top, re.I)), None)
    if found or '"tilelayer"' in text:  # in Tiled's JSON, this word comes after the cells
        raise FormatError(f"the file is {found or _TILED}")


def refuse_barred_table(lines: Lines) -> None:
    """Refuse a Markdown table. If the walls were named, its bars would be read as floor."""
    top = ["", *(row[:MOST_EXAMINED] for row in lines.rows[:20]), ""]
    place = next((place for place, row in enumerate(top) if "|" in row), None)
    if place is None or _TOP_WALL.fullmatch(top[place - 1]) or _RULE.fullmatch(top[place]):
        return  # a drawing
    is_title = place < len(lines.rows) and "|" not in lines.rows[-1]
    if _RULE.fullmatch(top[place + 1]) or (_NUMBERS_IN_BARS.search(top[place]) and not is_title):
        why = "this table is split by bars, as in Markdown; keep its cells, split by commas"
        raise lines.error(place - 1, 0, why)
