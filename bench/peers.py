"""Other libraries, each set up for a case outside the timing, in the form that it likes best.

Each job lists its usual winner first, which lets the others leave a lost pass sooner.
"""

from functools import partial

import cc3d
import cv2
import dijkstra3d
import dijkstra3d_rs
import nano_astar
import numpy as np
import pyastar2d
import pyroutingkit
import routingkit_cch
import semita
import xarray
import xrspatial
from cstar import pathfinding as cstar
from cython_extensions import cy_dijkstra
from scipy import ndimage, sparse
from scipy.sparse import csgraph
from skimage.graph import MCP_Geometric

from bench.contest import Entry

PACKAGES = [
    "connected-components-3d",
    "cstar-pathfinding",
    "cython-extensions-sc2",
    "dijkstra3d",
    "dijkstra3d-rs",
    "eikonalfm",
    "nano-astar",
    "opencv-python-headless",
    "pyastar2d",
    "pyroutingkit",
    "routingkit-cch",
    "scikit-fmm",
    "scikit-image",
    "scipy",
    "semita",
    "tcod",
    "xarray-spatial",
]
FLOAT32_SUMS = 1e-4  # the relative error of thousands of additions in float32
FOUR_MOVES = [(0, 1), (1, 0)]  # one of each opposite pair
KINGS_MOVES = [*FOUR_MOVES, (1, 1), (1, -1)]


def open_cell_graph(grid, moves):
    """The graph of the open cells alone, and each cell's vertex in it (-1 at a wall)."""
    is_open = grid == 0
    vertex = np.where(is_open, np.cumsum(is_open).reshape(grid.shape) - 1, -1).astype(np.int32)
    padded = np.pad(vertex, 1, constant_values=-1)
    ahead = [np.roll(padded, (-drow, -dcol), (0, 1))[1:-1, 1:-1][is_open] for drow, dcol in moves]
    tails, heads = np.tile(vertex[is_open], len(moves)), np.concatenate(ahead)
    edges = tails[heads >= 0], heads[heads >= 0]
    graph = sparse.csr_matrix((np.ones(len(edges[0])), edges), shape=(is_open.sum(),) * 2)
    return graph + graph.T, vertex


def sums_to_root(parent, weight):
    """Pointer doubling, for a tree whose roots are their own parents and weigh nothing."""
    while (step := weight.take(parent)).any():
        weight, parent = weight + step, parent.take(parent)
    return weight


def scipy_route(grid, moves):
    graph, vertex = open_cell_graph(grid, moves)

    def steps_back(result, start, goal):
        parent, here, count = result[1], vertex[goal], 0
        while here >= 0 and here != vertex[start]:
            here, count = parent[here], count + 1
        return count if here >= 0 else np.inf

    # SciPy's backtrace would be a Python loop, so it is left out of the timing.
    return Entry(csgraph.breadth_first_order, steps_back, lambda s, g: (graph, vertex[s]))


def nano_route(grid, heuristic, diagonal):
    return Entry(
        lambda s, g: nano_astar.astar(grid, s, g, heuristic=heuristic, diagonal=diagonal),
        lambda result, *_: np.inf if result is None else result[1],
    )


def pyastar_route(case, diagonal=False):
    weights = case.weights(np.float32)
    return Entry(
        lambda s, g: pyastar2d.astar_path(weights, s, g, allow_diagonal=diagonal),
        case.price(np.inf if diagonal else 1),
        rounding=FLOAT32_SUMS,
    )


def cstar_route(case):
    search = cstar.run_astar_2D if case.grid.ndim == 2 else cstar.run_astar_3D
    floor, price = case.grid == 0, case.price(2)
    return Entry(
        search,
        lambda result, *query: price(result[0], *query),
        lambda start, goal: (floor, *start, *goal),
        rounding=FLOAT32_SUMS,
    )


def voxel_route(search, field, price, exact=True, **options):
    """A search of dijkstra3d or dijkstra3d-rs, to which a 2-D map is a volume one voxel deep."""
    volume, depth = np.atleast_3d(field), (0,) * (3 - field.ndim)
    return Entry(
        partial(search, **options),
        price,
        lambda start, goal: (volume, start + depth, goal + depth),
        rounding=FLOAT32_SUMS,
        exact=exact,
    )


def four_moves(case):
    return {
        "nano-astar": nano_route(case.grid, "manhattan", diagonal=False),
        "scipy": scipy_route(case.grid, FOUR_MOVES),
        "pyastar2d": pyastar_route(case),
    }


def semita_ground(case):
    """One of the two forms that it reads without converting: `bool`, or C-ordered `float64`."""
    return case.grid == 0 if case.cost is None else np.ascontiguousarray(case.weights())


def semita_route(case):
    return Entry(
        partial(semita.cheapest_path, semita_ground(case)),
        lambda path, *_: np.inf if path is None else path.cost,
    )


def eight_moves(case):
    return {
        "semita": semita_route(case),
        "nano-astar": nano_route(case.grid, "octile", diagonal=True),
    }


