"""fastmaze beside its peers, map by map."""

from statistics import geometric_mean

from bench import contenders
from bench.cases import CLASSIC, GENERATED, MAPS, load_case
from bench.contest import race
from bench.tables import duration, print_header, print_row, times


def fastest_peer(seconds):
    return min(seconds.keys() - contenders.NOT_PEERS or ["python"], key=seconds.get)


def four_moves():
    print_header(
        "Four moves",
        *["Map", "`solve`", "Fastest peer", "Over that peer", "Over pure Python"],
        '`method="bfs"` over pure Python',
    )

    def measure(name):
        grid, queries = load_case(name)
        seconds = race(contenders.four_moves(grid), queries)
        ours, peer, python = seconds["fastmaze"], fastest_peer(seconds), seconds["python"]
        ratios = seconds[peer] / ours, python / ours, python / seconds["bfs"]
        print_row(name, duration(ours), peer, *map(times, ratios))
        return ratios

    columns = list(zip(*map(measure, MAPS or GENERATED), strict=True))
    print_row("**Geometric mean**", "", "", *[times(geometric_mean(c)) for c in columns])
    print_row("**Worst**", "", "", *[times(min(column)) for column in columns])
    for name in CLASSIC:
        measure(name)
