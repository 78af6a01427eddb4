"""`geodesic` against closed forms, and against the grid searches that bound it."""

import math
import pickle

import numpy as np
import pytest

from fastmaze import CellError, Geodesic, MazeError, explore, generate, geodesic
from tests.support import grids
from tests.support.cases import pick

CASES = 120  # of each random test


def straight_line(shape, source, spacing=1):
    offsets = np.moveaxis(np.indices(shape), 0, -1) - source
    return np.linalg.norm(offsets * spacing, axis=-1)


def length(line, spacing=1):
    return np.linalg.norm(np.diff(line, axis=0) * spacing, axis=1).sum()


def cells_under(line):
    """Of many points along it, each moved a little both ways, so that touching a cell counts."""
    points = np.linspace(line[:-1], line[1:], 9).reshape(-1, line.shape[1])
    return tuple(np.rint(np.vstack([points - 1e-9, points + 1e-9, line])).astype(int).T)


def random_case(rng):
    shape = pick(rng, (1, 30), (23, 1), (25, 31), (40, 18), (1, 9, 11), (8, 9, 10))
    grid = rng.random(shape) < pick(rng, 0, 0.05, 0.3)
    sources = rng.integers(shape, size=(pick(rng, 1, 1, 4), len(shape)))
    grid[tuple(sources.T)] = False
    options = {
        "spacing": pick(
            rng,
            None,
            0.25,
            tuple(rng.uniform(0.5, 6, len(shape))),
            tuple(10 ** rng.uniform(-80, 9, len(shape))),
        ),
        "initial": pick(
            rng, None, rng.uniform(0, 9, len(sources)), 10 ** rng.uniform(0, 30, len(sources))
        ),
        "cost": pick(
            rng,
            None,
            np.full(shape, 3),
            rng.integers(1, 9, shape),
            rng.uniform(1, 2, shape).astype(np.float32),
            10 ** rng.uniform(-9, 9, shape),
            10.0 ** rng.choice([-320, 0, 280], shape),
        ),
    }
    return grid, sources, options


def by_diagonal_moves(grid, sources, options):
    charge = None if options.get("cost") is None else "mean"
    return explore(grid, sources, moves=8 if grid.ndim == 2 else 26, charge=charge, **options)


def rough_case(rng):
    shape = pick(rng, (3, 4), (25, 31), (70, 75), (3, 4, 3), (9, 10, 11))
    grid = rng.random(shape) < pick(rng, 0, 0.03, 0.3)
    sources = np.unique(rng.integers(shape, size=(pick(rng, 1, 2, 5, 40), len(shape))), axis=0)
    grid[tuple(sources.T)] = False
    costs = [
        None,
        rng.uniform(1, 1.05, shape),
        rng.uniform(1, 9, shape),
        rng.choice([1, 2, 9, 50], shape),
        10 ** rng.uniform(-2, 3, shape),
    ]
    options = {
        "spacing": pick(rng, np.ones(len(shape)), *10 ** rng.uniform(-1, 1, (2, len(shape)))),
        "initial": pick(rng, np.zeros(len(sources)), rng.uniform(-4, 4, len(sources))),
        "cost": pick(rng, *costs),
    }
    return grid, sources, options


@pytest.mark.parametrize(
    ("shape", "spacing", "error"),
    [
        ((201, 301), 1, 0.11),
        ((201, 301), 30, 0.11),
        ((201, 301), (1.25, 1), 0.15),
        ((61, 301), (5, 1), 0.15),
        ((41, 41, 41), 1, 0.18),
        ((15, 61, 61), (5, 1, 1), 0.15),
    ],
)
def test_open_ground_is_within_a_small_part_of_a_cell(shape, spacing, error):
    for source in np.array(shape) // 2, np.zeros(len(shape), int):
        found = geodesic(np.zeros(shape), source, spacing=spacing).distance
        assert abs(found - straight_line(shape, source, spacing)).max() < error * np.max(spacing)


def test_a_speed_that_rises_with_depth_gives_the_known_times():
    speed, source = 1 + 0.02 * np.indices((120, 150))[0], (30, 75)
    stretch = (0.02 * straight_line(speed.shape, source)) ** 2 / (2 * speed * speed[source])
    found = geodesic(np.zeros(speed.shape), source, cost=1 / speed).distance
    assert abs(found - np.arccosh(1 + stretch) / 0.02).max() < 0.08


