"""For each job, who takes part: fastmaze first, then the installed peers."""

from importlib.util import find_spec

import fastmaze
from bench.contest import Entry, fingerprint, steps
from tests.textbook import textbook_bfs

HAVE_PEERS = find_spec("nano_astar") is not None
if HAVE_PEERS:
    from bench import peers

NOT_PEERS = {"fastmaze", "bfs", "python"}


def four_moves(grid):
    rows = grid.tolist()
    return {
        "fastmaze": Entry(lambda s, g: fastmaze.solve(grid, s, g), steps),
        "bfs": Entry(lambda s, g: fastmaze.solve(grid, s, g, method="bfs"), steps),
        "python": Entry(lambda s, g: textbook_bfs(rows, s, g), steps),
        **(peers.four_moves(grid) if HAVE_PEERS else {}),
    }


def fields(grid):
    ours = Entry(lambda s, g: fastmaze.flow(grid, g).distance, lambda d, *_: fingerprint(d[d >= 0]))
    return {"fastmaze": ours, **peers.fields(grid)}


def components(grid):
    ours = Entry(lambda *_: fastmaze.components(grid).labels, fingerprint)
    return {"fastmaze": ours, **peers.components(grid)}
