"""The recipes of docs/migrating.md, beside the libraries that they stand in for."""

import random

import numpy as np
import pytest

import fastmaze
from docs.pages import run_examples
from tests.support import ROOT
from tests.support.reference import World

pytestmark = pytest.mark.slow

PAGE = ROOT / "docs" / "migrating.md"
FLAT, SOLID = (12, 15), (5, 6, 7)


@pytest.fixture(scope="module")
def recipes():
    return run_examples(PAGE)


def maps(wall, dtype, shape=FLAT):
    """Costs and two open corners: first with no route between them, then with scattered walls."""
    start, goal = (0,) * len(shape), tuple(side - 1 for side in shape)
    for seed in range(30):
        rng = np.random.default_rng(seed)
        cost = rng.integers(1, 10, shape).astype(dtype)
        cost[rng.random(shape) < 0.2 if seed else 2] = wall
        cost[start], cost[goal] = 2, 7
        yield cost, start, goal


def price(path, grid, open_ends=False, **rules):
    """Infinite for no route. Fails if the path breaks the rules."""
    if path is None or not len(path):
        return np.inf
    return World(grid, **rules).cost_of(list(map(tuple, np.asarray(path).tolist())))


def assert_as_cheap(ours, theirs, exactly=True, **rules):
    our_price, their_price = price(ours, **rules), price(theirs, **rules)
    assert our_price == pytest.approx(their_price) or (
        not exactly and our_price < their_price < np.inf
    )
    if our_price < np.inf:
        assert np.array_equal([ours[0], ours[-1]], [theirs[0], theirs[-1]])


@pytest.mark.parametrize("wall", [0, -1])
@pytest.mark.parametrize(
    "movement", ["never", "always", "if_at_most_one_obstacle", "only_when_no_obstacle"]
)
def test_python_pathfinding(recipes, movement, wall):
    pytest.importorskip("pathfinding")
    from pathfinding.core.diagonal_movement import DiagonalMovement
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder

    finder = AStarFinder(diagonal_movement=getattr(DiagonalMovement, movement))
    for matrix, start, (y, x) in maps(wall, int):
        grid = Grid(matrix=matrix.tolist())
        nodes, _ = finder.find_path(grid.node(*start), grid.node(x, y), grid)
        ours = recipes.find_path(matrix.tolist(), start, (x, y), movement)
        rules = {"grid": matrix.T <= 0, "cost": matrix.T} | recipes.DIAGONAL_MOVEMENT[movement]
        assert_as_cheap(ours, [(node.x, node.y) for node in nodes], **rules)


@pytest.mark.parametrize("wall", [0, -1])
@pytest.mark.parametrize(("cardinal", "diagonal"), [(1, None), (1, 0), (1, 1), (2, 3)])
def test_tcod(recipes, cardinal, diagonal, wall):
    tcod = pytest.importorskip("tcod.path")
    lengths = {"cardinal": cardinal, "diagonal": diagonal}
    for cost, start, goal in maps(wall, np.int32):
        rules = recipes.tcod_rules(cost, **lengths)
        field, theirs = fastmaze.explore(sources=start, **rules), tcod.maxarray(cost.shape)
        theirs[start] = 0
        tcod.dijkstra2d(theirs, cost, **lengths, out=theirs)
        assert np.array_equal(field.reached, theirs < np.iinfo(theirs.dtype).max)
        assert np.array_equal(cardinal * field.distance[field.reached], theirs[field.reached])

        if field.reached[goal]:
            finder = tcod.Pathfinder(
                tcod.SimpleGraph(cost=cost, cardinal=cardinal, diagonal=diagonal or 0)
            )
            finder.add_root(start)
            ours = fastmaze.solve(start=start, goal=goal, **rules)
            assert_as_cheap(ours, finder.path_to(goal), **rules)

        ours = recipes.path2d(cost, start, goal, **lengths) or []
        theirs = tcod.path2d(cost, start_points=[start], end_points=[goal], **lengths)
        assert_as_cheap(ours[::-1], theirs[::-1], exactly=(diagonal or 0) <= cardinal, **rules)


