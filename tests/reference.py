"""Plain-Python searches, written from the contract, that the kernels are tested against."""

import heapq
import itertools
import math
from collections import deque
from dataclasses import dataclass

EIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)]


@dataclass
class Tree:
    distance: dict
    parent: dict
    order: list

    def path_to(self, cell):
        if cell not in self.distance:
            return None
        path = [cell]
        while self.parent[path[-1]] != path[-1]:
            path.append(self.parent[path[-1]])
        return path[::-1]


class World:
    """A grid under some rules and query options; `ends` are what `open_ends` opens."""

    def __init__(self, grid, ends=(), **options):
        self.rows, self.cols = grid.shape
        moves, wrap = options.get("moves", 4), options.get("wrap", False)
        self.moves = EIGHT[:moves] if moves in (4, 8) else moves
        diagonal = options.get("diagonal_cost", math.sqrt(2)) if moves == 8 else 1
        self.lengths = [diagonal if all(move) else 1 for move in self.moves]
        corners = options.get("corners", "avoid") if moves == 8 else "ignore"
        self.open_sides = {"avoid": 2, "cut": 1, "ignore": 0}[corners]
        self.wrap = wrap if isinstance(wrap, tuple) else (wrap, wrap)
        self.limit = options.get("max_distance", math.inf)
        cost = options.get("cost")
        self.unit_steps = cost is None and diagonal == 1
        self.cells = [(row, col) for row in range(self.rows) for col in range(self.cols)]
        self.cost = {cell: 1 if cost is None else float(cost[cell]) for cell in self.cells}
        self.open = {cell for cell in self.cells if not grid[cell] and self.cost[cell] < math.inf}
        self.open -= set(options.get("blocked", ()))
        for cell in ends if options.get("open_ends") else ():
            self.open.add(cell)
            self.cost[cell] = 1 if self.cost[cell] == math.inf else self.cost[cell]

    def moved(self, cell, drow, dcol):
        row, col = cell[0] + drow, cell[1] + dcol
        return row % self.rows if self.wrap[0] else row, col % self.cols if self.wrap[1] else col

    def exits(self, cell):
        """Each (cell, cost) that one move reaches, in move order."""
        for (drow, dcol), length in zip(self.moves, self.lengths, strict=True):
            target = self.moved(cell, drow, dcol)
            if target not in self.open:
                continue
            if drow and dcol and self.open_sides:
                sides = self.moved(cell, drow, 0), self.moved(cell, 0, dcol)
                if sum(side in self.open for side in sides) < self.open_sides:
                    continue
            yield target, length * self.cost[target]

    def cost_of(self, path):
        """Fails if the path makes a move that the rules forbid."""
        pairs = itertools.pairwise(path)
        return sum(min(cost for cell, cost in self.exits(a) if cell == b) for a, b in pairs)

    def search(self, sources, goals=(), exits=None):
        """The tree from `sources`, up to the first visit to one of `goals`."""
        search = self.bfs if self.unit_steps else self.dijkstra
        return search(list(dict.fromkeys(sources)), goals, exits or self.exits)

    def distances_to(self, goals):
        entries = {cell: [] for cell in self.open}
        for cell in self.open:
            for target, cost in self.exits(cell):
                entries[target].append((cell, cost))
        return self.search(goals, exits=entries.get).distance

    def bfs(self, sources, goals, exits):
        tree = Tree(dict.fromkeys(sources, 0), {cell: cell for cell in sources}, [])
        queue = deque(sources)
        while queue:
            cell = queue.popleft()
            tree.order.append(cell)
            if cell in goals:
                break
            for target, _ in exits(cell):
                if target not in tree.parent and tree.distance[cell] + 1 <= self.limit:
                    tree.distance[target], tree.parent[target] = tree.distance[cell] + 1, cell
                    queue.append(target)
        return tree

    def dijkstra(self, sources, goals, exits):
        tree = Tree({}, {}, [])
        heap = sorted((0, cell, cell) for cell in sources)
        while heap:
            distance, cell, parent = heapq.heappop(heap)
            if cell in tree.parent or distance > self.limit + 1e-9:
                continue
            tree.distance[cell], tree.parent[cell] = distance, parent
            tree.order.append(cell)
            if cell in goals:
                break
            for target, cost in exits(cell):
                heapq.heappush(heap, (distance + cost, target, cell))
        return tree

    def squared_gap(self, a, b):
        gaps = abs(a[0] - b[0]), abs(a[1] - b[1])
        axes = zip(gaps, (self.rows, self.cols), self.wrap, strict=True)
        return sum((min(gap, size - gap) if wraps else gap) ** 2 for gap, size, wraps in axes)

    def closest(self, tree, goal):
        return min(
            tree.distance,
            key=lambda cell: (self.squared_gap(cell, goal), round(tree.distance[cell], 9), cell),
        )
