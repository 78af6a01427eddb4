"""Imports point one way: among the package's files, and among its top folders."""

import functools
import re
from graphlib import TopologicalSorter

import pytest

import fastmaze
from tests.support import ROOT

SOURCE = ROOT / "src"
pytestmark = pytest.mark.skipif(not SOURCE.exists(), reason="needs the source")

TYPES_ONLY = re.compile(r"^if TYPE_CHECKING:\n(?:    .*\n|\n)*", re.MULTILINE)
IMPORT = re.compile(r"^ *(?:from (\S+) )?(c?import) (\([^)]*\)|.*)", re.MULTILINE)


@functools.cache
def file_of(module, suffixes):
    path = SOURCE.joinpath(*module.split("."))
    return next(filter(lambda file: file.exists(), map(path.with_suffix, suffixes)), None)


def imported_files(file):
    """Imports inside functions count. A public name stands for the module that defines it."""
    text = re.sub(r"#.*", "", TYPES_ONLY.sub("", file.read_text(encoding="utf-8")))
    for package, verb, names in IMPORT.findall(text):
        suffixes = (".pxd",) if verb == "cimport" else (".py", ".pyx")
        for name in re.findall(r"([\w.]+)(?: as \w+)?", names):
            modules = [package, f"{package}.{name}"] if package else [name]
            if modules == ["fastmaze"]:
                modules = [f"fastmaze.{each}" for each in fastmaze._NAMES]
            elif package == "fastmaze" and name in fastmaze._MODULES:
                modules = [f"fastmaze.{fastmaze._MODULES[name]}"]
            yield from filter(None, (file_of(module, suffixes) for module in modules))


@pytest.mark.parametrize("depth", [None, 2], ids=["files", "folders"])
def test_there_is_no_circle(depth):
    def part(file):
        return "/".join(file.relative_to(SOURCE).parts[:depth])

    needs = {}
    for file in SOURCE.rglob("*.p[yx]*"):
        if file.suffix in (".py", ".pyx", ".pxd"):
            needs.setdefault(part(file), set()).update(map(part, imported_files(file)))
            needs[part(file)].discard(part(file))
    order = list(TopologicalSorter(needs).static_order())  # its CycleError lists the circle
    assert sum(map(len, needs.values())) > len(order) > 10
