"""A `Crowd` beside a plain model of it, which checks every call."""

import pickle

import numpy as np

import fastmaze

MOVES = (0, 1), (1, 0), (0, -1), (-1, 0)
EIGHT = (*MOVES, (1, 1), (1, -1), (-1, -1), (-1, 1))
KNIGHT = tuple((row, col) for row in range(-2, 3) for col in range(-2, 3) if abs(row * col) == 2)


def cells_of(array):
    return list(map(tuple, array.tolist()))


def assert_no_collision(before, after):
    """For lists of cells."""
    assert len(set(after)) == len(after) == len(before), "two agents share a cell"
    moves = {move for move in zip(before, after, strict=True) if move[0] != move[1]}
    assert not any((there, here) in moves for here, there in moves), "two pass through each other"


def offsets_of(moves):
    return {4: MOVES, 8: EIGHT}.get(moves, moves)


def random_world(rng, longest, moves=4):
    shape = tuple(rng.integers(1, rng.choice([3, 9, longest]) + 1, 2))
    grid = rng.random(shape) < rng.choice([0, 0.15, 0.35])
    grid[0, 0] = False
    exits = rng.random((*shape, len(offsets_of(moves)))) < rng.choice([0.7, 0.9])
    has_diagonals = set(offsets_of(moves)) & set(EIGHT[4:])
    return grid, {
        "wrap": tuple((rng.random(2) < 0.3).tolist()),
        "exits": exits if rng.random() < 0.4 else None,
        "moves": moves,
        "corners": str(rng.choice(["avoid", "cut", "ignore"])) if has_diagonals else None,
    }


def largest_region(grid):
    labels, sizes = fastmaze.components(grid)
    return np.argwhere(labels == sizes[1:].argmax() + 1)


def some(rng, items, count, replace=True):
    return [items[place] for place in rng.choice(len(items), count, replace=replace)]


def random_flow(rng, world):
    """Under the rules of a `Watched` crowd, and some more."""
    grid, floor = world.grid, world.floor
    options = {
        "max_distance": 4,
        "cost": rng.integers(3, size=grid.shape),
        "initial": rng.random(2) * -3,
        "links": [some(rng, floor, 2)],
    }
    chosen = {name: value for name, value in options.items() if rng.random() < 0.4}
    return fastmaze.flow(grid, some(rng, floor, 2), **world.rules, **chosen)


def hopeless(count=100):
    """The arguments of a `plan` that does not exist, with too many configurations to try.

    Two agents cannot pass in the last row. A one-way door joins it to the floor of all the others.
    """
    floor, rng = np.argwhere(np.ones((20, 20))), np.random.default_rng(0)
    exits, pair = np.ones((21, 20, 4), bool), [(20, 0), (20, 1)]
    exits[19, 1:, 1] = exits[20, :, 3] = False
    return {
        "grid": np.zeros((21, 20)),
        "starts": [*cells_of(rng.permutation(floor)[: count - 2]), *pair],
        "goals": [*cells_of(rng.permutation(floor)[: count - 2]), *pair[::-1]],
        "exits": exits,
    }


def arrival_times(steps):
    """In a plan: when each agent comes to stay."""
    is_away = (steps != steps[-1]).any(axis=2)
    return (is_away * np.arange(1, len(steps) + 1)[:, None]).max(axis=0)


def check_plan(steps, grid, starts, goals, wrap=(False, False), exits=None):
    assert steps.dtype == np.int32 and steps.shape[1:] == (len(starts), 2)
    assert np.array_equal(steps[0], starts) and np.array_equal(steps[-1], goals)
    assert steps.min() >= 0 and not np.any(np.asarray(grid)[steps[..., 0], steps[..., 1]])
    before, after, shape = steps[:-1], steps[1:], np.shape(grid)
    is_legal = (before == after).all(axis=2)
    for move, offset in enumerate(MOVES):
        lands = (np.where(wrap, (before + offset) % shape, before + offset) == after).all(axis=2)
        is_legal |= lands if exits is None else lands & exits[before[..., 0], before[..., 1], move]
    assert is_legal.all(), "a forbidden move"
    cells = steps @ np.array([shape[1], 1], np.int64)
    assert np.diff(np.sort(cells)).all(), "two agents share a cell"
    edges = np.minimum(cells[:-1], cells[1:]) * np.size(grid) + np.maximum(cells[:-1], cells[1:])
    assert np.diff(np.sort(edges)).all(), "two pass through each other"