def test_a_line_bends_at_a_border_by_snells_law():
    cost = np.ones((80, 100))
    cost[40:] = 3
    crossings = np.linspace(0, 99, 10_000)
    times = np.hypot(39.5, crossings) + 3 * np.hypot(39.5, 99 - crossings)
    field = geodesic(np.zeros(cost.shape), (0, 0), cost=cost)
    assert field.distance[79, 99] == pytest.approx(times.min(), rel=0.003)
    line = field.path_from((79, 99))
    assert abs(line[abs(line[:, 0] - 39.5).argmin(), 1] - crossings[times.argmin()]) < 1.5


def test_the_way_round_a_wall_passes_through_the_centres_beside_its_end():
    grid = np.zeros((60, 81))
    grid[:50, 40] = 1
    expected = 2 * math.hypot(50, 39) + 2
    assert geodesic(grid, (0, 0)).distance[0, 80] == pytest.approx(expected, rel=0.003)


def test_a_corridor_is_exact_with_any_costs():
    cost = 10 ** np.random.default_rng(0).uniform(-6, 6, (1, 9000))
    expected = np.cumsum([0, *(cost[0, 1:] + cost[0, :-1])])
    found = geodesic(np.zeros(cost.shape), (0, 0), cost=cost, spacing=2).distance
    assert np.allclose(found[0], expected, rtol=1e-12, atol=0)
    maze = generate(41, 41, seed=0)
    assert np.array_equal(
        geodesic(maze, (1, 1)).distance, explore(maze, (1, 1), spacing=1).distance
    )


def test_a_costly_wall_is_no_short_cut_and_does_not_leak():
    grid = np.zeros((40, 40))
    grid[20, :38] = 1
    round_wall = geodesic(grid, (19, 0))
    round_cost = geodesic(grid * 0, (19, 0), cost=1 + 100 * grid)
    saved = round_wall.distance[grid == 0] - round_cost.distance[grid == 0]
    assert saved.min() > -0.5 and saved.max() < 1.5  # it may touch the two corners at the end
    assert not grid[tuple(np.rint(round_cost.path_from((21, 0))).astype(int).T)].any()
    slanted = np.eye(40) + np.eye(40, k=1)
    assert geodesic(grid * 0, (30, 5), cost=1 + 1e6 * slanted).distance[5, 30] > 5e5


def test_random_maps_reach_what_straight_moves_reach_and_every_line_arrives():
    rng = np.random.default_rng(0)
    for _ in range(250):
        grid, sources, options = random_case(rng)
        field = geodesic(grid, sources, **options)
        by_moves = by_diagonal_moves(grid, sources, options)
        assert np.array_equal(field.reached, by_moves.reached)
        assert (field.distance[field.reached] >= 0).all()
        assert (field.distance <= by_moves.distance * (1 + 1e-9) + 1e-200)[field.reached].all()
        for point in rng.uniform(-0.49, np.subtract(grid.shape, 0.51), (6, grid.ndim)):
            line = field.path_from(point)
            assert (line is not None) == field.reached[tuple(np.rint(point).astype(int))]
            if line is not None:
                assert np.array_equal(line[0], point) and line[-1].tolist() in sources.tolist()
                assert not grid[cells_under(line)].any()


