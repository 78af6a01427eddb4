"""`Crowd`: many agents, no collisions."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze import MazeError
from fastmaze._api.crowd_maze import MazeCopy, in_turn_on
from fastmaze._api.mutable import LiveFlow, MutableMaze
from fastmaze._binding.crowd import Agents, no_agents
from fastmaze._results.field import restore_walls
from fastmaze._results.flow import Flow
from fastmaze._storage import Stored, reading, require, restore_array, store
from fastmaze._types import CellsLike, Indices
from fastmaze._validation import agents as checks
from fastmaze._validation.flow_rules import rules_in_window
from fastmaze._validation.rules import rule_arguments
from fastmaze._validation.scalars import as_seed
from fastmaze._wording import size_text

AgentsLike: TypeAlias = SupportsIndex | Iterable[SupportsIndex] | ArrayLike
Result = TypeVar("Result")


class Crowd(Stored):
    """Agents that move toward their goals on a 2-D grid, and never collide.

    In each step, every agent moves once or waits. Two agents never share a cell, swap cells, or
    cross on the two diagonals of a square. An agent on its goal steps aside for others, and then
    returns. An agent with no route moves only to let others pass. The routes are not always the
    shortest, and agents can get stuck where there is too little room to pass. If all must arrive,
    use `plan`.

    A call that raises an error changes nothing. Calls from several threads run one at a time. A
    pickled or copied crowd makes the same steps as the original would.

    Parameters
    ----------
    grid : array_like of shape (rows, cols), or MutableMaze
        0 is open; any other value is a wall. The crowd keeps a copy of an array. It uses the rules
        of a `MutableMaze`, which may be those below, and sees its edits in the next step. An agent
        on a new wall may leave it.
    starts : cells
        Distinct open cells, one for each agent.
    goals : cells
        Open cells: one for each agent, or a single cell for all. Agents may share a goal.
    seed : int
        Breaks ties. The same seed and calls give the same steps on every machine, within a release.
    moves : 4, 8 or a sequence of up to 32 (drow, dcol) offsets
        Every move takes one step, including a diagonal move.
    corners, wrap, exits
        As for `solve`.

    Examples
    --------
    >>> crowd = Crowd([[0, 0, 0], [1, 0, 1]], starts=[(0, 0), (0, 2)], goals=[(0, 2), (0, 0)])
    >>> for _ in range(10):
    ...     positions = crowd.step()
    >>> positions.tolist()
    [[0, 2], [0, 0]]
    """

    __slots__ = ("__weakref__", "_agents", "_copy", "_is_changing", "_turn")

    def __init__(
        self,
        grid: ArrayLike | MutableMaze,
        starts: CellsLike,
        goals: CellsLike,
        *,
        seed: SupportsIndex = 0,
        moves: int | Sequence[Sequence[int]] | ArrayLike = 4,
        corners: Literal["avoid", "cut", "ignore"] | None = None,
        wrap: bool | Sequence[bool] = False,
        exits: ArrayLike | None = None,
    ) -> None:
        number = as_seed(seed)
        rules = {"moves": moves, "corners": corners, "wrap": wrap, "exits": exits}
        if isinstance(grid, MutableMaze):
            checks.check_no_own_rules(rules)
            self._start(MazeCopy(grid), {}, starts, goals, number)
        else:
            self._start(grid, rules, starts, goals, number)

    def _start(
        self, grid: object, rules: dict[str, Any], starts: CellsLike, goals: CellsLike, seed: int
    ) -> None:
        self._copy = None
        if isinstance(grid, MazeCopy):
            self._copy, rules = grid, dict(grid.rules)
            grid = self._copy.arrays["wall"]
        empty = no_agents(grid, rules, seed, is_edited=self._copy is not None)
        self._agents = empty.add(starts, _as_cells(goals))
        self._turn, self._is_changing = threading.RLock(), False

    @property
    def positions(self) -> Indices:
        """Each agent's cell, as a read-only (n, 2) int32 array. Later calls do not change it."""
        with self._turn:
            return self._agents.positions

    @property
    def goals(self) -> Indices:
        """Each agent's goal, in the same form as `positions`.

        For an agent that follows a flow, it is the goal that the flow leads to from the agent's
        cell. If there is no route, it is the agent's own cell.
        """
        with self._turn:
            return self._up_to_date(lambda: self._agents.goals)

    @property
    def arrived(self) -> NDArray[np.bool_]:
        """A bool for each agent: whether it is now on its goal, or on any goal of its flow."""
        with self._turn:
            return self._up_to_date(lambda: self._agents.arrived)

    def step(self, *, hold: AgentsLike | None = None, priority: ArrayLike | None = None) -> Indices:
        """Advance one step, and return `positions`. Both options apply to this step only.

        Parameters
        ----------
        hold : index, indices or mask, optional
            These agents do not move, and are not pushed. Other agents do not plan new routes
            around them.
        priority : array_like of shape (n,), optional
            Agents with a higher number choose their move first. On a tie, the agent that has been
            travelling the longest chooses first.
        """
        return self._change(Agents.step, hold, priority).positions

    def retarget(self, agents: AgentsLike, goals: CellsLike) -> None:
        """Give new goals to `agents`: an index, indices or a mask. A single goal is for all."""
        self._change(Agents.retarget, agents, _as_cells(goals))

    def follow(self, agents: AgentsLike, flow: Flow | LiveFlow) -> None:
        """Make `agents` move toward lower distances of a flow, until they are retargeted.

        An agent has arrived when it is on any goal of the flow. Make the flow on the crowd's grid.
        Agents make only the crowd's own moves. So it is an error if the crowd allows a move that
        the flow's `exits` or `move_cost` forbid, or if the flow needs a move that the crowd lacks.
        Agents wait at the entrance of a link. `block` does not change a flow, so make a new one
        with the closed cells as `blocked`. Agents see each change of a `LiveFlow`.
        """
        if not isinstance(flow, (Flow, LiveFlow)):
            raise checks.not_a_flow(flow)
        self._follow(agents, flow, is_checked=True)

    def _follow(self, agents: AgentsLike, flow: Flow | LiveFlow, is_checked: bool) -> None:
        terrain = self._agents.terrain
        if isinstance(flow, Flow):
            checks.check_flow_shape(flow._shape, terrain.shape)
            self._change(Agents.follow, agents, flow, flow, flow._rules if is_checked else None)
            return
        checks.check_flow_shape(flow._maze._turn.shape, terrain.shape)

        def follow_live(before: Agents) -> Agents:
            rules, is_own = None, self._copy and self._copy.maze is flow._maze
            if is_checked and not (is_own or flow in before.live_flows):
                theirs = flow._maze._turn.maze._map.terrain
                if theirs.exits is not None and terrain.exits is None:
                    raise checks.exits_that_may_change()
                rules = rules_in_window(theirs, (0, 0), terrain.shape)
            return before.follow(agents, flow, flow._turn.present_flow(), rules)

        self._change(follow_live, mazes=[flow._maze])

    def add(self, starts: CellsLike, goals: CellsLike) -> None:
        """Add agents after the existing ones. Each start must be open, free and not closed."""
        self._change(Agents.add, starts, _as_cells(goals))

    def remove(self, agents: AgentsLike) -> None:
        """Remove `agents`: an index, indices or a mask. The others keep their order."""
        self._change(Agents.remove, agents)

    def block(self, cells: CellsLike | None) -> None:
        """Replace the set of closed cells. None opens all of them.

        No agent enters a closed cell, and routes go around it. An agent that is on one may leave.
        """
        self._change(Agents.block, cells)

    def _change(
        self, change: Callable[..., Agents], *arguments: object, mazes: Sequence[MutableMaze] = ()
    ) -> Agents:
        with self._turn:
            if self._is_changing:  # on this same thread, so waiting would never end
                raise MazeError(
                    "this crowd is in the middle of another call on this thread, perhaps one that "
                    "a signal handler interrupted; change it after that call has returned"
                )
            before = self._agents  # held to the end: Ctrl-C while it is freed would come too late
            try:
                self._is_changing = True
                self._agents = after = self._up_to_date(lambda: change(before, *arguments), mazes)
            finally:
                self._is_changing = False
        return after

    def _up_to_date(self, call: Callable[[], Result], mazes: Sequence[MutableMaze] = ()) -> Result:
        """Call it with the crowd's map and flows as they are now, while nobody can edit them."""
        copy, flows = self._copy, self._agents.live_flows
        if not (copy or flows or mazes):
            return call()

        def catch_up_and_call() -> Result:
            if copy:
                copy.catch_up(self._agents)
            self._agents.read_live_flows()
            return call()

        used = [*mazes, *(flow._maze for flow in flows)]
        return in_turn_on([*used, copy.maze] if copy else used, catch_up_and_call)

    def __len__(self) -> int:
        return len(self._agents)

    def __repr__(self) -> str:
        return f"<Crowd of {len(self)} on {size_text(self._agents.terrain.shape)} cells>"

    def _repr_png_(self) -> bytes | None:
        from fastmaze._showing.notebook import maze_png

        with self._turn:
            goals = self.goals  # which also brings the walls up to date
            return maze_png(self._agents.terrain.walls, None, self.positions, goals)

    def __getstate__(self) -> dict[str, Any]:
        with self._turn:
            agents, positions, goals = self._agents, self.positions, self._agents.own_goals
        return store(
            **({"maze": self._copy.maze} if self._copy else _map_fields(agents)),
            positions=positions,
            goals=goals,
            closed=agents.closed,
            order=agents.order,
            newcomers=agents.newcomers,
            random=agents.random,
            flows=[
                store(flow=flow.__getstate__() if isinstance(flow, Flow) else flow, agents=who)
                for flow, who in agents.flows
            ],
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        with reading(state, type(self)):
            starts, goals, closed = (
                restore_array(state[name], 2, "int32") for name in ("positions", "goals", "closed")
            )
            seed = as_seed(state["random"])
            if "maze" in state:
                require(isinstance(state["maze"], MutableMaze))
                copy = MazeCopy(state["maze"])
                copy.open(np.concatenate([starts, goals]))
                self._start(copy, {}, starts, goals, seed)
            else:
                self._start(restore_walls(state), _restore_rules(state), starts, goals, seed)
            order = restore_array(state["order"], 1, "int32")
            self._agents = self._agents.block(closed).with_order(order, state.get("newcomers", 0))
            for group in state.get("flows", ()):
                flow = group["flow"]
                flow = flow if isinstance(flow, LiveFlow) else Flow._restore(flow)
                # It was checked once, and a maze may have been edited since.
                self._follow(restore_array(group["agents"], 1, "int32"), flow, is_checked=False)


def _map_fields(agents: Agents) -> dict[str, Any]:
    terrain = agents.terrain
    rules = rule_arguments(terrain.rules.movement, terrain.ndim)
    fields = {"shape": terrain.shape, "walls": np.packbits(terrain.walls), "exits": terrain.exits}
    return fields | {name: rules[name] for name in ("moves", "corners", "wrap")}


def _restore_rules(state: dict[str, Any]) -> dict[str, Any]:
    exits = None if state["exits"] is None else restore_array(state["exits"], 3, "bool")
    rules = {name: state[name] for name in ("moves", "corners", "wrap") if name in state}
    return rules | {"exits": exits}


def _as_cells(goals: CellsLike) -> CellsLike:
    if isinstance(goals, (Flow, LiveFlow)):
        raise checks.flow_as_goals()
    return goals
