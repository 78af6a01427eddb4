"""Plain-Python searches, written from the contract, that the kernels are tested against."""

import functools
import heapq
import itertools
import math
from collections import deque
from dataclasses import dataclass
from operator import add, mod, sub

import numpy as np

from tests.support.reference_moves import move_table, right_angles


@dataclass
class Tree:
    distance: dict
    order: list
    parent: dict  # only with unit steps; otherwise any cheapest path will do

    def path_to(self, cell):
        if cell not in self.distance:
            return None
        path = [cell]
        while self.parent[path[-1]] != path[-1]:
            path.append(self.parent[path[-1]])
        return path[::-1]


class World:
    """A grid under some rules and query options. With `open_ends`, a move may leave one of
    `starts` and enter one of `goals`, although they are walls.

    It works out the moves from a cell only when asked, so short trips on large grids are quick.
    """

    def __init__(self, grid, starts=(), goals=(), **options):
        self.shape = np.shape(grid)
        self.spacing = self.for_each_axis(options.get("spacing", 1))
        self.wrap = self.for_each_axis(options.get("wrap", False))
        self.moves = move_table(len(self.shape), **options)
        self.exits = np.broadcast_to(options.get("exits", True), (*self.shape, len(self.moves)))
        self.limit = options.get("max_distance", math.inf)
        self.initial = options.get("initial")
        self.turn_cost, self.heading = options.get("turn_cost"), options.get("heading")
        lengths = options.get("move_cost", [move.length for move in self.moves])
        self.lengths = np.broadcast_to(np.array(lengths, float), self.exits.shape)
        self.links = [(*link, 1)[:3] for link in options.get("links", ())]
        self.unit_steps = all(move.length == 1 for move in self.moves) and not (
            options.keys() & {"cost", "move_cost", "spacing", "initial", "turn_cost"}
            or any(len(link) == 3 for link in options.get("links", ()))
        )
        self.cost = np.array(options.get("cost", np.ones(self.shape)), float)
        with np.errstate(invalid="ignore"):  # a signalling NaN is a wall too
            self.open = (np.asarray(grid) == 0) & (self.cost < math.inf)
        for cell in options.get("blocked", ()):
            self.open[cell] = False
        self.starts, self.goals = (starts, goals) if options.get("open_ends") else ((), ())
        self.steps_from = functools.cache(self.steps_from)
        self.step = functools.cache(self.step)
        self.steps_between = functools.cache(self.steps_between)
        self.on_grid = functools.cache(self.on_grid)
        self.numbers = {move.offset: number for number, move in enumerate(self.moves)}
        self.moves_by_shift = {}
        for number, move in enumerate(self.moves):
            self.moves_by_shift.setdefault(self.shift(move.offset), []).append(number)

    def for_each_axis(self, value):
        return np.broadcast_to(value, len(self.shape)).tolist()

    def open_cells(self):
        return [tuple(cell) for cell in np.argwhere(self.open).tolist()]

    def shift(self, offset):
        """The same for all offsets that might join the same two cells, wrapped or not."""
        return tuple(map(mod, offset, self.shape))

    def cell_at(self, cell, offset):
        """The cell that is `offset` away, or None if that is outside the grid."""
        return self.on_grid(tuple(map(add, cell, offset)))

    def on_grid(self, indices):
        for index, size, wraps in zip(indices, self.shape, self.wrap, strict=True):
            if not (wraps or 0 <= index < size):
                return None
        return self.shift(indices)

    def may_join(self, cell, target):
        return (self.open.item(cell) or cell in self.starts) and (
            self.open.item(target) or target in self.goals
        )

    def is_clear(self, cell, way):
        cells = [self.cell_at(cell, offset) for offset in way]
        legs = [self.numbers.get(tuple(map(sub, b, a))) for a, b in itertools.pairwise(way)]
        return all(map(self.open.item, cells[1:-1])) and all(
            number is None or self.exits.item(*start, number)
            for start, number in zip(cells, legs, strict=False)
        )

    def cost_on(self, cell, ends):
        """A move's end with no usable cost takes the other end's."""
        costs = (self.cost.item(place) for place in (cell, *ends))
        return next((cost for cost in costs if 0 <= cost < math.inf), 1)

    def step(self, cell, number):
        """The (target, price, offset) of one move, or None if it is forbidden."""
        move = self.moves[number]
        target = self.cell_at(cell, move.offset)
        length = self.lengths.item(*cell, number)
        if not (target and self.may_join(cell, target) and self.exits.item(*cell, number)):
            return None
        if length == math.inf or not move.needs(self.is_clear(cell, way) for way in move.ways):
            return None
        costs = [self.cost_on(self.cell_at(cell, at), (cell, target)) for at in move.charged]
        return target, length * sum(costs) / len(costs), move.offset

    def steps_from(self, cell):
        moves = [step for number in range(len(self.moves)) if (step := self.step(cell, number))]
        return moves + self.links_from(cell)

    def links_from(self, cell):
        return [(b, price, ()) for a, b, price in self.links if a == cell and self.may_join(a, b)]

    def steps_into(self, cell):
        for number, move in enumerate(self.moves):
            origin = self.cell_at(cell, [-along for along in move.offset])
            if origin and (step := self.step(origin, number)):
                yield origin, *step[1:]
        links = [link for link in self.links if link[1] == cell and self.may_join(*link[:2])]
        yield from ((a, price, ()) for a, _, price in links)

    def steps_between(self, cell, target):
        numbers = self.moves_by_shift.get(self.shift(map(sub, target, cell)), [])
        steps = [self.step(cell, number) for number in numbers] + self.links_from(cell)
        return [step for step in steps if step and step[0] == target]

    def turning(self, facing, offset):
        return self.turn_cost * right_angles(facing, offset) if self.turn_cost and facing else 0

    def cost_of(self, path):
        """Fails if the path makes a move that the rules forbid."""
        totals = {self.heading: 0}  # by the last move, since two may join the same wrapped cells
        for cell, following in itertools.pairwise(path):
            before, totals = totals, {}
            for _, price, offset in self.steps_between(cell, following):
                for last, total in before.items():
                    total += self.turning(last, offset)
                    totals[offset] = min(total + price, totals.get(offset, math.inf))
            assert totals, f"no move leads from {cell} to {following}"
        return min(totals.values())

    def head_starts(self, sources):
        """Each distinct source, in order, with the least distance that it was given."""
        starts = {}
        for place, cell in enumerate(sources):
            given = 0 if self.initial is None else self.initial[place]
            starts[cell] = min(given, starts.get(cell, math.inf))
        return starts

    def search(self, sources, goals=(), steps=None):
        """The tree from `sources`, up to the first visit to one of `goals`."""
        search = self.bfs if self.unit_steps else self.dijkstra
        return search(self.head_starts(sources), goals, steps or self.steps_from, self.limit)

    def distances_to(self, goals):
        return self.search(goals, steps=self.steps_into).distance

    def fewest_steps(self, start, goal):
        return self.bfs([start], [goal], self.steps_from, math.inf).distance[goal]

    def bfs(self, sources, goals, steps, limit):
        tree = Tree(dict.fromkeys(sources, 0), [], {cell: cell for cell in sources})
        queue = deque(sources)
        while queue:
            cell = queue.popleft()
            tree.order.append(cell)
            if cell in goals:
                break
            for target, _, _ in steps(cell):
                if target not in tree.parent and tree.distance[cell] + 1 <= limit:
                    tree.distance[target], tree.parent[target] = tree.distance[cell] + 1, cell
                    queue.append(target)
        return tree

    def dijkstra(self, head_starts, goals, steps, limit):
        """A state is a cell and, where turns cost something, the offset that led into it."""
        distances = {}
        best = {(cell, self.heading or ()): given for cell, given in head_starts.items()}
        heap = sorted((given, state) for state, given in best.items())
        while heap:
            distance, (cell, facing) = heapq.heappop(heap)
            if distance > best[cell, facing] or not self.within(distance, limit):
                continue
            distances.setdefault(cell, distance)
            if cell in goals:
                break
            for target, price, offset in steps(cell):
                state = target, offset if self.turn_cost else ()
                total = distance + self.turning(facing, offset) + price
                if total < best.get(state, math.inf):
                    best[state] = total
                    heapq.heappush(heap, (total, state))
        return Tree(distances, list(distances), {})

    @staticmethod
    def within(distance, limit):
        return distance <= limit * (1 + 1e-12)

    def squared_gap(self, a, b):
        total = 0
        for axis, size in enumerate(self.shape):
            gap = abs(a[axis] - b[axis])
            total += ((min(gap, size - gap) if self.wrap[axis] else gap) * self.spacing[axis]) ** 2
        return total

    def closest(self, tree, goal, rounding):
        """The reached cells closest to `goal` that have the shortest route, up to `rounding`."""
        gaps = {cell: self.squared_gap(cell, goal) for cell in tree.distance}
        least = min(gaps.values())
        cells = [cell for cell, gap in gaps.items() if gap <= least * (1 + 1e-12)]
        shortest = min(tree.distance[cell] for cell in cells)
        return [cell for cell in cells if tree.distance[cell] <= shortest * (1 + rounding)]

    def is_two_way(self):
        offsets = {move.offset for move in self.moves}
        joined = {(cell, step[0]) for cell in self.open_cells() for step in self.steps_from(cell)}
        has_reverses = offsets == {tuple(-along for along in offset) for offset in offsets}
        return has_reverses and joined == {(b, a) for a, b in joined}

    def labels(self):
        labels = np.zeros(self.shape, np.int32)
        for cell in self.open_cells():
            if not labels[cell]:
                region = self.bfs([cell], (), self.steps_from, math.inf).order
                labels[tuple(np.transpose(region))] = labels.max() + 1
        return labels