@pytest.mark.parametrize(
    ("grid", "spacing", "error"),
    [
        (grids.random_grid(90, 90, 0.1), 1, 0.03),
        (grids.random_grid(90, 90, 0.3), 1, 0.05),
        (grids.random_grid(40, 150, 0.02), (3, 1), 0.03),
        (grids.widened(generate(15, 15, seed=0, loops=0.3), 5), 1, 0.03),
        (grids.random_volume(24, 0.02, 0), 1, 0.03),
    ],
    ids=["rubble", "dense rubble", "long cells", "wide maze", "3-D"],
)
def test_a_line_is_within_a_few_percent_of_the_distance(grid, spacing, error):
    cells = np.argwhere(grid == 0)
    field = geodesic(grid, cells[len(cells) // 2], spacing=spacing)
    far = np.argwhere(field.reached & (field.distance > 10 * np.max(spacing)))
    assert len(far) > 1000
    for cell in far[:: len(far) // 100]:
        expected = field.distance[tuple(cell)]
        assert length(field.path_from(cell), spacing) == pytest.approx(expected, rel=error)


@pytest.mark.parametrize("spacing", [1, (2, 1)])
def test_directions_lead_to_the_source(spacing):
    field = geodesic(np.zeros((101, 101)), (50, 50), spacing=spacing)
    cells = np.argwhere(field.distance > 20)
    found, toward = field.directions(cells), (50, 50) - cells
    assert np.allclose(np.linalg.norm(found, axis=1), 1)
    cosines = (found * toward).sum(axis=1) / np.linalg.norm(toward, axis=1)
    assert cosines.min() > math.cos(math.radians(1.1 if spacing == 1 else 6))


def test_sources_walls_and_sealed_cells_have_no_direction():
    field = geodesic([[0, 0, 1, 0]], (0, 0))
    expected = [[0, 0], [0, -1], [0, 0], [0, 0]]
    for points in [(0, 0.2), (0.5, 1), (0, 2), (-0.5, 3.5)], np.ones((1, 4), bool):
        assert field.directions(points).tolist() == expected
    assert field.directions([(0, 1)]).tolist() == field.directions((0, 1)).tolist() == [[0, -1]]
    assert field.directions([]).shape == (0, 2)
    assert field.path_from((0, 0)).tolist() == [[0, 0]]
    assert field.path_from((0, 0.3)).tolist() == [[0, 0.3], [0, 0]]
    assert field.path_from((0, 2)) is field.path_from((0, 3)) is None
    assert not geodesic([[0, 0]], []).reached.any()
    assert not geodesic([[1, 1]], [], cost=[[0, 0]]).reached.any()


def test_initial_distances_may_be_negative_and_a_late_source_is_an_ordinary_cell():
    field = geodesic(np.zeros((1, 6)), [(0, 0), (0, 1), (0, 4)], initial=[-0.3, 0.1, 9])
    assert field.distance[0, :2].tolist() == [-0.3, 0.1]
    assert field.distance[0, 2:] == pytest.approx([1.1, 2.1, 3.1, 4.1])
    assert field.path_from((0, 5))[-1].tolist() == [0, 1]


@pytest.mark.parametrize("initial", [0, -70.5, 4])
@pytest.mark.parametrize("shape", [(300, 300), (70, 70, 70)])
def test_max_distance_cuts_the_field_and_searches_a_window(shape, initial):
    rng, source = np.random.default_rng(0), (35,) * len(shape)
    grid = rng.random(shape) < 0.1
    grid[source] = False
    whole = geodesic(grid, source, initial=initial)
    limit = max(initial, 0) + 12
    part = geodesic(grid, source, initial=initial, max_distance=limit)
    assert (part._distance.size < grid.size) == (initial >= 0 or len(shape) == 2)
    assert part.distance[part.reached].max() <= limit
    assert part.reached[whole.distance < limit - 0.1].all()
    assert np.allclose(part.distance[part.reached], whole.distance[part.reached], atol=0.1)
    cell = np.argwhere(part.reached)[-1]
    assert part.path_from(cell)[[0, -1]].tolist() == [cell.tolist(), list(source)]
    far = np.subtract(shape, 1)
    assert part.reached[tuple(far)] or (part.path_from(far), part.directions(far).any()) == (
        None,
        0,
    )


def test_every_kind_of_wall_and_layout_gives_the_same_field():
    grid = grids.random_grid(30, 40, 0.2).astype(bool)
    grid[0, 0] = False
    expected, empty = geodesic(grid, (0, 0)).distance, np.zeros(grid.shape)
    for same, options in [
        (np.asfortranarray(grid * 0.5), {}),
        (grid[::-1].copy()[::-1], {}),
        (empty, {"blocked": grid}),
        (empty, {"cost": np.where(grid, np.inf, 1)}),
        (grid, {"cost": np.where(grid, np.nan, 1)}),
    ]:
        assert np.array_equal(geodesic(same, (0, 0), **options).distance, expected)


@pytest.mark.parametrize("shape", [(200, 200), (4, 5, 6)])
def test_a_pickle_answers_as_the_original(shape):
    source, point = np.array(shape) // 2, np.array(shape) // 2 - 1.25
    field = geodesic(np.zeros(shape), source, spacing=(3, 2, 1)[: len(shape)], max_distance=20)
    copy = pickle.loads(pickle.dumps(field))
    assert repr(copy) == repr(field) and repr(copy).startswith("<Geodesic of a")
    assert np.array_equal(copy.distance, field.distance) and not copy.distance.flags.writeable
    assert np.array_equal(copy.path_from(point), field.path_from(point))
    assert np.array_equal(copy.directions(point), field.directions(point))


def test_a_notebook_shows_a_picture():
    pytest.importorskip("PIL")
    assert geodesic(np.zeros((9, 9)), (4, 4), initial=-2)._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"cost": [[1, 0, 0]]}, MazeError, r"cost at \(0, 1\) is 0.*above 0"),
        ({"cost": [[1, np.nan, 1]]}, MazeError, r"cost at \(0, 1\) is nan"),
        ({"cost": [[1, 1]]}, MazeError, "cost has shape"),
        ({"spacing": (1e-200, 1)}, MazeError, "spacing has sides"),
        ({"sources": [(0, 0), (0, 2)]}, CellError, r"sources\[1\]=\(0, 2\) is on a wall"),
        ({"blocked": (0, 0)}, CellError, r"sources=\(0, 0\) is in blocked"),
        ({"sources": (0, 3)}, CellError, "outside"),
        ({"initial": [1, 2]}, MazeError, "initial has shape"),
        ({"initial": np.nan}, MazeError, r"initial\[0\] is nan"),
        ({"max_distance": -1}, MazeError, "max_distance"),
        ({"moves": 8}, TypeError, "moves"),
    ],
)
def test_bad_arguments_are_named(changes, error, words):
    with pytest.raises(error, match=words):
        geodesic(**{"grid": [[0, 0, 1]], "sources": (0, 0)} | changes)


