"""`geodesic` beside scikit-fmm and eikonalfm, `field_of_view` beside tcod, and `smooth`."""

from functools import partial

import eikonalfm
import numpy as np
import skfmm
import tcod.constants
import tcod.map

import fastmaze
from bench import cases
from bench.contest import Entry, take_turns, time_calls
from bench.tables import against_itself, duration, print_header, print_row, print_summary, times
from tests.support import grids


def level_set(grid, source):
    """scikit-fmm's input: zero at the source, and masked on walls if there are any."""
    phi = np.ones(grid.shape)
    phi[source] = 0
    return np.ma.MaskedArray(phi, grid != 0) if grid.any() else phi


def eikonal_peer(grid, sources):
    """eikonalfm has no walls, so they get a speed at which no route crosses one. On some maps its
    quadratic then has no root, and it takes no part."""
    speed = np.where(grid != 0, 0.1 / grid.size, 1.0)
    entry = Entry(
        lambda source: eikonalfm.fast_marching(speed, source, (1, 1), 2),
        lambda found, _: np.where(found < grid.size, found, np.inf),
    )
    try:
        for source in sources:
            entry.call(*source)
    except RuntimeError:
        return {}
    return {"eikonalfm": entry}


def geodesic_speed(settings):
    """All are approximate, so each is checked against loose bounds on the true distance."""
    ratios = []
    for name, make_case in settings.chosen(cases.maps(settings, 2)):
        case = make_case()
        sources = [(start,) for start, _ in case.queries[:8]]
        ours = {
            "ours": Entry(partial(fastmaze.geodesic, case.grid), lambda field, _: field.distance)
        }
        peers = {
            "scikit-fmm": Entry(
                skfmm.distance,
                lambda found, _: np.ma.filled(found, np.inf),
                lambda source, case=case: (level_set(case.grid, source),),
            ),
            **eikonal_peer(case.grid, sources),
        }
        seconds = take_turns(ours, sources, settings.passes, peers)
        steps = fastmaze.explore(case.grid, *sources[0], spacing=1)
        line = straight_line(case.grid.shape, *sources[0])[steps.reached]
        for entry in (ours | peers).values():
            field = entry.answer_to(sources[0])
            assert np.array_equal(field < np.inf, steps.reached), "the reached cells differ"
            found = field[steps.reached]
            assert ((line - 1 < found) & (found < steps.distance[steps.reached] + 1)).all()
        if not ratios:
            print_header("`geodesic`", "Grid", "Fastest peer", "fastmaze", "Times as fast")
        peer = min(peers, key=seconds.get)
        ratios.append(seconds[peer] / seconds["ours"])
        print_row(
            name, f"{peer}, {duration(seconds[peer])}", duration(seconds["ours"]), times(ratios[-1])
        )
    if ratios:
        print_summary([ratios], min, ["5×"])


def straight_line(shape, source, spacing=1):
    return np.linalg.norm((np.moveaxis(np.indices(shape), 0, -1) - source) * spacing, axis=-1)


def open_ground(shape, spacing, settings):
    source = tuple(settings.rng().integers(shape).tolist())
    return source, spacing, None, straight_line(shape, source, spacing)


def rising_speed(settings):
    """A speed that rises evenly with the row has circular rays, and known times."""
    speed, source = 1 + 0.01 * np.indices((400, 400))[0], (100, settings.rng().integers(150, 250))
    stretch = (0.01 * straight_line(speed.shape, source)) ** 2 / (2 * speed * speed[source])
    return source, (1, 1), 1 / speed, np.arccosh(1 + stretch) / 0.01


def geodesic_error(settings):
    known = {
        f"{'×'.join(map(str, shape))}, spacing {spacing}": partial(open_ground, shape, spacing)
        for shape, spacing in [
            ((500, 500), (1, 1)),
            ((250, 500), (2, 1)),
            ((100, 500), (5, 1)),
            ((80, 80, 80), (1, 1, 1)),
            ((20, 100, 100), (5, 1, 1)),
        ]
    } | {"400×400, speed from 1 to 5": rising_speed}
    columns = "fastmaze", "scikit-fmm", "eikonalfm"
    print_header("`geodesic`: mean and largest error", "Grid", *columns)
    for name, make_case in settings.chosen(known):
        source, spacing, cost, true = make_case(settings)
        grid = np.zeros(true.shape, bool)
        ours = fastmaze.geodesic(grid, source, spacing=spacing, cost=cost).distance
        speed = np.ones(grid.shape) if cost is None else 1 / cost
        fields = [
            ours,
            skfmm.travel_time(level_set(grid, source), speed, dx=spacing, order=2),
            eikonalfm.fast_marching(speed, source, spacing, 2),
        ]
        errors = [abs(found - true)[true > 0] for found in fields]
        print_row(name, *[f"{np.mean(e / true[true > 0]):.2%}, {e.max():.2f}" for e in errors])


