"""The examples on a page of the manual, for the tests and the pictures."""

import doctest
from types import SimpleNamespace


def read_examples(page):
    text = page.read_text(encoding="utf-8").replace("```", "")
    return doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)


def run_examples(page):
    """The names that the examples define."""
    examples = read_examples(page)
    doctest.DebugRunner(optionflags=doctest.ELLIPSIS).run(examples, clear_globs=False)
    return SimpleNamespace(**examples.globs)
