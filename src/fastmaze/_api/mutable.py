"""`MutableMaze` and `LiveFlow`: a map that changes, and flows that follow it."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._api.maze import Maze, maze_of, restore_map
from fastmaze._binding.edits import Editor
from fastmaze._binding.live_flow import LiveField
from fastmaze._options import lists_options
from fastmaze._results.flow import Flow
from fastmaze._storage import Stored, reading, require, restore_array, store
from fastmaze._types import CellsLike, Distances, Indices, RuleOptions
from fastmaze._validation.scalars import as_number
from fastmaze._wording import size_text

if TYPE_CHECKING:
    from collections.abc import Callable

    from typing_extensions import Unpack

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def _in_turn(
    method: Callable[Concatenate[Any, Arguments], Result],
) -> Callable[Concatenate[Any, Arguments], Result]:
    """A method of `Maze` or `Flow`, called on the present one while no other thread can edit it."""

    @functools.wraps(method)
    def call(self: Any, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        turn: Editor | LiveField = self._turn
        return turn.run(method, *arguments, **options)

    # Since Python 3.14, `wraps` copies them as they were written, without the listed options.
    call.__annotations__ = method.__annotations__
    return call


class MutableMaze(Stored):
    """A copy of a grid and its rules that can be edited, for digging, building and doors.

    It takes the rules of `solve`, and has the methods of `Maze` except `indexed`. Each answers as a
    new `Maze` of the present map would. It can be pickled and copied. Calls from several threads
    run one at a time, and so do calls to its live flows.

    Examples
    --------
    >>> maze = MutableMaze([[0, 1, 0], [0, 0, 0]])
    >>> maze.distance((0, 0), (0, 2))
    4
    >>> maze.set((0, 1), wall=False)
    >>> maze.distance((0, 0), (0, 2))
    2
    """

    __slots__ = ("__weakref__", "_turn")

    @lists_options
    def __init__(self, grid: ArrayLike, **rules: Unpack[RuleOptions]) -> None:
        self._turn = Editor(grid, rules, maze_of, 0)

    def set(
        self,
        cells: CellsLike,
        *,
        wall: ArrayLike | None = None,
        cost: ArrayLike | None = None,
        exits: ArrayLike | None = None,
        move_cost: ArrayLike | None = None,
    ) -> None:
        """Change `cells`. The time depends on their number, not on the size of the map.

        A call that raises an error changes nothing. If a cell is given twice, its last value
        counts. `cost`, `exits` and `move_cost` need the maze to have been made with that rule.

        Parameters
        ----------
        cells : cells
        wall : bool, or one for each cell
            True builds a wall, and False removes it. A cell keeps its cost under a wall.
        cost : float, or one for each cell
            A cell whose cost is inf is a wall until it gets another cost.
        exits, move_cost : a row with an entry for each move, or one row for each cell
            For the moves that leave these cells. A single value stands for a whole row.
        """
        self._turn.set(cells, wall, cost, exits, move_cost)

    def snapshot(self) -> Maze:
        """A `Maze` of the present map. Later edits do not change it."""
        return self._turn.run(lambda _: self._copy_map())

    def _copy_map(self) -> Maze:
        grid, rules = self._turn.present_map()
        return Maze(grid, **rules)

    def live_flow(
        self,
        goals: CellsLike,
        *,
        initial: ArrayLike | None = None,
        max_distance: float | None = None,
    ) -> LiveFlow:
        """As `flow`, but the result follows later edits of this maze. The goals must be open.

        Examples
        --------
        >>> maze = MutableMaze([[0, 1, 0], [0, 0, 0]])
        >>> way_home = maze.live_flow((0, 2))
        >>> way_home.next_step((0, 0))
        (1, 0)
        >>> maze.set((0, 1), wall=False)
        >>> way_home.next_step((0, 0))
        (0, 1)
        """
        return LiveFlow(self, goals, initial, max_distance)

    solve = _in_turn(Maze.solve)
    solve_array = _in_turn(Maze.solve_array)
    distance = _in_turn(Maze.distance)
    nearest = _in_turn(Maze.nearest)
    explore = _in_turn(Maze.explore)
    flow = _in_turn(Maze.flow)
    components = _in_turn(Maze.components)
    solve_many = _in_turn(Maze.solve_many)
    distance_many = _in_turn(Maze.distance_many)
    distance_matrix = _in_turn(Maze.distance_matrix)
    smooth = _in_turn(Maze.smooth)
    line_of_sight = _in_turn(Maze.line_of_sight)
    field_of_view = _in_turn(Maze.field_of_view)
    __sizeof__ = _in_turn(Maze.__sizeof__)
    _repr_png_ = _in_turn(Maze._repr_png_)

    def __repr__(self) -> str:
        return f"<MutableMaze of {size_text(self._turn.shape)} cells>"

    def __getstate__(self) -> dict[str, Any]:
        return self._turn.run(self._state)

    def _state(self, maze: Maze) -> dict[str, Any]:
        self._turn.tighten()
        walls = np.packbits(self._turn.present_map()[0])
        return maze.__getstate__() | store(walls=walls, edits=self._turn.edits)

    def __setstate__(self, state: dict[str, Any]) -> None:
        with reading(state, type(self)):
            self._turn = Editor(*restore_map(state), maze_of, state["edits"])


class LiveFlow(Stored):
    """The result of `MutableMaze.live_flow`: a `Flow` that follows the edits of its maze.

    It answers as a new `flow` on the present map would; with unit steps, exactly. It repairs itself
    when it is next read, so many edits cost one repair. A goal that becomes a wall is left out
    until it opens again. Pickled or copied together with its maze, it follows that maze's copy.

    An array that it has returned never changes, so each is built anew after an edit. The methods
    are much faster for a few cells.
    """

    __slots__ = ("__weakref__", "_maze", "_turn")

    def __init__(
        self,
        maze: MutableMaze,
        goals: CellsLike,
        initial: ArrayLike | None,
        max_distance: float | None,
    ) -> None:
        limit = None if max_distance is None else as_number("max_distance", max_distance, 0)
        self._maze, self._turn = maze, LiveField(maze._turn, limit, Flow)
        self._turn.retarget(goals, initial)

    def retarget(self, goals: CellsLike, *, initial: ArrayLike | None = None) -> None:
        """Replace the goals, which must be open. Only what that changes is repaired."""
        self._turn.retarget(goals, initial)

    distance_at = _in_turn(Flow.distance_at)
    next_step = _in_turn(Flow.next_step)
    next_steps = _in_turn(Flow.next_steps)
    path_from = _in_turn(Flow.path_from)
    _repr_png_ = _in_turn(Flow._repr_png_)

    @property
    def distance(self) -> Distances:
        """The same as `Flow.distance`, on the present map."""
        return self._turn.run(lambda flow: self._frozen(flow).distance)

    @property
    def reached(self) -> NDArray[np.bool_]:
        """The same as `Flow.reached`, on the present map."""
        return self._turn.run(lambda flow: self._frozen(flow).reached)

    @property
    def goal(self) -> Indices:
        """The same as `Flow.goal`, on the present map."""
        return self._turn.run(lambda flow: self._frozen(flow).goal)

    def _frozen(self, flow: Flow) -> Flow:
        """It makes and keeps the arrays until the next change, with its own copy of one."""
        if self._turn.frozen is None:
            distance = flow._distance.copy()
            self._turn.frozen = Flow(flow._shape, flow._origin, distance, flow._following, 0)
        return self._turn.frozen

    def __repr__(self) -> str:
        return self._turn.run(repr).replace("Flow", "LiveFlow")

    def __getstate__(self) -> dict[str, Any]:
        return self._turn.run(self._state)

    def _state(self, flow: Flow) -> dict[str, Any]:
        # Without unit steps, which of several best steps a cell takes depends on past repairs.
        field, has_history = self._turn, flow._distance.dtype.kind == "f"
        return store(
            maze=self._maze,
            goals=field.coordinates(field.goals.cells),
            initial=field.goals.initial,
            max_distance=field.max_distance,
            flow=flow.__getstate__() if has_history else None,
            edits=field.served_edits,
            patience=field.patience,
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        with reading(state, type(self)):
            maze, initial = state["maze"], state["initial"]
            require(isinstance(maze, MutableMaze) and hasattr(maze, "_turn"))
            LiveFlow.__init__(self, maze, (), None, state["max_distance"])
            initial = None if initial is None else restore_array(initial, 1, "float64")
            goals = restore_array(state["goals"], 2, "int32")
            self._turn.retarget(goals, initial, may_be_closed=True)
            maze._turn.run(lambda _: self._restore_arrays(state))

    def _restore_arrays(self, state: dict[str, Any]) -> None:
        editor = self._maze._turn  # which may have been stored before or after an edit
        if state["flow"] is not None and state["edits"] == editor.edits:
            flow = Flow._restore(state["flow"])
            steps = flow._following
            require(steps is not None and steps.shape == editor.shape)
            require(steps.min() >= -1 and steps.max() < steps.size)
            require(0 <= state["patience"] <= steps.size + 2**16)
            self._turn.restore(flow._distance, steps, state["patience"])
