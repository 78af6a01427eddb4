"""Orders a picker's round through a warehouse, from one matrix of walking distances."""

from itertools import combinations, pairwise

import numpy as np

import fastmaze


def warehouse(aisles=12, blocks=4):
    """Blocks of shelves, two cells deep and ten long, with an aisle around each."""
    block = np.pad(np.ones((2, 10), np.uint8), ((1, 0), (1, 0)))
    return np.pad(np.tile(block, (aisles, blocks)), ((0, 1), (0, 1)))


def in_front_of(shelves, grid):
    """The aisle cell that each shelf faces: the one above it if that is open, or else below."""
    above, below = np.subtract(shelves, (1, 0)), np.add(shelves, (1, 0))
    return np.where(grid[tuple(above.T)][:, None] == 0, above, below)


def length(tour, steps):
    return steps[tour[:-1], tour[1:]].sum()


def nearest_neighbour_tour(steps):
    """From stop 0, always go to the nearest stop that is left, and come back at the end."""
    tour, left = [0], list(range(1, len(steps)))
    while left:
        tour.append(left.pop(steps[tour[-1], left].argmin()))
    return [*tour, 0]


def two_opt(tour, steps):
    """Reverse parts of the tour for as long as that shortens it."""
    improved = True
    while improved:
        improved = False
        for first, last in combinations(range(1, len(tour) - 1), 2):
            other = tour[:first] + tour[first : last + 1][::-1] + tour[last + 1 :]
            if length(other, steps) < length(tour, steps):
                tour, improved = other, True
    return tour


if __name__ == "__main__":
    grid, depot = warehouse(), (0, 0)
    shelves = np.random.default_rng(0).permutation(np.argwhere(grid))
    stops = np.vstack([depot, in_front_of(shelves[:30], grid)])

    maze = fastmaze.Maze(grid)
    steps = maze.distance_matrix(stops)
    tour = two_opt(nearest_neighbour_tour(steps), steps)
    legs = [maze.solve(stops[a], stops[b]) for a, b in pairwise(tour)]

    print("In the order of the list:", length([*range(len(stops)), 0], steps), "steps")
    print("Visit the picks in this order:", *tour[1:-1])
    print(length(tour, steps), "steps by the matrix")
    print(sum(len(leg) - 1 for leg in legs), "steps along the paths")
