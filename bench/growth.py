"""Time and memory per cell as grids grow a hundredfold."""

import io
from collections import defaultdict

import numpy as np

import fastmaze
from bench.contest import seconds_for_all
from bench.tables import print_header, print_row, times
from tests import grids, memory, workloads

SIDES = 200, 632, 2000
KINDS = {
    "open": lambda side: grids.open_grid(side, side),
    "random": lambda side: grids.random_grid(side, side),
    "spiral": grids.spiral,
    "comb": lambda side: grids.comb(side, side),
    "H-tree": lambda side: grids.h_tree(2 ** round(np.log2(side)) - 1),
}
GENERAL_KERNELS = {
    "solve": 'solve, method="bfs"',
    "solve, moves=8": 'solve, moves=8, method="astar"',
    "solve, uint8 costs": 'solve, uint8 costs, method="astar"',
}


def far_apart(grid):
    labels, sizes = fastmaze.components(grid)
    start = np.argwhere(labels == sizes[1:].argmax() + 1)[0]
    return tuple(start.tolist()), tuple(fastmaze.explore(grid, start).order[-1].tolist())


def readers(grid):
    text = fastmaze.render(grid)
    digits = text.translate(str.maketrans("#.", "10"))
    rule = "+--" * (grid.shape[1] // 2) + "+"
    files = {
        "characters": text,
        "digits": digits,
        "CSV": "\n".join(map(",".join, digits.split())),
        "JSON": str(grid.tolist()),
        "drawing": (rule + "\n" + rule.replace("+--", "|  ")[:-1] + "|\n") * (len(grid) // 2)
        + rule,
        ".map": f"type octile\nheight {len(grid)}\nwidth {grid.shape[1]}\nmap\n"
        + text.replace("#", "@"),
    }
    files = {name: content.encode() for name, content in files.items()}
    array, picture = io.BytesIO(), io.BytesIO()
    np.save(array, grid)
    fastmaze.to_image(grid, scale=1).save(picture, "PNG", compress_level=1)
    files |= {".npy": array.getvalue(), "PNG": picture.getvalue()}
    return {
        f"load, {name}": lambda d=data: fastmaze.load(io.BytesIO(d)) for name, data in files.items()
    }


def growth():
    nanoseconds, peaks = (
        defaultdict(lambda: defaultdict(list)),
        defaultdict(lambda: defaultdict(list)),
    )
    for make in KINDS.values():
        for side in SIDES:
            grid = make(side)
            for name, call in (workloads.searches(grid, *far_apart(grid)) | readers(grid)).items():
                passes = 2 if side == SIDES[-1] else 5
                seconds = min(seconds_for_all(call, [()]) for _ in range(passes))
                nanoseconds[name][side].append(seconds / grid.size * 1e9)
                peaks[name][side].append(memory.peak_and_kept(call)[0] / grid.size)

    print_header(
        "Growth", "Call", "ns a cell", "Peak bytes a cell", "Worst time over the general kernel's"
    )
    for name, by_side in nanoseconds.items():
        general = nanoseconds.get(GENERAL_KERNELS.get(name))
        print_row(
            name,
            " / ".join(f"{max(by_side[side]):.3g}" for side in SIDES),
            " / ".join(f"{max(peaks[name][side]):.3g}" for side in SIDES),
            times(max(np.divide(by_side[s], general[s]).max() for s in SIDES)) if general else "",
        )
