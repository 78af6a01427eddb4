"""The examples in the docstrings and the manual run, and print what they show."""

import doctest
import re
from pathlib import Path

import pytest

import fastmaze
from docs.draw_pictures import read_examples
from docs.write_reference import TYPE_ALIASES, reference
from tests.support import ROOT

PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if ">>>" in page.read_text(encoding="utf-8")
    and page.name != "api.md"  # which is the docstrings
]
NAMESPACE = {name: getattr(fastmaze, name) for name in fastmaze.__all__ if name not in TYPE_ALIASES}


def failures(examples):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    return sum(runner.run(example).failed for example in examples)


def test_the_pages_are_found():
    assert {"README.md", "rules.md", "simulation.md"} <= {page.name for page in PAGES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("MPLBACKEND", "agg")  # no windows
    examples = read_examples(page)
    assert examples.examples
    for example in examples.examples:
        for library in re.findall(r"^(?:import|from) (\w+)", example.source, re.MULTILINE):
            pytest.importorskip(library)
    assert not failures([examples])


@pytest.mark.parametrize("name", NAMESPACE)
def test_docstring(name):
    assert NAMESPACE[name].__doc__
    if name == "to_image":
        pytest.importorskip("PIL")
    finder = doctest.DocTestFinder()
    assert not failures(finder.find(NAMESPACE[name], name, module=False, globs=NAMESPACE))


def test_the_api_reference_is_the_docstrings():
    written = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert written == reference(), "run: python docs/write_reference.py"


def test_the_source_map_names_every_kernel_file():
    page = (ROOT / "docs" / "how-it-works.md").read_text(encoding="utf-8")
    kernels = Path(ROOT, "src", "fastmaze", "_kernels")
    if not kernels.exists():
        pytest.skip("needs the source")
    files = {
        path.relative_to(kernels).with_suffix("").as_posix() for path in kernels.rglob("*.pxd")
    }
    named = set()
    for folder, names in re.findall(r"^\| `_kernels/(\S*)` \|(.*)", page, re.MULTILINE):
        named |= {folder + name for name in re.findall(r"\*\*(\w+)\*\*", names)}
    assert "general/bfs" in files
    assert named == files
