"""The two kinds of table, in Markdown: fastmaze beside its peers, and beside itself."""

from statistics import geometric_mean

from bench.contest import race


def duration(seconds):
    for unit, scale in ("s", 1), ("ms", 1e3), ("µs", 1e6), ("ns", 1e9):
        if seconds * scale >= 0.9995 or unit == "ns":
            return f"{seconds * scale:.3g} {unit}"


def times(ratio):
    return f"{ratio:,.0f}×" if ratio >= 99.95 else f"{ratio:.{1 if ratio >= 3 else 2}f}×"


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(title, *columns):
    print(f"\n## {title}\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))


def print_summary(columns, worst, targets):
    print_row("**Geometric mean**", "", "", *[times(geometric_mean(c)) for c in columns])
    print_row("**Worst**", "", "", *[times(worst(column)) for column in columns])
    if targets:
        print_row("Target", "", "", *targets)


def against_peers(title, cases, contenders, settings, targets=()):
    """Prints, and returns by case, how many times faster than the fastest peer each of ours is.

    `cases` maps names to functions that make a `Case`. `contenders(case)` gives two dictionaries
    of entries: ours, a column each, and the peers.
    """
    ratios = {}
    for name, make_case in settings.chosen(cases):
        case = make_case()
        ours, peers = contenders(case)
        if not ratios:
            print_header(title, "Grid", "Fastest peer", f"Time, {next(iter(ours))}", *ours)
        seconds, peer, peer_seconds = race(
            ours, settings.invited(peers), case.queries, settings.passes
        )
        ratios[name] = [peer_seconds / each for each in seconds.values()]
        first = duration(next(iter(seconds.values())))
        print_row(name, f"{peer}, {duration(peer_seconds)}", first, *map(times, ratios[name]))
    if ratios:
        print_summary(list(zip(*ratios.values(), strict=True)), min, targets)
    return ratios


def against_itself(title, columns, jobs, settings, target=None):
    """Prints how many times longer each job takes than its yardstick.

    `jobs` maps names to functions that measure both: the yardstick's seconds, then the job's.
    """
    ratios = []
    for name, measure in settings.chosen(jobs):
        if not ratios:
            print_header(title, "Job", *columns, "Times as long")
        yardstick, seconds = measure()
        ratios.append(seconds / yardstick)
        print_row(name, duration(yardstick), duration(seconds), times(ratios[-1]))
    if ratios:
        print_summary([ratios], max, [target] if target else ())
