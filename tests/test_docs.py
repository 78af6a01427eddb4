"""The examples in the docstrings and the manual run, and print what they show."""

import doctest
from pathlib import Path

import pytest

import fastmaze

ROOT = Path(__file__).parent.parent
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if ">>>" in page.read_text(encoding="utf-8")
]
NAMESPACE = {name: getattr(fastmaze, name) for name in fastmaze.__all__}


def failures(examples):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    return sum(runner.run(example).failed for example in examples)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = page.read_text(encoding="utf-8").replace("```", "")
    assert not failures([doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)])


@pytest.mark.parametrize("name", NAMESPACE)
def test_docstring(name):
    assert NAMESPACE[name].__doc__
    if name == "to_image":
        pytest.importorskip("PIL")
    finder = doctest.DocTestFinder()
    assert not failures(finder.find(NAMESPACE[name], name, module=False, globs=NAMESPACE))
