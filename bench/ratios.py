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


def against_peers(title, entries_for, every):
    """One job on every map, with one in `every` of its queries."""
    if not contenders.HAVE_PEERS:
        print(f"\n{title}: skipped, since the bench extra is not installed.")
        return
    print_header(title, "Map", "fastmaze", "Fastest peer", "Over that peer")
    ratios = []
    for name in MAPS or GENERATED:
        grid, queries = load_case(name)
        seconds = race(entries_for(grid), queries[::every])
        peer = fastest_peer(seconds)
        ratios.append(seconds[peer] / seconds["fastmaze"])
        print_row(name, duration(seconds["fastmaze"]), peer, times(ratios[-1]))
    print_row("**Geometric mean**", "", "", times(geometric_mean(ratios)))
