"""`pytest bench`: its option, and one narrow table in place of pytest-benchmark's (`-v`)."""

from collections import defaultdict

from bench.tables import duration, times


def pytest_addoption(parser):
    parser.addoption(
        "--all-maps",
        action="store_true",
        help="also run on the benchmark's maps and mazes, which takes minutes",
    )


def pytest_configure(config):
    if config.option.verbose <= 0:
        config.option.benchmark_quiet = config.option.no_header = True


def pytest_terminal_summary(terminalreporter):
    seconds = defaultdict(dict)
    for report in terminalreporter.getreports("passed"):
        if timing := dict(report.user_properties):
            seconds[timing["grid"]][timing["solver"]] = timing["seconds"]
    solvers = list(dict.fromkeys(solver for row in seconds.values() for solver in row))
    if not solvers:
        return

    def cell(row, solver):
        if solver not in row:
            return ""
        if solver == "python" or "python" not in row:
            return duration(row[solver])
        return f"{duration(row[solver])} {times(row['python'] / row[solver]):>7}"

    def write(label, cells):
        widths = (8 if solver == "python" else 17 for solver in solvers)
        terminalreporter.line(f"{label:<19}" + "".join(map(str.rjust, cells, widths)))

    terminalreporter.section("time a query, and times faster than pure Python")
    write("grid", solvers)
    for grid, row in seconds.items():
        write(grid, [cell(row, solver) for solver in solvers])