def steps_until_all_arrive(crowd, limit):
    for step in range(limit + 1):
        if crowd.arrived.all():
            return step
        assert_no_collision(cells_of(crowd.positions), cells_of(crowd.step()))
    return None


class Watched:
    """Its twin is loaded from a pickle now and then, so it has to work out all tables anew."""

    def __init__(self, grid, seed=0, wrap=(False, False), exits=None, moves=4, corners=None):
        self.grid, self.wrap, self.exits = np.asarray(grid), wrap, exits
        self.offsets, self.corners = offsets_of(moves), corners or ("avoid" if moves == 8 else None)
        self.rules = {"wrap": wrap, "exits": exits, "moves": moves, "corners": corners}
        self.crowd = fastmaze.Crowd(grid, [], [], seed=seed, **self.rules)
        self.floor = cells_of(np.argwhere(self.grid == 0))
        self.cells, self.goals, self.closed = [], [], set()
        self.renew_twin()

    def renew_twin(self):
        self.twin = pickle.loads(pickle.dumps(self.crowd))

    def free_cells(self):
        return sorted(set(self.floor) - set(self.cells) - self.closed)

    def shifted(self, cell, offset):
        axes = zip(cell, offset, self.grid.shape, self.wrap, strict=True)
        return tuple((at + by) % side if wraps else at + by for at, by, side, wraps in axes)

    def sides(self, cell, offset):
        return self.shifted(cell, (offset[0], 0)), self.shifted(cell, (0, offset[1]))

    def has_exit(self, cell, offset):
        """A straight move that the crowd lacks has no exit to close."""
        if self.exits is None or offset not in self.offsets:
            return True
        return self.exits[cell][self.offsets.index(offset)]

    def is_way(self, cell, first, second):
        side = self.shifted(cell, first)
        is_open = side == cell or not (self.grid[side] or side in self.closed)
        return is_open and self.has_exit(cell, first) and self.has_exit(side, second)

    def allows(self, cell, move):
        offset = self.offsets[move]
        if self.corners in ("avoid", "cut") and offset in EIGHT[4:]:
            legs = (offset[0], 0), (0, offset[1])
            ways = self.is_way(cell, *legs), self.is_way(cell, *legs[::-1])
            if not (all if self.corners == "avoid" else any)(ways):
                return False
        return self.has_exit(cell, offset)

    def check_move(self, here, there, made):
        moves = [k for k, offset in enumerate(self.offsets) if self.shifted(here, offset) == there]
        assert there not in self.closed and any(self.allows(here, move) for move in moves)
        for offset in EIGHT[4:]:
            if self.shifted(here, offset) == there and here[0] != there[0] and here[1] != there[1]:
                assert self.sides(here, offset) not in made, "two cross in a square"
                assert self.sides(here, offset)[::-1] not in made, "two cross in a square"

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

    def follow(self, agents, flow):
        for agent in agents:
            self.goals[agent] = flow
        self.call("follow", agents, flow)

    def block(self, cells):
        self.closed = set(cells)
        self.call("block", cells)

    def step(self, hold=(), priority=None):
        before, self.cells = self.cells, cells_of(self.crowd.step(hold=hold, priority=priority))
        assert_no_collision(before, self.cells)
        assert set(self.cells) <= set(self.floor)
        assert all(before[agent] == self.cells[agent] for agent in hold), "a held agent moved"
        made = set(zip(before, self.cells, strict=True))
        for here, there in made:
            if here != there:
                self.check_move(here, there, made)
        self.twin.step(hold=hold, priority=priority)
        self.check()

    def call(self, name, *arguments):
        for crowd in self.crowd, self.twin:
            getattr(crowd, name)(*arguments)
        self.check()

    def check(self):
        ends = [
            goal if type(goal) is tuple else (goal.path_from(cell) or [None])[-1]
            for cell, goal in zip(self.cells, self.goals, strict=True)
        ]
        arrived = [cell == end for cell, end in zip(self.cells, ends, strict=True)]
        goals = [end or cell for cell, end in zip(self.cells, ends, strict=True)]
        for crowd in self.crowd, self.twin:
            assert cells_of(crowd.positions) == self.cells and cells_of(crowd.goals) == goals
            assert crowd.arrived.tolist() == arrived and len(crowd) == len(arrived)
