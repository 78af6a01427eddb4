"""One small maze in every form that people write it."""

import io
import json

import numpy as np

GRID = [[1, 1, 1, 1, 1], [1, 0, 1, 0, 1], [1, 0, 0, 0, 0], [1, 1, 1, 1, 1]]
HASHES = "#####\n#S#G#\n#\n#####"
DOTS = "#####\n#S#G#\n#....\n#####"
DIGITS = "11111\n1S1F1\n10000\n11111"


def table(separator, rows=None):
    return "\n".join(separator.join(map(str, row)) for row in rows or DIGITS.split())


def savetxt(**options):
    stream = io.StringIO()
    np.savetxt(stream, GRID, **options)
    return stream.getvalue()


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


MARKED = {
    "lost spaces": HASHES,
    "dots": DOTS,
    "indented dots": "  " + DOTS.replace("\n", "\n  "),
    "indented": "  " + HASHES.replace("\n", " \n  "),
    "indented and spaced": "  " + table(" ", DOTS.replace(".", "o").split()).replace("\n", "\n  "),
    "lower case": DOTS.lower(),
    "pacman": "%%%%%\n%P%.%\n%    \n%%%%%",
    **{f"walls of {wall}": HASHES.replace("#", wall) for wall in "X█*"},
    **{marks: DOTS.translate(str.maketrans("SG", marks)) for marks in ["AB", "SE", "PF"]},
    "packed": DIGITS,
    "size line": "4 5\n" + DIGITS,
    "width first": "5x4\n\n" + DOTS,
    "spaced characters": table(" ", DOTS.split()),
    "characters in CSV": table(",", DOTS.split()),
    "spreadsheet": "sep=;\nMy maze;;;;\n;;;;\n" + table(";") + "\n;;;;",
    "markdown": f"```text\n{DOTS}\n```",
    "trailing commas": table(",").replace("\n", ",\n"),
    **{f"split by {separator!r}": table(separator) for separator in [" ", "\t", ",", ", ", ";"]},
    "X and O": DOTS.replace("#", "X").replace(".", "O"),
    "X and O in CSV": table(",", DOTS.replace("#", "X").replace(".", "O").split()),
    "solved": DOTS.replace("#....", "#***."),
    "solved and spaced": table(" ", DOTS.replace("#....", "#***o").split()),
    "solved with arrows": DOTS.replace("#....", "#>>^."),
    "quoted CSV": table(",", [[f'"{cell}"' for cell in row] for row in DOTS.split()]),
    "row strings": json.dumps(DOTS.split()),
    "escaped row strings": json.dumps({"rows": DOTS.replace("#", "█").split()}, indent=1),
    "python strings": f"maze = {DOTS.split()}  # it's small",
    "quoted": json.dumps([list(row) for row in DOTS.split()]),
}
UNMARKED = {
    "savetxt": savetxt(),
    "savetxt with a header": savetxt(fmt="%d", delimiter=",", header="my maze"),
    "decimal commas": savetxt(fmt="%.1f", delimiter=";").replace(".", ","),
    "size line": "4 5\n" + table(" ", GRID),
    "255": table(" ", (np.array(GRID) * 255).tolist()),
    "booleans": table(",", np.array(GRID, bool).tolist()),
    "json": json.dumps(np.array(GRID, bool).tolist(), indent=2),
    "json object": json.dumps({"maze": GRID}),
    "json object with more": json.dumps(
        {"start": [3, 1], "tags": ["easy"], "path": [[1, 1], [2, 1]], "data": {"cells": GRID}}
    ),
    "json with NaN": json.dumps(np.where(GRID, np.nan, 0).tolist()),
    "savetxt with a size": savetxt(fmt="%d", header="4 5", footer="the end"),
    "savetxt with a header that fits": savetxt(fmt="%d", header="a b c d"),
    "pandas": ",0,1,2,3,4\n" + table(",", [[place, *row] for place, row in enumerate(GRID)]),
    "r": '"","V1","V2","V3","V4","V5"\n'
    + table(",", [[f'"{place}"', *row] for place, row in enumerate(GRID, 1)]),
    "column names": "c0,c1,c2,c3,c4\n" + table(",", GRID),
    "python": f"maze = [  # 1 is [a] wall\n{str(GRID)[1:-1]},\n]",
    "numpy repr": repr(np.array(GRID, np.uint8)),
    "numpy str": str(np.array(GRID)),
    "c": "int maze[4][5] = " + str(GRID).translate(str.maketrans("[]", "{}")) + "; /* end */",
    "moving ai": "type octile\nheight 4\nwidth 5\nmap\n@@@@@\nT.WG@\nO.S..\n@@@@@",
}
