"""What `help`, `inspect` and `typing` make of the public names."""

import ast
import inspect
import pickle
import pydoc
import re
import subprocess
import sys
import typing

import pytest

import fastmaze

GRID, CELL = [[0, 0], [0, 0]], (0, 0)
MAZE = fastmaze.Maze(GRID)
ARGUMENTS = {"grid": GRID, "path": [CELL]}  # every other one is a cell
NAMES = sorted(set(fastmaze.__all__) - {"Cell", "Path"})


def public_functions():
    for name in NAMES:
        thing = getattr(fastmaze, name)
        members = inspect.getmembers(thing) if inspect.isclass(thing) else [("", thing)]
        for member_name, member in members:
            function = getattr(member, "fget", getattr(member, "func", member))
            is_public = member_name == "__init__" or not member_name.startswith("_")
            if is_public and inspect.isfunction(function):
                yield pytest.param(function, id=f"{name}.{member_name}".rstrip("."))


def calls_with_options():
    things = [getattr(fastmaze, name) for name in NAMES]
    things += [method for _, method in inspect.getmembers(MAZE, inspect.ismethod)]
    for call in things:
        function = call.__init__ if inspect.isclass(call) else call
        flags = function.__code__.co_flags if hasattr(function, "__code__") else 0
        if flags & inspect.CO_VARKEYWORDS and not call.__name__.startswith("_"):
            yield pytest.param(call, id=call.__qualname__)


def test_type_checkers_see_the_same_names_from_the_same_modules():
    imports = {
        alias.asname: node.module.removeprefix("fastmaze.")
        for node in ast.walk(ast.parse(inspect.getsource(fastmaze)))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("fastmaze.")
        for alias in node.names
    }
    assert imports == fastmaze._MODULES
    assert set(fastmaze.__all__) < set(dir(fastmaze))
    assert not hasattr(fastmaze, "solver")


def test_a_first_solve_imports_no_other_feature():
    code = "import sys, fastmaze; assert 'numpy' not in sys.modules;"
    code += "fastmaze.solve([[0]], (0, 0), (0, 0)); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    ours = [name for name in loaded if name.startswith("fastmaze")]
    assert "fastmaze._api.searches" in ours
    assert not [name for name in ours if re.search("formats|showing|mapf|rasters|batches", name)]


@pytest.mark.parametrize("function", list(public_functions()))
def test_annotations_resolve_and_match_the_signature(function):
    if function is fastmaze.to_image:
        pytest.importorskip("PIL")
    parameters = inspect.signature(function).parameters
    assert set(typing.get_type_hints(function)) - {"return"} == set(parameters) - {"self"}
    assert not any(each.kind is each.VAR_KEYWORD for each in parameters.values())


@pytest.mark.parametrize("name", NAMES)
def test_the_source_is_found(name):
    thing = getattr(fastmaze, name)
    assert re.search(rf"^(def|class) {name}\b", inspect.getsource(thing), re.MULTILINE)
    if inspect.isclass(thing):
        typing.get_type_hints(thing)


@pytest.mark.parametrize("call", list(calls_with_options()))
def test_every_option_is_shown_is_accepted_and_is_named_in_the_error(call):
    parameters = inspect.signature(call).parameters.values()
    needed = [ARGUMENTS.get(each.name, CELL) for each in parameters if each.default is each.empty]
    options = {each.name: each.default for each in parameters if each.kind is each.KEYWORD_ONLY}
    assert pickle.dumps(call(*needed, **options)) == pickle.dumps(call(*needed))
    text = pydoc.render_doc(call, renderer=pydoc.plaintext)
    assert all(f"{name}: " in text for name in options)
    others = set(inspect.signature(fastmaze.solve).parameters) - {each.name for each in parameters}
    for name in sorted(others | {"colour"}):
        with pytest.raises(TypeError, match=f"argument '{name}'.* {', '.join(options)}$"):
            call(*needed, **{name: None})


def test_the_error_says_where_an_option_belongs():
    with pytest.raises(TypeError, match=r"did you mean 'method'.*options of solve are method,"):
        fastmaze.solve(GRID, CELL, CELL, metod="bfs")
    with pytest.raises(TypeError, match=r"when you make the maze.*options of Maze\.flow are"):
        MAZE.flow(CELL, moves=8)
    with pytest.raises(TypeError, match=r"pass it to a method.*options of Maze are moves,"):
        fastmaze.Maze(GRID, blocked=CELL)


class Dungeon(fastmaze.Maze):
    pass


def test_a_pickle_names_no_private_module_and_keeps_a_subclass():
    for thing in MAZE, MAZE.flow(CELL), MAZE.components(), fastmaze.explore_graph([[]], 0):
        assert b"fastmaze._" not in pickle.dumps(thing)
        assert type(pickle.loads(pickle.dumps(thing))) is type(thing)
    copy = pickle.loads(pickle.dumps(Dungeon(GRID)))
    assert type(copy) is Dungeon and copy.distance(CELL, (1, 1)) == 2
