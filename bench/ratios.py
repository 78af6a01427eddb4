"""fastmaze beside its peers, map by map."""

from statistics import geometric_mean

import numpy as np

import fastmaze
from bench import contenders
from bench.cases import CLASSIC, GENERATED, MAPS, load_case
from bench.contest import OURS, race
from bench.tables import duration, print_header, print_row, times
from tests import datasets, grids


def fastest_peer(seconds):
    return min(seconds.keys() - OURS - {"python"} or ["python"], key=seconds.get)


def speed_up(seconds, name="fastmaze"):
    return seconds[fastest_peer(seconds)] / seconds[name]


def print_summary(rows, blanks):
    columns = list(zip(*rows, strict=True))
    print_row("**Geometric mean**", *[""] * blanks, *[times(geometric_mean(c)) for c in columns])
    print_row("**Worst**", *[""] * blanks, *[times(min(column)) for column in columns])


def four_moves(chart):
    print_header(
        "Four moves",
        *["Map", "`solve`", "Fastest peer", "**Over that peer**", "Floor", "No AVX2"],
        *["`int64` grid", "Nested lists", "Over pure Python", '`"bfs"` over pure Python'],
    )

    def measure(name):
        grid, queries = load_case(name)
        entries = contenders.four_moves(grid) | contenders.other_forms(grid, queries)
        seconds = race(entries, queries)
        ratios = [speed_up(seconds, n) for n in ("fastmaze", "floor", "portable", "int64", "lists")]
        ratios += [seconds["python"] / seconds[n] for n in ("fastmaze", "bfs")]
        print_row(name, duration(seconds["fastmaze"]), fastest_peer(seconds), *map(times, ratios))
        return ratios

    rows = {name: measure(name) for name in MAPS or GENERATED}
    print_summary(rows.values(), blanks=2)
    rows |= {name: measure(name) for name in CLASSIC}
    if chart:
        from bench.chart import draw_chart

        draw_chart({name: ratios[:2] for name, ratios in rows.items()}, chart)


def turned(grid, queries):
    """A quarter turn, which changes which way the tie rule and the memory layout lean."""
    last = grid.shape[1] - 1
    ends = [tuple((last - col, row) for row, col in query) for query in queries]
    return np.ascontiguousarray(np.rot90(grid)), ends


def other_jobs():
    jobs = {  # each with one in so many of the queries
        "`moves=8`": (contenders.eight_moves, 1),
        "`uint8` costs": (contenders.integer_costs, 6),
        "Float costs": (contenders.float_costs, 6),
        "`flow`": (contenders.fields, 12),
        "`components`": (contenders.components, 24),
    }
    if not contenders.HAVE_PEERS:
        print("\nOther jobs: skipped without the bench extra.")
        return
    print_header("Other jobs", "Map", *jobs, "Four moves, map turned")
    rows = []
    for name in MAPS or GENERATED:
        grid, queries = load_case(name)
        races = [
            (entries(grid), queries[step // 2 :: step] or queries)
            for entries, step in jobs.values()
        ]
        grid, queries = turned(grid, queries)
        races.append((contenders.fast_four_moves(grid), queries))
        rows.append([speed_up(race(*each, rounds=3)) for each in races])
        print_row(name, *map(times, rows[-1]))
    print_summary(rows, blanks=0)


def unusual_queries():
    rng = np.random.default_rng(0)
    grid = grids.random_grid(512, 512, 0.1)
    grid[255:258, 255:258] = 1
    grid[256, 256] = 0
    outside = grids.open_cells(grid[:250], 6, rng)
    yield "goal walled in, 512×512", grid, [(cell, (256, 256)) for cell in outside]
    yield "start walled in, 512×512", grid, [((256, 256), cell) for cell in outside]
    for name, col in ("half", 300), ("a twelfth", 470):
        split = grid.copy()
        split[:, col] = 1
        split[9, [0, -1]] = split[8:11, [1, -2]] = 0
        yield f"start sealed in {name} of 512×512", split, [((9, 511), (9, 0))]
    huge = grids.random_grid(4096, 4096, 0.1)
    hops = [
        ((row, col), (row + 9, col + 11)) for row, col in rng.integers(4000, size=(3, 2)).tolist()
    ]
    huge[tuple(np.reshape(hops, (-1, 2)).T)] = 0
    yield "hops of 20 cells on 4096×4096", huge, hops
    for path in sorted(datasets.DATA.glob("mapf/*.map")) if datasets.DATA else ():
        queries = fastmaze.load_scenarios(path.with_name(f"{path.stem}-random-1.scen"))
        yield path.stem, fastmaze.load(path).grid, [query[:2] for query in queries]


def other_queries():
    if not contenders.HAVE_PEERS:
        print("\nOther four-move queries: skipped without the bench extra.")
        return
    print_header("Other four-move queries", "Query", "`solve`", "Fastest peer", "Over that peer")
    for name, grid, queries in unusual_queries():
        seconds = race(contenders.fast_four_moves(grid), queries)
        print_row(
            name, duration(seconds["fastmaze"]), fastest_peer(seconds), times(speed_up(seconds))
        )