@pytest.mark.parametrize("wall", [0, -1])
@pytest.mark.parametrize("diagonal", [None, 2, 3])
@pytest.mark.parametrize("blocked", [[0], [1], [0, 1]], ids=["start", "goal", "both"])
def test_tcod_with_ends_on_blocked_cells(recipes, blocked, diagonal, wall):
    tcod = pytest.importorskip("tcod.path")
    lengths = {"cardinal": 2, "diagonal": diagonal}
    start, goal = ends = (0, 1), (10, 13)
    for cost, _, _ in maps(wall, np.int32):
        cost[start] = cost[goal] = 1
        for end in blocked:
            cost[ends[end]] = wall
        rules = recipes.tcod_rules(cost, **lengths)
        theirs = tcod.maxarray(cost.shape)
        theirs[start] = 0
        tcod.dijkstra2d(theirs, cost, **lengths, out=theirs)
        theirs = np.where(theirs < np.iinfo(theirs.dtype).max, theirs, np.inf)
        assert np.array_equal(2 * fastmaze.explore(sources=start, **rules).distance, theirs)

        ours = recipes.path2d(cost, start, goal, **lengths) or []
        theirs = tcod.path2d(cost, start_points=[start], end_points=[goal], **lengths)
        rules["grid"][start] = rules["grid"][goal] = False
        assert_as_cheap(ours[::-1], theirs[::-1], exactly=False, **rules)


@pytest.mark.parametrize("rules", [{}, {"moves": 8, "corners": "ignore", "diagonal_cost": 1}])
def test_pyastar2d(recipes, rules):
    pyastar2d = pytest.importorskip("pyastar2d")
    for weights, start, goal in maps(np.inf, np.float32):
        ours, theirs = (
            library.astar_path(weights, start, goal, allow_diagonal=bool(rules))
            for library in (recipes, pyastar2d)
        )
        assert_as_cheap(ours, theirs, grid=np.isinf(weights), cost=weights, **rules)


@pytest.mark.parametrize("wall", [np.inf, -1])
@pytest.mark.parametrize("shape", [FLAT, SOLID], ids=str)
@pytest.mark.parametrize("fully_connected", [True, False])
def test_scikit_image(recipes, fully_connected, shape, wall):
    graph = pytest.importorskip("skimage.graph")
    sizes = (3, 1, 2)[: len(shape)]
    for costs, start, goal in maps(wall, float, shape):
        rules = recipes.mcp_rules(costs, fully_connected)
        mcp = graph.MCP_Geometric(costs, fully_connected=fully_connected, sampling=sizes)
        field = fastmaze.explore(sources=start, spacing=sizes, **rules)
        np.testing.assert_allclose(field.distance, mcp.find_costs([start])[0])

        ours = fastmaze.solve(start=start, goal=goal, **rules)
        if ours is None:
            with pytest.raises(ValueError):
                graph.route_through_array(costs, start, goal, fully_connected)
        else:
            theirs, _ = graph.route_through_array(costs, start, goal, fully_connected)
            assert_as_cheap(ours, theirs, **rules)


def test_scikit_image_with_nan(recipes):
    """scikit-image 0.26 can crash on NaN, so it gets infinity in those cells."""
    graph = pytest.importorskip("skimage.graph")
    for costs, start, _ in maps(np.nan, float):
        theirs, _ = graph.MCP_Geometric(np.nan_to_num(costs, nan=np.inf)).find_costs([start])
        ours = fastmaze.explore(sources=start, **recipes.mcp_rules(costs))
        np.testing.assert_allclose(ours.distance, theirs)


@pytest.mark.parametrize("connectivity", [4, 8, 6, 18, 26])
def test_dijkstra3d_in_two_dimensions(recipes, connectivity):
    dijkstra3d = pytest.importorskip("dijkstra3d")
    for data, start, goal in maps(np.inf, np.float32):
        rules = recipes.dijkstra3d_rules(data, connectivity)
        theirs = dijkstra3d.distance_field(data, start, connectivity=connectivity)
        assert np.array_equal(fastmaze.explore(sources=start, **rules).distance, theirs)

        theirs = dijkstra3d.dijkstra(data, start, goal, connectivity=connectivity)
        assert_as_cheap(fastmaze.solve_array(start=start, goal=goal, **rules), theirs, **rules)


