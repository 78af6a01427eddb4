"""The sections of the benchmarks, and the command line that chooses among them."""

import argparse
import platform
import sys
from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules
from time import perf_counter

from cpuinfo import get_cpu_info

import bench
from bench import (
    batches,
    crowds,
    embedding,
    fields,
    files,
    limits,
    lines,
    locality,
    peers,
    plans,
    prepared,
    routes,
    steering,
    uneven,
    worst_cases,
)
from bench.settings import Settings

SECTIONS = {
    "four-moves": routes.four_moves,
    "small-grids": routes.small_grids,
    "mazes": routes.mazes,
    "no-route": routes.no_route,
    "eight-moves": routes.eight_moves,
    "eight-moves-costs": routes.eight_moves_costs,
    "corners": routes.corners,
    "kings-moves": routes.kings_moves,
    "integer-costs": routes.integer_costs,
    "float-costs": routes.float_costs,
    "flow": fields.flow,
    "eight-move-flow": fields.eight_move_flow,
    "components": fields.components,
    "rasters-mean": fields.mean_costs,
    "rasters-entry": fields.entry_costs,
    "voxels-6": routes.six_moves,
    "voxels-26": routes.twenty_six_moves,
    "voxels-costs": fields.voxel_costs,
    "prepared": prepared.prepared,
    "index-costs": prepared.index_costs,
    "index-overhead": prepared.index_overhead,
    "short-queries": locality.short_queries,
    "many-links": locality.many_links,
    "batches": locality.blocked_batches,
    "whole-jobs": batches.whole_jobs,
    "auto": worst_cases.auto,
    "hostile-costs": worst_cases.hostile_costs,
    "uniform-costs": worst_cases.uniform_costs,
    "weighted-flow": worst_cases.weighted_flow,
    "smooth": worst_cases.smooth,
    "move-costs": uneven.move_costs,
    "links": uneven.links,
    "nearest": uneven.nearest,
    "sixteen-mean": uneven.sixteen_mean,
    "smooth-on-a-maze": lines.short_paths,
    "geodesic": lines.geodesic_speed,
    "geodesic-error": lines.geodesic_error,
    "crowds": crowds.crowds,
    "steering": steering.steering,
    "plans": plans.plans,
    "embedding": embedding.embedding,
    "files": files.files,
    "growth": limits.growth,
    "memory": limits.peak_memory,
    "extremes": limits.extremes,
}
# A module may instead list its own sections, in a dictionary of the same name.
for module in iter_modules(bench.__path__):
    if module.name not in ("__main__", "command", "conftest", "test_solve"):
        SECTIONS |= getattr(import_module(f"bench.{module.name}"), "SECTIONS", {})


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