@pytest.mark.parametrize("bad", [(0, None), (0, 0, 0), "ab"])
def test_the_bad_point_among_good_ones_is_named(bad):
    with pytest.raises(TypeError, match=r"^points\[1\] must be 2 numbers"):
        geodesic([[0, 0]], (0, 0)).directions([(0, 0.5), bad])


@pytest.mark.parametrize("method", ["path_from", "directions"])
def test_bad_points_are_named(method):
    call = getattr(geodesic([[0, 0]], (0, 0)), method)
    for point in (0, 1.6), (-0.6, 0), (np.nan, 0), (0, np.inf):
        with pytest.raises(CellError, match=r"^point.*outside the 1x2 grid"):
            call(point)
    for point in None, "ab", (0, 0, 0), (0, 1j), np.nonzero([[1, 1]]):
        with pytest.raises(TypeError, match=r"^point"):
            call(point)


def test_a_distance_lies_between_the_straight_line_and_the_diagonal_moves():
    rng = np.random.default_rng(0)
    for _ in range(CASES):
        grid, sources, options = rough_case(rng)
        found = geodesic(grid, sources, **options).distance
        least = 1 if options["cost"] is None else options["cost"][~grid].min()
        lines = [straight_line(grid.shape, source, options["spacing"]) for source in sources]
        lowest = (np.stack(lines, axis=-1) * least + options["initial"]).min(axis=-1)
        assert (lowest - 1e-9 <= found).all()
        assert (found <= by_diagonal_moves(grid, sources, options).distance + 1e-9).all()


def test_a_limit_changes_nothing_inside_it():
    rng = np.random.default_rng(1)
    for _ in range(CASES):
        grid, sources, options = rough_case(rng)
        whole = geodesic(grid, sources, **options)
        limit = max(np.quantile(whole.distance[whole.reached], rng.random() ** 4), 0) + 1e-7
        part = geodesic(grid, sources, max_distance=limit, **options)
        inside = whole.distance <= limit
        assert np.array_equal(part.distance, np.where(inside, whole.distance, np.inf))
        assert np.array_equal(part.directions(inside), whole.directions(inside))
        assert np.array_equal(part.source, np.where(inside, whole.source, -1))


