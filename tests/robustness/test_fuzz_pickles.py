"""A damaged pickle is refused, or gives an object that is safe to use."""

import contextlib
from copy import deepcopy

import numpy as np

import fastmaze
from tests.support.fuzzing import fuzz, st
from tests.support.stored import make_objects
from tests.support.strategies import damaged

OBJECTS = {
    label: item
    for label, item in make_objects().items()
    if not isinstance(item, (tuple, list, fastmaze.Crowd))  # crowds have a fuzzer of their own
}


def load_damaged_and_use(draw, labels):
    label = draw(st.sampled_from(labels))
    original = OBJECTS[label]
    if isinstance(original, fastmaze.LiveFlow):  # whose maze is edited below
        original = deepcopy(original)
    copy = type(original).__new__(type(original))
    try:
        copy.__setstate__(damaged(draw, original.__getstate__()))
    except fastmaze.MazeError:
        return
    assert repr(copy).startswith(f"<{type(original).__name__}")
    for name in "distance", "reached", "parent", "order", "source", "goal":
        with contextlib.suppress(fastmaze.MazeError):
            getattr(copy, name, None)
    maze = copy if isinstance(copy, fastmaze.MutableMaze) else getattr(copy, "_maze", None)
    if maze is not None:
        with contextlib.suppress(fastmaze.MazeError):
            maze.set([(2, 1), (1, 1)], wall=[True, False])
    cells = list(np.ndindex((2, 3, 4) if label.startswith("3-D") else (3, 4)))
    for cell in cells:
        uses = {name: [cell] for name in ("path_from", "next_steps", "directions")}
        uses["solve"], uses["nearest"] = [cells[0], cell], [cell, cells[:2]]
        uses["distance_matrix"] = [cell, cells[:2] * 9]
        uses["path_to"] = [cell[1] if isinstance(copy, fastmaze.Traversal) else cell]
        for name in uses.keys() & set(dir(copy)):
            with contextlib.suppress(fastmaze.MazeError):
                getattr(copy, name)(*uses[name])


@fuzz
def test_mazes_and_results(data):
    load_damaged_and_use(data.draw, list(OBJECTS))


@fuzz
def test_live_flows(data):
    load_damaged_and_use(data.draw, ["live flow", "weighted live flow"])


@fuzz
def test_indexed_mazes(data):
    load_damaged_and_use(data.draw, [label for label in OBJECTS if "indexed" in label])
