"""What the command line asks of every section."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Settings:
    quick: bool = False
    variant: int = 0  # picks the seeds, the queries, and one of a grid's eight orientations
    only: Sequence[str] = ()
    without: Sequence[str] = ()
    chart: str | None = None

    @property
    def passes(self):
        return 2 if self.quick else 3

    def count(self, queries):
        return max(1, queries // 2) if self.quick else queries

    def rng(self):
        # Not the bare variant, or costs and queries would repeat the draws that placed the walls.
        return np.random.default_rng([self.variant, 1])

    def invited(self, peers):
        return {
            name: peer
            for name, peer in peers.items()
            if not any(part in name for part in self.without)
        }

    def chosen(self, rows):
        """The items of a dictionary of a table's rows, without those that `only` leaves out."""
        return [
            (name, row)
            for name, row in rows.items()
            if not self.only or any(part in name for part in self.only)
        ]
