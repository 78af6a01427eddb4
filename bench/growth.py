"""Time and memory per cell as grids grow a hundredfold."""

import io
import os
from multiprocessing import get_context
from unittest import mock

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
EXACT_ALLOCATION = {
    "MALLOC_MMAP_THRESHOLD_": "16384",
    "MALLOC_TRIM_THRESHOLD_": "16384",
    "MALLOC_TOP_PAD_": "0",
    "NUMPY_MADVISE_HUGEPAGE": "0",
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


def seconds(call):
    return min(seconds_for_all(call, [()]) for _ in range(2))


def peak_bytes(call):
    return memory.peak_and_kept(call)[0]


def per_cell(measure):
    """For each call and size, a figure for each kind of grid."""
    figures = {}
    for make in KINDS.values():
        for side in SIDES:
            grid = make(side)
            for name, call in (workloads.searches(grid, *far_apart(grid)) | readers(grid)).items():
                figures.setdefault(name, {}).setdefault(side, []).append(measure(call) / grid.size)
    return figures


def growth():
    durations = per_cell(seconds)
    # In a process whose allocator keeps no freed pages, whose reuse would hide a call's peak.
    with mock.patch.dict(os.environ, EXACT_ALLOCATION), get_context("spawn").Pool(1) as pool:
        peaks = pool.apply(per_cell, [peak_bytes])

    print_header(
        "Growth", "Call", "ns a cell", "Peak bytes a cell", "Worst time over the general kernel's"
    )
    for name, by_side in durations.items():
        general = durations.get(GENERAL_KERNELS.get(name))
        print_row(
            name,
            " / ".join(f"{max(by_side[side]) * 1e9:.3g}" for side in SIDES),
            " / ".join(f"{max(peaks[name][side]):.3g}" for side in SIDES),
            times(max(np.divide(by_side[s], general[s]).max() for s in SIDES)) if general else "",
        )
