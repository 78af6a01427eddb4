"""Writes api.md from the docstrings: python docs/write_reference.py

Unlike a page for mkdocstrings, the result can be read in the repository, without building the site.
"""

import inspect
from pathlib import Path

import fastmaze
from fastmaze._results.cached import cached_property

SECTIONS = {
    "Searches": "solve solve_array distance nearest explore flow components explore_graph offsets",
    "Straight lines": "geodesic smooth line_of_sight field_of_view",
    "Rasters": "cost_distance CostSurface",
    "Batches": "solve_many distance_many distance_matrix",
    "Many queries on one map": "Maze",
    "A map that changes": "MutableMaze LiveFlow",
    "Many agents": "Crowd plan",
    "Results": "Exploration Flow Geodesic Components Traversal",
    "Making, reading and showing": "generate parse load load_scenarios Puzzle render to_image",
    "Errors": "MazeError CellError FormatError",
}
MADE_BY_USERS = {"Maze", "MutableMaze", "Crowd"}
TYPE_ALIASES = {"Cell", "Path"}
INTRODUCTION = """\
# API reference

This page is written from the docstrings. The rules and query options of every call are
explained under `solve`. Wrong types raise `TypeError`. For annotations, `fastmaze.Cell` is a
tuple of ints and `fastmaze.Path` a list of cells. An argument of type "cells" takes one cell, an
iterable or array of cells, or a bool mask. See also [unit steps](rules.md#which-path).
"""


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    return str(inspect.Signature(bare))


def block(level, name, parameters, text):
    """The signature is not in the heading, so that the table of contents stays short."""
    call = [f"`{name}{parameters}`", ""] if parameters else []
    return [f"{'#' * level} `{name}`", "", *call, "```text", text, "```"]


def entry(name):
    thing = getattr(fastmaze, name)
    called = thing.__init__ if name in MADE_BY_USERS else thing
    parameters = signature(called) if inspect.isfunction(called) else ""
    lines = [*block(3, name, parameters, inspect.getdoc(thing)), ""]
    long_entries = []
    for member_name, member in inspect.getmembers(thing) if inspect.isclass(thing) else ():
        is_method = inspect.isfunction(member)
        if member_name[0] != "_" and (is_method or isinstance(member, (property, cached_property))):
            parameters = signature(member) if is_method else ""
            text = inspect.getdoc(member)
            if "\n---" in text:  # its sections would be unreadable in one paragraph
                long_entries += ["", *block(4, f"{name}.{member_name}", parameters, text)]
            else:
                lines.append(f"- `.{member_name}{parameters}`: {' '.join(text.split())}")
    return "\n".join(lines + long_entries).rstrip() + "\n"


def reference():
    assert sorted(" ".join(SECTIONS.values()).split()) == sorted(
        set(fastmaze.__all__) - TYPE_ALIASES
    )
    parts = [INTRODUCTION]
    for heading, names in SECTIONS.items():
        parts += [f"## {heading}\n", *map(entry, names.split())]
    return "\n".join(parts)


if __name__ == "__main__":
    Path(__file__).with_name("api.md").write_text(reference(), encoding="utf-8")
