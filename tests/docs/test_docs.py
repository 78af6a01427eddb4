"""The examples in the docstrings and the manual run, and print what they show."""

import doctest
import re

import pytest

import fastmaze
from docs.pages import read_examples
from docs.write_reference import TYPE_ALIASES, reference
from tests.support import ROOT

MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = [
    page
    for page in MANUAL
    if ">>>" in page.read_text(encoding="utf-8")
    and page.name != "api.md"  # which is the docstrings
]
NAMESPACE = {name: getattr(fastmaze, name) for name in fastmaze.__all__ if name not in TYPE_ALIASES}
LIBRARIES_OF_CALLS = {"to_image(": "PIL", ".chunk(": "dask"}
SOURCE = ROOT / "src" / "fastmaze"
needs_source = pytest.mark.skipif(not SOURCE.exists(), reason="needs the source")


def failures(examples):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    return sum(runner.run(example).failed for example in examples)


def skip_without_libraries(page):
    source = "".join(example.source for example in read_examples(page).examples)
    imported = re.findall(r"^(?:import|from) (\w+)", source, re.MULTILINE)
    implied = [library for call, library in LIBRARIES_OF_CALLS.items() if call in source]
    for library in imported + implied:
        pytest.importorskip(library)


def test_the_pages_are_found():
    assert {"README.md", "rules.md", "simulation.md"} <= {page.name for page in PAGES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = read_examples(page)
    assert examples.examples
    skip_without_libraries(page)
    assert not failures([examples])


def test_the_overview_leads_to_every_public_name():
    table = (ROOT / "docs" / "index.md").read_text(encoding="utf-8").split("\n## ")[1]
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`(.+?)`", table))))
    assert set(fastmaze.__all__) <= named


@pytest.mark.slow
def test_the_script_draws_the_pictures_that_the_pages_show(tmp_path, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")  # no windows
    for page in PAGES:
        skip_without_libraries(page)
    from docs.draw_pictures import draw_all

    draw_all(tmp_path)
    text = "".join(page.read_text(encoding="utf-8") for page in MANUAL)
    shown = set(re.findall(r"([\w-]+\.png)\)", text))
    shown.discard("performance.png")  # the benchmarks draw it
    assert {picture.name for picture in tmp_path.iterdir()} == shown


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


@needs_source
def test_the_source_map_names_every_kernel_folder():
    page = (ROOT / "docs" / "source.md").read_text(encoding="utf-8")
    table = page.split("| In `_kernels/` |")[1].split("\n\n")[0]
    kernels = SOURCE / "_kernels"
    folders = {path.parent.relative_to(kernels).as_posix() for path in kernels.glob("*/**/*.pxd")}
    assert set(re.findall(r"^\| `(\S+)/` ", table, re.MULTILINE)) == folders


@needs_source
@pytest.mark.parametrize("page", ["extending.md", "source.md"])
def test_the_files_named_for_contributors_exist(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    paths = re.findall(r"`((?:_|tests/)[\w/]+(?:/|\.p\w+))`", text)
    assert paths
    assert [
        path for path in paths if not ((SOURCE / path).exists() or (ROOT / path).exists())
    ] == []