def eight_moves_with_mean_costs(case):
    return {"semita": semita_route(case)}


def ignoring_corners(case):
    return {"cstar": cstar_route(case)}


def kings_moves(case):
    return {
        "pyastar2d": pyastar_route(case, diagonal=True),
        "scipy": scipy_route(case.grid, KINGS_MOVES),
    }


def with_costs(case):
    """Four moves, on costs of 1 or more."""
    weights, route = case.weights(np.float32), partial(voxel_route, price=case.price())
    by_column = np.asfortranarray(weights)
    two_ended = {"connectivity": 6, "bidirectional": True, "exact": False}
    on_floats = {
        "dijkstra3d-rs": route(dijkstra3d_rs.dijkstra, weights, **two_ended),
        "dijkstra3d": route(dijkstra3d.dijkstra, by_column, **two_ended),
        "pyastar2d": pyastar_route(case),
    }
    if case.cost.dtype.kind == "f":
        return on_floats
    # On small integers it has a faster queue. A wall is then a cell dearer than any route here.
    integers = np.minimum(weights, np.iinfo(np.uint16).max).astype(np.uint16)
    finder = dijkstra3d_rs.PathFinder(np.atleast_3d(integers), connectivity=6)
    return {
        "dijkstra3d-rs-uint16-finder": route(lambda _, s, g: finder.path(s, g), integers),
        "dijkstra3d-rs-uint16": route(dijkstra3d_rs.dijkstra, integers, connectivity=6),
        **on_floats,
    }


def six_moves(case):
    weights, floor = np.asfortranarray(case.weights(np.float32)), np.asfortranarray(case.grid == 0)
    route = partial(voxel_route, price=case.price(), connectivity=6)
    return {
        "dijkstra3d-compass": route(dijkstra3d.dijkstra, weights, compass=True, compass_norm=1),
        "dijkstra3d-binary": route(dijkstra3d.binary_dijkstra, floor),
    }


def twenty_six_moves(case):
    """At their true lengths, ignoring corners."""
    weights, floor = np.asfortranarray(case.weights(np.float32)), np.asfortranarray(case.grid == 0)
    route = partial(voxel_route, price=case.price(2), connectivity=26, exact=False)
    return {
        "cstar": cstar_route(case),
        "dijkstra3d-compass": route(
            dijkstra3d.dijkstra, weights, compass=True, compass_norm=1, anisotropy=(1, 1, 1)
        ),
        "dijkstra3d-binary": route(dijkstra3d.binary_dijkstra, floor, euclidean_metric=True),
    }


def step_field(case):
    """The steps to the goal from each open cell, in reading order; 0 where there is no route."""
    graph, vertex = open_cell_graph(case.grid, FOUR_MOVES)
    itself = np.arange(graph.shape[0])

    def depths(start, goal):
        parent = csgraph.breadth_first_order(graph, vertex[goal])[1]
        has_parent = parent >= 0
        return sums_to_root(np.where(has_parent, parent, itself), has_parent.astype(np.int32))

    return {"scipy": Entry(depths)}


def eight_move_field(case):
    """The distance to the goal on even ground, where it is the same in both directions."""
    floor = semita_ground(case)
    return {"semita": Entry(lambda s, g: semita.cheapest_paths_from(floor, g).distances)}


def mean_cost_field(case):
    """From the start, by eight moves that each pay the mean of two cells' costs."""
    weights, search = case.weights(np.float32), MCP_Geometric(case.weights())
    ground, axes = semita_ground(case), dict(zip("yx", map(np.arange, weights.shape), strict=True))
    friction = xarray.DataArray(weights, axes, ["y", "x"])

    def marked(start, _):
        raster = xarray.zeros_like(friction)
        raster[start] = 1
        return raster, friction

    def without_own_cost(found, start, _):
        return found - found[start]  # it begins at the cost of the start

    return {
        "cython-extensions-sc2": Entry(
            lambda starts: cy_dijkstra(weights, starts, checks_enabled=False).get_distance_grid(),
            without_own_cost,
            lambda s, g: (np.array([s], np.int32),),
            rounding=FLOAT32_SUMS,
        ),
        "xarray-spatial": Entry(
            xrspatial.cost_distance, lambda found, *_: found.values, marked, rounding=FLOAT32_SUMS
        ),
        "semita": Entry(lambda s, g: semita.cheapest_paths_from(ground, s).distances),
        "scikit-image": Entry(lambda s, g: search.find_costs([s])[0], rounding=FLOAT32_SUMS),
    }


