"""Mazes written as text: one module to a format, over `lines.py` and `cells.py`."""
