"""A call in one thread leaves the rest of the program alone."""

import io
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

from fastmaze import Exploration, explore, load, to_image


def test_a_result_does_not_wait_for_another(monkeypatch):
    slow, other = (explore([[0, 0]], (0, 0)) for _ in range(2))
    has_begun, may_end = threading.Event(), threading.Event()
    order_in_window = Exploration._order_in_window

    def held_up(self):
        if self is slow:
            has_begun.set()
            may_end.wait()
        return order_in_window(self)

    monkeypatch.setattr(Exploration, "_order_in_window", held_up)
    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(lambda: slow.order)
        try:
            has_begun.wait()
            assert pool.submit(lambda: other.order).result(60).tolist() == [[0, 0], [0, 1]]
        finally:
            may_end.set()
    assert first.result() is slow.order


def test_warnings_still_work_while_a_picture_is_read(monkeypatch):
    image = pytest.importorskip("PIL.Image")
    stream, seen, open_picture = io.BytesIO(), [], image.open
    to_image([[0, 1]], scale=1).save(stream, "PNG")

    def watched(*arguments, **options):
        seen.append(list(warnings.filters))
        return open_picture(*arguments, **options)

    monkeypatch.setattr(image, "open", watched)
    assert load(io.BytesIO(stream.getvalue())).grid.tolist() == [[0, 1]]
    assert seen == [warnings.filters]
