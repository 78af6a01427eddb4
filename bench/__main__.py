"""`python -m bench [SECTION ...]` prints the tables of docs/performance.md."""

import argparse
import platform
from importlib.metadata import version

from cpuinfo import get_cpu_info

from bench import contenders, embedding, extremes, files, growth, maze, ratios

SECTIONS = {
    "four-moves": ratios.four_moves,
    "eight-moves": lambda: ratios.against_peers("`moves=8`", contenders.eight_moves, 1),
    "integer-costs": lambda: ratios.against_peers("`uint8` costs", contenders.integer_costs, 3),
    "float-costs": lambda: ratios.against_peers("Float costs", contenders.float_costs, 3),
    "flow": lambda: ratios.against_peers("`flow(...).distance`", contenders.fields, 6),
    "components": lambda: ratios.against_peers("`components`", contenders.components, 24),
    "embedding": embedding.embedding,
    "growth": growth.growth,
    "extremes": extremes.extremes,
    "files": files.files,
    "local": maze.local_queries,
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
chosen = parser.parse_args().sections or list(SECTIONS)
if unknown := set(chosen) - set(SECTIONS):
    parser.error(f"no section {unknown.pop()}; choose from {', '.join(SECTIONS)}")
describe_machine()
for section in chosen:
    SECTIONS[section]()
