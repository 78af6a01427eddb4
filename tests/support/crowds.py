"""A `Crowd` beside a plain model of it, which checks every call."""

import pickle

import numpy as np

import fastmaze

MOVES = (0, 1), (1, 0), (0, -1), (-1, 0)


def cells_of(array):
    return list(map(tuple, array.tolist()))


def assert_no_collision(before, after):
    """For lists of cells."""
    assert len(set(after)) == len(after) == len(before), "two agents share a cell"
    moves = {move for move in zip(before, after, strict=True) if move[0] != move[1]}
    assert not any((there, here) in moves for here, there in moves), "two pass through each other"


def steps_until_all_arrive(crowd, limit):
    for step in range(limit + 1):
        if crowd.arrived.all():
            return step
        assert_no_collision(cells_of(crowd.positions), cells_of(crowd.step()))
    return None


class Watched:
    """Its twin is loaded from a pickle now and then, so it has to work out all tables anew."""

    def __init__(self, grid, seed=0, wrap=(False, False), exits=None):
        self.grid, self.wrap, self.exits = np.asarray(grid), wrap, exits
        self.crowd = fastmaze.Crowd(grid, [], [], seed=seed, wrap=wrap, exits=exits)
        self.floor = cells_of(np.argwhere(self.grid == 0))
        self.cells, self.goals, self.closed = [], [], set()
        self.renew_twin()

    def renew_twin(self):
        self.twin = pickle.loads(pickle.dumps(self.crowd))

    def free_cells(self):
        return sorted(set(self.floor) - set(self.cells) - self.closed)

    def landings(self, cell):
        yield cell
        for move, offset in enumerate(MOVES):
            axes = zip(cell, offset, self.grid.shape, self.wrap, strict=True)
            there = tuple((at + by) % side if wraps else at + by for at, by, side, wraps in axes)
            if there not in self.closed and (self.exits is None or self.exits[cell][move]):
                yield there

    def add(self, starts, goals):
        self.cells, self.goals = self.cells + starts, self.goals + goals
        self.call("add", starts, goals)

    def remove(self, agents):
        for agent in sorted(set(agents), reverse=True):
            del self.cells[agent], self.goals[agent]
        self.call("remove", agents)

    def retarget(self, agents, goals):
        for agent, goal in zip(agents, goals, strict=True):
            self.goals[agent] = goal
        self.call("retarget", agents, goals)

    def block(self, cells):
        self.closed = set(cells)
        self.call("block", cells)

    def step(self):
        before, self.cells = self.cells, cells_of(self.crowd.step())
        assert_no_collision(before, self.cells)
        assert set(self.cells) <= set(self.floor)
        for here, there in zip(before, self.cells, strict=True):
            assert there in self.landings(here), "a forbidden move"
        self.twin.step()
        self.check()

    def call(self, name, *arguments):
        for crowd in self.crowd, self.twin:
            getattr(crowd, name)(*arguments)
        self.check()

    def check(self):
        arrived = [cell == goal for cell, goal in zip(self.cells, self.goals, strict=True)]
        for crowd in self.crowd, self.twin:
            assert cells_of(crowd.positions) == self.cells and cells_of(crowd.goals) == self.goals
            assert crowd.arrived.tolist() == arrived and len(crowd) == len(arrived)