@pytest.mark.parametrize("connectivity", [6, 18, 26])
def test_dijkstra3d(recipes, connectivity):
    dijkstra3d = pytest.importorskip("dijkstra3d")
    for data, start, goal in maps(np.inf, np.float32, SOLID):
        rules = recipes.dijkstra3d_rules(data, connectivity)
        theirs = dijkstra3d.distance_field(data, start, connectivity=connectivity)
        assert np.array_equal(fastmaze.explore(sources=start, **rules).distance, theirs)

        theirs = dijkstra3d.dijkstra(data, start, goal, connectivity=connectivity)
        assert_as_cheap(fastmaze.solve_array(start=start, goal=goal, **rules), theirs, **rules)

        rules.pop("diagonal_cost", None)
        rules["spacing"] = sizes = 3, 1, 2
        theirs = dijkstra3d.dijkstra(data, start, goal, connectivity=connectivity, anisotropy=sizes)
        ours = fastmaze.solve_array(start=start, goal=goal, **rules)
        assert_as_cheap(ours, theirs, exactly=False, **rules)


@pytest.mark.parametrize(("wall", "dtype"), [(0, bool), (0, int), (0, float), (np.inf, float)])
def test_semita(recipes, wall, dtype):
    semita = pytest.importorskip("semita")
    for tiles, start, goal in maps(wall, dtype):
        rules = recipes.semita_rules(tiles)
        field = semita.cheapest_paths_from(tiles, start)
        np.testing.assert_allclose(fastmaze.explore(sources=start, **rules).distance, field.costs)

        theirs = semita.cheapest_path(tiles, start, goal)
        assert_as_cheap(recipes.cheapest_path(tiles, start, goal), theirs and theirs.tiles, **rules)

        tiles[goal] = wall
        for ends in (start, goal), (goal, start):
            assert recipes.cheapest_path(tiles, *ends) is semita.cheapest_path(tiles, *ends) is None
        theirs = semita.cheapest_path(tiles, goal, goal)
        assert np.array_equal(recipes.cheapest_path(tiles, goal, goal), theirs.tiles)


@pytest.mark.parametrize("torus", [False, True])
@pytest.mark.parametrize("kind", ["OrthogonalVonNeumannGrid", "OrthogonalMooreGrid", "HexGrid"])
def test_mesa(recipes, kind, torus):
    spaces = pytest.importorskip("mesa.discrete_space")
    walls = np.random.default_rng(0).random((8, 10)) < 0.3
    rules = {"OrthogonalMooreGrid": recipes.MOORE, "HexGrid": recipes.hex_rules(walls.shape)}
    maze = fastmaze.Maze(walls, wrap=torus, **rules.get(kind, {}))
    for cell in getattr(spaces, kind)(walls.shape, torus=torus, random=random.Random(0)).all_cells:
        if not walls[cell.coordinate]:
            theirs = {near.coordinate for near in cell.neighborhood if not walls[near.coordinate]}
            ours = np.argwhere(maze.explore(cell.coordinate).distance == 1)
            assert set(map(tuple, ours.tolist())) == theirs


@pytest.mark.parametrize("dx", [1.0, (2.0, 1.0)], ids=str)
@pytest.mark.parametrize("walls_by", ["mask", "speed"])
def test_scikit_fmm(recipes, walls_by, dx):
    skfmm = pytest.importorskip("skfmm")
    phi, walls = np.ones((80, 100)), np.zeros((80, 100), bool)
    phi[20, 20] = phi[70, 30] = 0
    walls[10:50, 50:55] = walls[:, 90] = True  # no source reaches the last columns
    speed = np.linspace(1, 3, 100) * np.ones(phi.shape)
    if walls_by == "mask":
        phi = np.ma.MaskedArray(phi, walls)
        assert_close_fields(recipes.travel_time(phi, dx=dx), skfmm.distance(phi, dx=dx))
    else:
        speed[walls] = 0
    assert_close_fields(recipes.travel_time(phi, speed, dx), skfmm.travel_time(phi, speed, dx))


def assert_close_fields(ours, theirs):
    """Both are approximate. Beside a source, scikit-fmm can be one cell short."""
    assert np.array_equal(ours.mask, theirs.mask)
    np.testing.assert_allclose(ours.compressed(), theirs.compressed(), rtol=0.02, atol=1)
