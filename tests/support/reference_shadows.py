"""`field_of_view` in plain Python: symmetric shadowcasting (Ford, 2020) with exact fractions."""

from fractions import Fraction

import numpy as np


def reference_view(closed, viewer, radius=None):
    """Follows the intervals of slopes that are still lit, a line at a time in each quadrant."""
    seen = np.zeros(closed.shape, bool)
    seen[viewer] = True
    for forward, sideways in (
        ((1, 0), (0, 1)),
        ((-1, 0), (0, 1)),
        ((0, 1), (1, 0)),
        ((0, -1), (1, 0)),
    ):
        lit, depth = [(Fraction(-1), Fraction(1))], 0
        while lit:
            depth += 1
            shadows = []
            for offset in range(-depth, depth + 1):
                row, col = (
                    v + depth * f + offset * s
                    for v, f, s in zip(viewer, forward, sideways, strict=True)
                )
                low, high = (Fraction(2 * offset + side, 2 * depth) for side in (-1, 1))
                if not (0 <= row < closed.shape[0] and 0 <= col < closed.shape[1]):
                    shadows.append((low, high))
                elif closed[row, col]:
                    shadows.append((low, high))
                    seen[row, col] |= any(start < high and low < end for start, end in lit)
                else:
                    centre = Fraction(offset, depth)
                    seen[row, col] |= any(start <= centre <= end for start, end in lit)
            for low, high in shadows:
                lit = [
                    part
                    for start, end in lit
                    for part in ((start, min(end, low)), (max(start, high), end))
                    if part[0] < part[1]
                ]
    if radius is not None:
        rows, cols = np.indices(closed.shape) - np.reshape(viewer, (2, 1, 1))
        seen &= rows**2 + cols**2 <= Fraction(radius) ** 2
    return seen