def short_paths(settings):
    rng, grid = settings.rng(), grids.random_grid(1000, 1000, 0.1, settings.variant)
    cost = rng.uniform(1, 9, grid.shape)
    plain, costly = fastmaze.Maze(grid, moves=8), fastmaze.Maze(grid, moves=8, cost=cost)
    starts = rng.integers(20, 980, (800, 2))
    found = costly.solve_many(starts, starts + rng.integers(-20, 21, starts.shape), open_ends=True)
    paths = [(path,) for path in found if path][:500]
    for (path,) in paths[:20]:
        assert costly.smooth(path) == fastmaze.smooth(grid, path, cost=cost)

    def measure(call):
        entries = {"plain": Entry(plain.smooth), "job": Entry(call)}
        return [len(paths) * each for each in take_turns(entries, paths, settings.passes).values()]

    jobs = {
        "`Maze.smooth` with `cost`": partial(measure, costly.smooth),
        "`smooth` with `cost`": partial(measure, partial(fastmaze.smooth, grid, cost=cost)),
    }
    columns = "`Maze.smooth`, no `cost`", "This call"
    against_itself("Smoothing 500 short paths on 1000×1000", columns, jobs, settings)


def slanted_walls(settings):
    """A path by four moves keeps close to the wall, so every segment passes close to it too."""

    def call_for(size, slope, kind, gap):
        closed = np.arange(int(size * slope) + 1)[:, None] < slope * np.arange(size) - gap
        path = fastmaze.solve_array(closed, (0, 0), np.subtract(closed.shape, 1))
        if kind == "walls":
            return partial(fastmaze.Maze(closed).smooth, path)
        if kind == "cost":
            rules = {"cost": closed * np.uint8(49) + np.uint8(1)}
        else:
            entered = [np.roll(closed, -move, (0, 1)) for move in fastmaze.offsets()]
            rules = {"exits": ~np.stack(entered, axis=-1)}
        return partial(fastmaze.Maze(np.zeros_like(closed), **rules).smooth, path)

    def measure(size=1000, slope=1, kind="walls", gap=2):
        calls = [call_for(each, slope, kind, gap) for each in (size, 10 * size)]
        return time_calls(calls, settings.passes)

    jobs = {
        "a wall at 45°, 1,000 wide": measure,
        "a slope of 1/2, 1,000 wide": partial(measure, slope=0.5),
        "a slope of 0.37, 1,000 wide": partial(measure, slope=0.37),
        "costly cells at 45°, 500 wide": partial(measure, 500, kind="cost", gap=1),
        "closed `exits` at 45°, 500 wide": partial(measure, 500, kind="exits"),
    }
    against_itself("`smooth` along a wall", ["That size", "Ten times as wide"], jobs, settings)


def field_of_view(settings):
    """tcod's result differs from the exact one in a few cells, so their share is checked."""
    ratios = []
    for name, make_case in settings.chosen(cases.maps(settings, 64)):
        case = make_case()
        viewers = [(start,) for start, _ in case.queries[:256]]
        algorithm = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        entries = {
            "ours": Entry(partial(fastmaze.field_of_view, case.grid)),
            "peer": Entry(partial(tcod.map.compute_fov, case.grid == 0, algorithm=algorithm)),
        }
        ours, peer = take_turns(entries, viewers, settings.passes).values()
        views = ([entry.answer_to(viewer) for entry in entries.values()] for viewer in viewers)
        seen, differing = np.sum([(a.sum(), (a != b).sum()) for a, b in views], axis=0)
        assert differing < seen / 200, "the views differ"
        if not ratios:
            print_header("`field_of_view`, whole maps", "Grid", "tcod", "fastmaze", "Times as fast")
        ratios.append(peer / ours)
        print_row(name, duration(peer), duration(ours), times(ratios[-1]))
    if ratios:
        print_summary([ratios], min, ["3×"])


SECTIONS = {
    "smooth-on-a-maze": short_paths,
    "geodesic": geodesic_speed,
    "geodesic-error": geodesic_error,
    "smooth-along-walls": slanted_walls,
    "field-of-view": field_of_view,
}
