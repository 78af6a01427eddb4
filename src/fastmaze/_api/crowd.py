"""`Crowd`: many agents, no collisions."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze import MazeError
from fastmaze._binding.crowd import Agents, no_agents
from fastmaze._results.field import restore_walls
from fastmaze._results.flow import Flow
from fastmaze._storage import Stored, reading, restore_array, store
from fastmaze._types import CellsLike, Indices
from fastmaze._validation.agents import flow_as_goals, not_a_flow
from fastmaze._validation.rules import rule_arguments
from fastmaze._validation.scalars import as_integer
from fastmaze._wording import size_text

AgentsLike = SupportsIndex | Iterable[SupportsIndex] | ArrayLike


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
    grid : array_like of shape (rows, cols)
        0 is open; any other value is a wall. The crowd keeps a copy.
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

    __slots__ = ("__weakref__", "_agents", "_is_changing", "_turn")

    def __init__(
        self,
        grid: ArrayLike,
        starts: CellsLike,
        goals: CellsLike,
        *,
        seed: SupportsIndex = 0,
        moves: int | Sequence[Sequence[int]] | ArrayLike = 4,
        corners: Literal["avoid", "cut", "ignore"] | None = None,
        wrap: bool | Sequence[bool] = False,
        exits: ArrayLike | None = None,
    ) -> None:
        number = as_integer("seed", seed) % 2**64
        rules = {"moves": moves, "corners": corners, "wrap": wrap, "exits": exits}
        self._agents = no_agents(grid, rules, number).add(starts, _as_cells(goals))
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
            return self._agents.goals

    @property
    def arrived(self) -> NDArray[np.bool_]:
        """A bool for each agent: whether it is now on its goal, or on any goal of its flow."""
        return self._agents.arrived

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

    def follow(self, agents: AgentsLike, flow: Flow) -> None:
        """Make `agents` move toward lower distances of a `Flow`, until they are retargeted.

        An agent has arrived when it is on any goal of the flow. Make the flow on the crowd's grid.
        Agents make only the crowd's own moves. So it is an error if the crowd allows a move that
        the flow's `exits` or `move_cost` forbid, or if the flow needs a move that the crowd lacks.
        Agents wait at the entrance of a link. `block` does not change a flow, so make a new one
        with the closed cells as `blocked`.
        """
        if not isinstance(flow, Flow):
            raise not_a_flow(flow)
        self._change(Agents.follow, agents, flow)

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

    def _change(self, change: Callable[..., Agents], *arguments: object) -> Agents:
        with self._turn:
            if self._is_changing:  # on this same thread, so waiting would never end
                raise MazeError(
                    "this crowd is in the middle of another call on this thread, perhaps one that "
                    "a signal handler interrupted; change it after that call has returned"
                )
            before = self._agents  # held to the end: Ctrl-C while it is freed would come too late
            try:
                self._is_changing = True
                self._agents = after = change(before, *arguments)
            finally:
                self._is_changing = False
        return after

    def __len__(self) -> int:
        return len(self._agents)

    def __repr__(self) -> str:
        return f"<Crowd of {len(self)} on {size_text(self._agents.terrain.shape)} cells>"

    def _repr_png_(self) -> bytes | None:
        from fastmaze._showing.notebook import maze_png

        with self._turn:
            return maze_png(self._agents.terrain.walls, None, self.positions, self.goals)

    def __getstate__(self) -> dict[str, Any]:
        with self._turn:
            agents, positions, goals = self._agents, self.positions, self._agents.own_goals
        terrain = agents.terrain
        rules = rule_arguments(terrain.rules.movement, terrain.ndim)
        return store(
            shape=terrain.shape,
            walls=np.packbits(terrain.walls),
            exits=terrain.exits,
            moves=rules["moves"],
            corners=rules["corners"],
            wrap=rules["wrap"],
            positions=positions,
            goals=goals,
            closed=agents.closed,
            order=agents.order,
            newcomers=agents.newcomers,
            random=agents.random,
            flows=[store(flow=flow.__getstate__(), agents=who) for flow, who in agents.flows],
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        with reading(state, type(self)):
            grid = restore_walls(state)
            exits = None if state["exits"] is None else restore_array(state["exits"], 3, "bool")
            starts, goals, closed = (
                restore_array(state[name], 2, "int32") for name in ("positions", "goals", "closed")
            )
            rules = {name: state[name] for name in ("moves", "corners", "wrap") if name in state}
            Crowd.__init__(self, grid, starts, goals, seed=state["random"], exits=exits, **rules)
            order = restore_array(state["order"], 1, "int32")
            self._agents = self._agents.block(closed).with_order(order, state.get("newcomers", 0))
            for group in state.get("flows", ()):
                flow = Flow.__new__(Flow)
                flow.__setstate__(group["flow"])
                self.follow(restore_array(group["agents"], 1, "int32"), flow)


def _as_cells(goals: CellsLike) -> CellsLike:
    if isinstance(goals, Flow):
        raise flow_as_goals()
    return goals
