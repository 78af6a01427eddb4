"""Other libraries, each set up for a map outside the timing, in the form it likes best."""

import cc3d
import dijkstra3d
import nano_astar
import numpy as np
import pyastar2d
import tcod.path
from scipy import ndimage, sparse
from scipy.sparse import csgraph
from w9_pathfinding import envs, pf

from bench.contest import Entry, fingerprint, steps

PACKAGES = [
    "nano-astar",
    "pyastar2d",
    "scipy",
    "dijkstra3d",
    "w9-pathfinding",
    "tcod",
    "connected-components-3d",
]


def nano_distance(result, *query):
    return -1 if result is None else result[1]


def open_cell_graph(grid):
    """The four-move graph of the open cells alone, and each cell's vertex in it."""
    is_open = grid == 0
    vertex = (np.cumsum(is_open) - 1).reshape(grid.shape).astype(np.int32)
    across, down = is_open[:, :-1] & is_open[:, 1:], is_open[:-1] & is_open[1:]
    tails = np.concatenate([vertex[:, :-1][across], vertex[:-1][down]])
    heads = np.concatenate([vertex[:, 1:][across], vertex[1:][down]])
    graph = sparse.csr_matrix((np.ones(len(tails)), (tails, heads)), shape=(is_open.sum(),) * 2)
    return graph + graph.T, vertex


def scipy_bfs(grid):
    graph, vertex = open_cell_graph(grid)

    def steps_back(result, start, goal):
        parent, here, count = result[1], vertex[goal], 0
        while here >= 0 and here != vertex[start]:
            here, count = parent[here], count + 1
        return count if here >= 0 else -1

    # SciPy's backtrace would be a Python loop, so it is left out of the timing.
    return Entry(lambda start, goal: csgraph.breadth_first_order(graph, vertex[start]), steps_back)


def fast_four_moves(grid):
    weights = np.where(grid, np.inf, 1).astype(np.float32)
    return {
        "nano-astar": Entry(
            lambda s, g: nano_astar.astar(grid, s, g, heuristic="manhattan", diagonal=False),
            nano_distance,
        ),
        "pyastar2d": Entry(lambda s, g: pyastar2d.astar_path(weights, s, g), steps),
        "scipy": scipy_bfs(grid),
    }


def four_moves(grid):
    floor, floor_by_column = (grid == 0).astype(np.uint8), np.asfortranarray(grid == 0)
    w9 = pf.AStar(envs.Grid(np.where(grid, -1, 1).tolist()))
    return fast_four_moves(grid) | {
        "dijkstra3d": Entry(
            lambda s, g: dijkstra3d.binary_dijkstra(floor_by_column, s, g, connectivity=4), steps
        ),
        "w9": Entry(lambda s, g: w9.find_path(s[::-1], g[::-1]), steps),
        "tcod": Entry(
            lambda s, g: tcod.path.path2d(floor, start_points=[s], end_points=[g], cardinal=1),
            steps,
        ),
    }


def eight_moves(grid):
    def octile(start, goal):
        return nano_astar.astar(grid, start, goal, heuristic="octile", diagonal=True)

    return {"nano-astar": Entry(octile, nano_distance)}


def with_costs(grid, cost, total):
    weights = np.where(grid, np.inf, cost).astype(np.float32)
    by_column = np.asfortranarray(weights)
    return {  # both add in float32, so they may be a rounding away from the cheapest path
        "pyastar2d": Entry(lambda s, g: pyastar2d.astar_path(weights, s, g), total, 1e-4),
        "dijkstra3d": Entry(
            lambda s, g: dijkstra3d.dijkstra(by_column, s, g, connectivity=4, compass=True),
            total,
            1e-4,
        ),
    }


def fields(grid):
    graph, vertex = open_cell_graph(grid)
    floor = (grid == 0).astype(np.uint8)
    far = np.iinfo(np.int32).max

    def tcod_field(start, goal):
        field = np.full(grid.shape, far, np.int32)
        field[goal] = 0
        return tcod.path.dijkstra2d(field, floor, 1, None, out=field)

    return {
        "scipy": Entry(
            lambda s, g: csgraph.dijkstra(graph, indices=vertex[g], unweighted=True),
            lambda field, *_: fingerprint(field[field < np.inf]),
        ),
        "tcod": Entry(tcod_field, lambda field, *_: fingerprint(field[field < far])),
    }


def components(grid):
    floor = grid == 0
    floor_bytes = floor.view(np.uint8)
    return {
        "cc3d": Entry(lambda *_: cc3d.connected_components(floor, connectivity=4), fingerprint),
        "cc3d, uint8": Entry(
            lambda *_: cc3d.connected_components(floor_bytes, connectivity=4), fingerprint
        ),
        "scipy": Entry(lambda *_: ndimage.label(floor)[0], fingerprint),
    }
