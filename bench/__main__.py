"""`python -m bench [SECTION ...]` prints the tables of docs/performance.md."""

import argparse
import platform
from importlib.metadata import version

from cpuinfo import get_cpu_info

from bench import contenders, embedding, extremes, files, growth, maze, ratios

SECTIONS = {
    "four-moves": lambda: ratios.four_moves(options.chart),
    "other-jobs": ratios.other_jobs,
    "other-queries": ratios.other_queries,
    "local": maze.local_queries,
    "embedding": embedding.embedding,
    "files": files.files,
    "growth": growth.growth,
    "extremes": extremes.extremes,
}


def describe_machine():
    cpu = get_cpu_info()
    packages = ["numpy", *(contenders.peers.PACKAGES if contenders.HAVE_PEERS else [])]
    print(
        f"{cpu['brand_raw']}, {cpu['count']} cores, {platform.system()}, "
        f"{platform.python_compiler()}, Python {platform.python_version()}; "
        + ", ".join(f"{name} {version(name)}" for name in packages)
        + "."
    )


parser = argparse.ArgumentParser(prog="python -m bench")
parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
parser.add_argument("--chart", metavar="PNG", help="also draw the four-move ratios")
options = parser.parse_args()
chosen = options.sections or list(SECTIONS)
if unknown := set(chosen) - set(SECTIONS):
    parser.error(f"no section {unknown.pop()}; choose from {', '.join(SECTIONS)}")
describe_machine()
for section in chosen:
    SECTIONS[section]()
