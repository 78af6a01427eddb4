"""A damaged file gives a sound maze or a printable error, and nothing else."""

import contextlib
import io

import numpy as np

import fastmaze
from tests.support import text_forms
from tests.support.fuzzing import fuzz, st

GRID = np.array([[0, 0, 1], [0, 0, 0]], np.uint8)


def sample_files():
    texts = [*text_forms.MARKED.values(), *text_forms.UNMARKED.values()]
    texts += ["+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+", "version 1\n0 a.map 9 5 8 1 2 4 7.24"]
    texts += [
        "┌─┬─┐\n│ ╵ │\n└───┘",
        "┌┬┐\n│╵│\n└─┘",
        " _ _\n|S| |\n|_ _|",
        "My maze\n3 3\n#S#\n# #\n#G#",
    ]
    files = [text.encode() for text in texts] + [text_forms.npy(GRID)]
    with contextlib.suppress(ImportError):
        for form in "PNG", "BMP", "PPM", "GIF", "TIFF", "JPEG":
            stream = io.BytesIO()
            fastmaze.to_image(np.pad(GRID, 1, constant_values=1), [(1, 1), (2, 3)], scale=1).save(
                stream, form
            )
            files.append(stream.getvalue())
    return files


FILES = sample_files()
PIECES = [
    piece.encode()
    for piece in [*"\n\r\t ,;.#%+-|o[]{}()SG019_X*┼│'\"é█²٣\x1b", "nan", "1e999", "true", "//"]
]


@fuzz
def test_files(data):
    content = data.draw(st.sampled_from([b"", *FILES]))
    pieces = st.lists(st.sampled_from(PIECES), max_size=4).map(b"".join) | st.binary(max_size=3)
    for _ in range(data.draw(st.integers(1, 4))):
        begin = data.draw(st.integers(0, len(content)))
        end = begin + data.draw(st.sampled_from([0, 1, 1, 2, 6, 1000]))
        content = content[:begin] + data.draw(pieces) + content[end:]
    named = st.sampled_from(["#", "0", "10", "", "².", "light"])
    choices = {"walls": named, "floor": named, "threshold": st.sampled_from([-1, 0.5, 200])}
    name = data.draw(st.sampled_from([None, None, *choices]))
    options = {name: data.draw(choices[name])} if name else {}
    with contextlib.suppress(fastmaze.FormatError):
        fastmaze.load_scenarios(io.BytesIO(content))
    try:
        grid, start, goal = fastmaze.load(io.BytesIO(content), **options)
    except fastmaze.MazeError as error:
        assert str(error).isprintable()
        return
    assert grid.ndim == 2 and grid.size and grid.dtype == np.uint8 and grid.max() <= 1
    for cell in filter(None, [start, *(goal if isinstance(goal, list) else [goal])]):
        assert not grid[cell]