def entry_cost_field(case):
    """From the start, by moves to every neighbour that each pay the cost of the cell entered."""
    weights = case.weights(np.float32)
    by_column, neighbours = np.asfortranarray(weights), 3**weights.ndim - 1
    volume, depth = np.atleast_3d(weights), (0,) * (3 - weights.ndim)

    def distances(parents, *query):
        parent = parents.ravel("F").astype(int) - 1  # -1 at the start
        itself, paid = np.arange(parent.size), case.weights().ravel("F") * (parent >= 0)
        sums = sums_to_root(np.where(parent >= 0, parent, itself), paid)
        return sums.reshape(weights.shape, order="F")

    def field(search, answer):
        call = partial(search, by_column, connectivity=neighbours)
        return Entry(call, answer, lambda s, g: (s,), rounding=FLOAT32_SUMS)

    def as_grid(found, *query):
        return found.reshape(weights.shape)

    return {
        "dijkstra3d": field(dijkstra3d.distance_field, as_grid),
        "dijkstra3d-parents": field(dijkstra3d.parental_field, distances),
        "dijkstra3d-rs": Entry(
            lambda s, g: dijkstra3d_rs.distance_field(volume, s + depth, connectivity=26),
            as_grid,
            rounding=FLOAT32_SUMS,
        ),
    }


def components(case, moves=4):
    floor = case.grid == 0
    floor_bytes, structure = floor.view(np.uint8), np.ones((3, 3)) if moves == 8 else None
    cv2.setNumThreads(1)
    return {
        "opencv": Entry(
            lambda *_: cv2.connectedComponents(floor_bytes, connectivity=moves)[1], in_reading_order
        ),
        "cc3d": Entry(lambda *_: cc3d.connected_components(floor, connectivity=moves)),
        "cc3d-uint8": Entry(lambda *_: cc3d.connected_components(floor_bytes, connectivity=moves)),
        "scipy": Entry(lambda *_: ndimage.label(floor, structure)[0]),
    }


def in_reading_order(labels, *query):
    """The same regions, numbered by their first cells."""
    found, firsts = np.unique(labels, return_index=True)
    numbers = np.zeros(found[-1] + 1, int)
    regions = found[np.argsort(firsts)]
    numbers[regions[regions > 0]] = np.arange(1, np.count_nonzero(found) + 1)
    return numbers[labels]


class Hierarchy:
    """RoutingKit's customizable contraction hierarchy by two bindings, for four moves."""

    def __init__(self, grid):
        graph, self.vertex = open_cell_graph(grid, FOUR_MOVES)
        self.cells = np.argwhere(grid == 0)
        tails, heads = (ends.astype(np.uint32) for ends in graph.nonzero())
        # It orders the vertices by their latitude and longitude, so these must be small angles.
        latitude, longitude = (self.cells.T / max(grid.shape)).astype(np.float32)
        self.cch = pyroutingkit.CCH()
        self.cch.build_topology(tails, heads, latitude, longitude, len(self.cells))
        self.cch.customize_weights(np.ones(len(tails), np.uint32))
        arcs = tails.tolist(), heads.tolist()
        order = routingkit_cch.compute_order_inertial(
            len(self.cells), *arcs, latitude.tolist(), longitude.tolist()
        )
        self.metric = routingkit_cch.CCHMetric(
            routingkit_cch.CCH(order, *arcs, False), [1] * len(tails)
        )
        self.run = routingkit_cch.CCHQuery(self.metric).run

    def pair(self, start, goal):
        return int(self.vertex[start]), int(self.vertex[goal])

    def paths(self, price):
        run = self.run
        return {
            "routingkit-cch": Entry(
                lambda start, goal: run(start, goal).node_path,
                lambda nodes, *query: price(self.cells[nodes], *query),
                self.pair,
            ),
            "pyroutingkit": Entry(
                self.cch.query,
                lambda result, *query: price(self.cells[result[1]], *query),
                self.pair,
            ),
        }

    def matrix(self):
        def vertices(*ends):
            return [self.vertex[tuple(cells.T)].astype(np.uint32) for cells in ends]

        def as_matrix(found, starts, _):
            return np.reshape(found, (len(starts), -1))

        def by_rows(starts, goals):
            row = routingkit_cch.CCHOneToMany(self.metric, goals).distances_from
            return [row(start) for start in starts]

        return {
            "pyroutingkit": Entry(self.cch.distances_many_to_many, as_matrix, vertices),
            "routingkit-cch": Entry(
                by_rows, as_matrix, lambda *ends: [each.tolist() for each in vertices(*ends)]
            ),
        }

    def distances(self):
        """Neither takes a list of pairs. A matrix of one entry spares pyroutingkit the path."""
        run, matrix = self.run, self.cch.distances_many_to_many

        def vertices(*ends):
            return np.stack([self.vertex[tuple(cells.T)] for cells in ends], 1).astype(np.uint32)

        return {
            "routingkit-cch": Entry(
                lambda pairs: [run(start, goal).distance for start, goal in pairs],
                arguments=lambda *ends: (vertices(*ends).tolist(),),
            ),
            "pyroutingkit": Entry(
                lambda pairs: [matrix(start, goal) for start, goal in pairs],
                lambda found, *_: np.ravel(found),
                lambda *ends: ([tuple(pair) for pair in vertices(*ends)[..., None]],),
            ),
        }
