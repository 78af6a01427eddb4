"""A `Maze` travels to other processes, and results come back: python processes.py [fork|spawn]"""

import multiprocessing
import sys

import fastmaze

if __name__ == "__main__":
    maze = fastmaze.Maze(fastmaze.generate(101, 101, seed=1, loops=0.5), moves=8)
    depots = [(1, 99), (99, 1), (99, 99)]
    context = multiprocessing.get_context(sys.argv[1] if len(sys.argv) > 1 else None)
    with context.Pool(2) as pool:
        flows, trees = pool.map(maze.flow, depots), pool.map(maze.explore, depots)
    print(round(sum(flow.distance[1, 1] for flow in flows)), "steps to the depots")
    print(round(sum(tree.distance[1, 1] for tree in trees)), "steps from the depots")
    print(round(maze.distance_many((1, 1), depots).sum()), "steps in this process")
