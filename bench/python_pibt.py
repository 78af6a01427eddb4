"""PIBT in plain Python, on distances from `flow`: what a user would write in place of `Crowd`."""

import random

import numpy as np

import fastmaze


class PythonCrowd:
    """Enough of `Crowd` for the benchmark. Cells are flat indices, which Python handles fastest."""

    def __init__(self, grid, starts, goals, seed=0):
        self.maze, self.cols, self.random = fastmaze.Maze(grid), grid.shape[1], random.Random(seed)
        is_open = np.pad(grid == 0, 1).tolist()
        self.options = {
            row * self.cols + col: [
                r * self.cols + c
                for r, c in [
                    (row, col),
                    (row, col + 1),
                    (row + 1, col),
                    (row, col - 1),
                    (row - 1, col),
                ]
                if is_open[r + 1][c + 1]
            ]
            for row, col in np.argwhere(grid == 0).tolist()
        }
        self.cells = [row * self.cols + col for row, col in starts.tolist()]
        self.goals, self.distances = [None] * len(starts), [None] * len(starts)
        self.waited, self.tables = [0] * len(starts), {}
        self.retarget(np.arange(len(starts)), goals)

    @property
    def arrived(self):
        return np.array([cell == goal for cell, goal in zip(self.cells, self.goals, strict=True)])

    def retarget(self, agents, goals):
        for agent, (row, col) in zip(agents.tolist(), goals.tolist(), strict=True):
            goal = self.goals[agent] = row * self.cols + col
            if goal not in self.tables:  # a view reads almost as fast as a list, and needs no copy
                self.tables[goal] = memoryview(self.maze.flow((row, col)).distance.ravel())
            self.distances[agent] = self.tables[goal]

    def step(self):
        cells, draw = self.cells, self.random.random
        occupants = {cell: agent for agent, cell in enumerate(cells)}
        next_cells, claimed = [None] * len(cells), set()

        def settle(agent, pusher_cell):
            here, distance = cells[agent], self.distances[agent]
            # Closest first, then free before occupied, then by chance.
            for cell in sorted(
                self.options[here], key=lambda c: 2 * distance[c] + (c in occupants) + draw()
            ):
                if cell in claimed or cell == pusher_cell:
                    continue
                next_cells[agent] = cell
                claimed.add(cell)
                other = occupants.get(cell)
                if other is None or next_cells[other] is not None or settle(other, here):
                    return True
            next_cells[agent] = here
            return False

        for agent in sorted(range(len(cells)), key=self.waited.__getitem__, reverse=True):
            if next_cells[agent] is None:
                settle(agent, None)
        self.cells = next_cells
        self.waited = [
            0 if cell == goal else waited + 1
            for cell, goal, waited in zip(next_cells, self.goals, self.waited, strict=True)
        ]
