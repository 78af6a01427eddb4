"""The result of `flow`."""

from __future__ import annotations

from typing import Any

from fastmaze._results.cached import cached_property
from fastmaze._results.field import Field, restore_window
from fastmaze._storage import reading, require, restore_array, store
from fastmaze._types import Cell, CellLike, CellsLike, Distances, Indices, Path, Shape
from fastmaze._validation.flow_rules import FlowRules, restore_rules, store_rules


class Flow(Field):
    """The result of `flow`: the way from each cell to its nearest goal. Arrays are read-only.

    With unit steps, distances are int32, with -1 if unreached, so ``distance <= n`` alone does not
    give the cells in range. Otherwise they are float64, with inf.
    """

    def __init__(
        self,
        shape: Shape,
        origin: Cell,
        distance: Distances,
        following: Indices | None,
        wall_limit: int,
        rules: FlowRules | None = None,
    ) -> None:
        super().__init__(shape, origin, distance, following, wall_limit)
        self._following = following  # each cell's next step; None under the default rules
        self._wall_limit = wall_limit  # the longest route that may begin on a wall
        self._rules = rules  # for `Crowd.follow`; None in 3-D, or if it was pickled without them

    @cached_property
    def goal(self) -> Indices:
        """For each cell, the index in ``grid.flat`` of the goal of its path; -1 if unreached."""
        return self._roots()

    def next_step(self, cell: CellLike) -> Cell | None:
        """The next cell of the path from `cell`. At a goal, `cell` itself; None with no route."""
        return self._tree.next_step(cell)

    def next_steps(self, cells: CellsLike) -> Indices:
        """`next_step` for many cells, as an array. A cell with no route is returned unchanged.

        The steps are independent, so two agents may get the same cell. `Crowd` avoids that.
        """
        return self._tree.next_steps(cells)

    def path_from(self, cell: CellLike) -> Path | None:
        """The path from `cell` to its nearest goal, or None if there is no route."""
        return self._tree.path(cell, False)

    def __getstate__(self) -> dict[str, Any]:
        return store(
            shape=self._shape,
            origin=self._origin,
            distance=self._distance,
            following=self._following,
            wall_limit=self._wall_limit,
            rules=store_rules(self._rules),
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        with reading(state, type(self)):
            shape, origin, distance = restore_window(state)
            following = state["following"]
            if following is None:
                require(distance.dtype.kind == "i" and state["wall_limit"] >= 0)
            else:
                following = restore_array(following, len(shape), "int32")
                require(following.shape == distance.shape)
            rules = restore_rules(state.get("rules"), shape, distance.shape)
            Flow.__init__(self, shape, origin, distance, following, state["wall_limit"], rules)
