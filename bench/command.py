"""The command line, which chooses among the sections of the benchmarks."""

import argparse
import platform
import sys
from importlib import import_module
from importlib.metadata import version
from time import perf_counter

from cpuinfo import get_cpu_info

from bench import peers
from bench.settings import Settings

# Each of these modules lists its own sections.
MODULES = """routes fields prepared locality batches worst_cases uneven cliffs lines edits crowds
    steering plans embedding files limits chunks"""
SECTIONS = {
    name: section
    for module in MODULES.split()
    for name, section in import_module(f"bench.{module}").SECTIONS.items()
}


def read_arguments():
    parser = argparse.ArgumentParser(prog="python -m bench")
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    add("--quick", action="store_true", help="half the queries, and fewer passes")
    add(
        "--only",
        action="append",
        default=[],
        metavar="TEXT",
        help="only the maps or rows whose names contain this; may be repeated",
    )
    add(
        "--variant",
        type=int,
        default=0,
        metavar="N",
        help="other queries and seeds; 1 to 7 also transpose and flip the maps",
    )
    add(
        "--without",
        action="append",
        default=[],
        metavar="TEXT",
        help="leave out the peers whose names contain this",
    )
    add("--portable", action="store_true", help="do without AVX2")
    add("--chart", metavar="PNG", help="also draw the four-move ratios")
    options = vars(parser.parse_args())
    if unknown := set(options["sections"]) - set(SECTIONS):
        parser.error(f"no section {unknown.pop()}; choose from {', '.join(SECTIONS)}")
    return options.pop("sections") or SECTIONS, options.pop("portable"), Settings(**options)


def describe_run():
    cpu = get_cpu_info()
    print(
        f"`{' '.join(['python -m bench', *sys.argv[1:]])}` on {cpu['brand_raw']}, "
        f"{cpu['count']} cores, {platform.system()}, Python {platform.python_version()}; "
        + ", ".join(f"{name} {version(name)}" for name in ["numpy", *peers.PACKAGES])
        + "."
    )


def main():
    sections, portable, settings = read_arguments()
    if portable:
        from tests.support.kernels import use_avx2

        use_avx2(False)
    describe_run()
    for name in sections:
        began = perf_counter()
        SECTIONS[name](settings)
        print(f"({name} took {perf_counter() - began:.0f} s)", file=sys.stderr)