def test_a_cell_with_a_costly_neighbour_is_reached_within_its_distance():
    options = {"cost": [[2, 2, 1, 9], [2, 9, 9, 50], [50, 5, 2, 9]], "spacing": (5, 1)}
    whole = geodesic(np.zeros((3, 4)), (0, 0), **options).distance[2, 1]
    for limit in whole, 49:
        part = geodesic(np.zeros((3, 4)), (0, 0), max_distance=limit, **options)
        assert part.distance[2, 1] == whole


@pytest.mark.parametrize("ndim", [2, 3])
def test_two_fronts_do_not_mix(ndim):
    sources, corner = np.eye(ndim, dtype=int), (0,) * ndim
    assert geodesic(np.zeros((2,) * ndim), sources).distance[corner] == 1
    cost = np.full((4,) * ndim, 5)
    cost.flat[-1] = 1  # so that the straight line is no help
    assert geodesic(cost * 0, sources, cost=cost).distance[corner] == 5


def test_a_route_pays_for_half_of_each_end_cell():
    assert geodesic(np.zeros((2, 3)), (0, 0), cost=[[10, 1, 1], [100, 10, 1]]).distance[1, 0] == 55


@pytest.mark.parametrize("spacing", [(1, 1), (5, 1), (1, 1, 1), (1, 3, 2)])
def test_a_diagonal_road_is_taken(spacing):
    road = np.repeat(np.arange(31)[:, None], len(spacing), axis=1)
    cost = np.full((31,) * len(spacing), 100)
    cost[tuple(road.T)] = 1
    field = geodesic(cost * 0, road[0], cost=cost, spacing=spacing)
    assert field.distance[tuple(road[-1])] == pytest.approx(30 * math.hypot(*spacing))
    assert np.array_equal(field.path_from(road[-1]), road[::-1])
    assert np.allclose(field.directions(road[1:]), -(len(spacing) ** -0.5))


def test_a_line_keeps_to_a_road_that_bends():
    road = np.array([(row, abs(row % 8 - 4)) for row in range(30)])
    cost = np.full((30, 5), 100)
    cost[tuple(road.T)] = 1
    assert np.array_equal(geodesic(cost * 0, road[0], cost=cost).path_from(road[-1]), road[::-1])


def test_source_is_where_the_line_ends():
    rng = np.random.default_rng(2)
    for make_case in [rough_case, random_case] * (CASES // 4):
        grid, sources, options = make_case(rng)
        field = geodesic(grid, sources, **options)
        assert field.source.dtype == np.int32 and not field.source.flags.writeable
        assert np.array_equal(field.source >= 0, field.reached)
        for cell in rng.choice(np.argwhere(field.reached), 8):
            line = field.path_from(cell)
            assert tuple(line[-1]) == np.unravel_index(field.source[tuple(cell)], grid.shape)
            assert not grid[cells_under(line)].any()


@pytest.mark.parametrize("shape", [(150, 200), (30, 35, 40)])
def test_source_is_the_nearest_on_open_ground(shape):
    scattered = np.random.default_rng(0).random(shape) < 10 / math.prod(shape)
    for sources in scattered, straight_line(shape, np.array(shape) // 3) < 8:
        field = geodesic(np.zeros(shape), sources)
        ends = np.stack(np.unravel_index(field.source, shape), axis=-1)
        excess = straight_line(shape, ends) - field.distance
        assert np.quantile(excess, 0.99) < 0.2 and excess.max() < 1.5


def test_a_field_from_an_earlier_release_has_its_sources():
    """In format 3, a heading could point to the cells of two sources."""
    heading = np.array([23169, 23169, 0, 0, 0, 0, -23169, -23169], "<i2")
    field = Geodesic.__new__(Geodesic)
    field.__setstate__(
        {
            "format": 3,
            "shape": (3, 3),
            "origin": (1, 1),
            "distance": ("float64", (2, 2), np.array([0.707, 0, 0, 0.707], "<f8").tobytes()),
            "heading": ("int16", (2, 2, 2), heading.tobytes()),
            "sides": (1.0, 1.0),
        }
    )
    assert field.source.tolist() == [[-1, -1, -1], [-1, 7, 5], [-1, 7, 5]]
    assert field.path_from((1, 1))[-1].tolist() == [2, 1]
