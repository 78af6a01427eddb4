"""One of each thing that users pickle. After a change of format: python -m tests.support.stored"""

import io
import pickle
from pathlib import Path

import numpy as np

import fastmaze
from fastmaze._storage import FORMAT

FOLDER = Path(__file__).with_name("pickles")
GRID = [[0, 0, 1, 0], [0, 1, 1, 0], [0, 0, 0, 0]]
COST = [[1, 2, 3, 4], [0.5, 1, 1, 9], [1, 1, 2, 1]]
VOLUME = [GRID, [[0, 0, 0, 0], [1, 1, 1, 1], [1, 1, 1, 0]]]
NEVER_LEFT = [True, True, False, True]
MOVE_COST = [[[1, 2, np.inf, 0.5]]] * 3
LINKS = [((0, 1), (0, 3)), ((2, 3), (0, 0), 0.5)]


def crowd_under_way():
    crowd = fastmaze.Crowd(GRID, [(2, 0), (0, 0)], [(0, 3), (2, 1)], seed=5, wrap=(False, True))
    crowd.block([(1, 3)])
    crowd.step()
    return crowd


def crowd_that_follows():
    crowd = fastmaze.Crowd(GRID, [(0, 1), (2, 3)], [(0, 0), (1, 3)], moves=8, corners="cut")
    crowd.follow(0, fastmaze.flow(GRID, [(2, 2), (0, 3)], moves=8, corners="cut", cost=COST))
    crowd.step(hold=1)
    return crowd


def colony():
    """A maze, a live flow, and a crowd with an agent on a new wall."""
    maze = fastmaze.MutableMaze(GRID, exits=True)
    crowd, live = fastmaze.Crowd(maze, [(0, 0), (2, 3)], (2, 0)), maze.live_flow((0, 3))
    crowd.follow(0, live)
    maze.set([(0, 0), (0, 2)], wall=[True, False])
    return {"mutable maze": maze, "live flow": live, "crowd on a maze": crowd}


def weighted_live_flow():
    maze = fastmaze.MutableMaze(GRID, moves=8, cost=COST, links=LINKS)
    live = maze.live_flow([(0, 0), (2, 3)], initial=[1, 0], max_distance=6)
    maze.set((0, 0), cost=np.inf)
    return {"weighted mutable maze": maze, "weighted live flow": live}


def make_objects():
    return {
        "maze": fastmaze.Maze(GRID),
        "maze with rules": fastmaze.Maze(
            GRID, moves=8, corners="cut", diagonal_cost=1.5, cost=COST
        ),
        "maze with moves": fastmaze.Maze(GRID, moves=[(0, -1), (2, 1)], wrap=(False, True)),
        "exploration": fastmaze.explore(GRID, (0, 0)),
        "bounded exploration": fastmaze.explore(GRID, (2, 3), max_distance=1),
        "flow": fastmaze.flow(GRID, (0, 3), open_ends=True),
        "weighted flow": fastmaze.flow(GRID, (0, 3), cost=COST),
        "components": fastmaze.components(GRID, blocked=(2, 1)),
        "traversal": fastmaze.explore_graph([[1], [2, 0], [], [0]], 0),
        "puzzle": fastmaze.parse("S#G\n..G"),
        "scenarios": fastmaze.load_scenarios(io.StringIO("0 a.map 9 5 8 1 2 4 7.25")),
        # Since format 2.
        "raster maze": fastmaze.Maze(
            GRID, moves=16, cost=np.array(COST, np.float32), charge="mean", spacing=(3, 4)
        ),
        "maze with exits": fastmaze.Maze(GRID, exits=NEVER_LEFT),
        "flow with exits": fastmaze.flow(GRID, (0, 3), exits=NEVER_LEFT, open_ends=True),
        "exploration with initial": fastmaze.explore(GRID, [(0, 0), (0, 3)], initial=[2.5, 0]),
        "flow with initial": fastmaze.flow(GRID, [(0, 0), (0, 3)], initial=[2.5, 0]),
        "3-D maze": fastmaze.Maze(VOLUME, moves=26, corners="ignore", wrap=(False, True, False)),
        "3-D exploration": fastmaze.explore(VOLUME, (1, 0, 0), max_distance=2),
        "3-D flow": fastmaze.flow(VOLUME, (0, 0, 3), open_ends=True),
        "3-D components": fastmaze.components(VOLUME, moves=4),
        "crowd": crowd_under_way(),
        "crowd with exits": fastmaze.Crowd(GRID, [(0, 1), (1, 0)], (0, 3), exits=NEVER_LEFT),
        # Since format 3.
        "maze with move costs": fastmaze.Maze(GRID, move_cost=MOVE_COST),
        "maze with links": fastmaze.Maze(GRID, links=LINKS),
        "maze with move costs and links": fastmaze.Maze(GRID, move_cost=MOVE_COST, links=LINKS),
        "indexed maze": fastmaze.Maze(GRID).indexed(),
        "indexed one-way maze": fastmaze.Maze(GRID, move_cost=MOVE_COST, links=LINKS).indexed(),
        "3-D indexed maze": fastmaze.Maze(VOLUME, links=[((1, 0, 0), (1, 2, 3))]).indexed(),
        "geodesic": fastmaze.geodesic(GRID, (0, 0), spacing=(2, 1), initial=[-1]),
        "3-D geodesic": fastmaze.geodesic(VOLUME, (1, 0, 0), max_distance=2),
        "crowd that follows": crowd_that_follows(),
        "flee map": fastmaze.flow(GRID, [(0, 0), (0, 3)], initial=[-2.5, 0]),
        # Since format 4.
        **colony(),
        **weighted_live_flow(),
    }


def indexes_of_changed_rules():
    """What format-3-indexes.pickle holds. These rules meant something else when it was written."""
    no_way_across = np.array([False, True, False, True, True, True, True, True])
    return {
        "river": fastmaze.Maze(np.zeros((2, 3)), moves=16, cost=[[1, 100, 1]] * 2).indexed(),
        "thin wall": fastmaze.Maze(np.zeros((2, 2)), moves=8, exits=no_way_across).indexed(),
    }


if __name__ == "__main__":
    with open(FOLDER / f"format-{FORMAT}.pickle", "xb") as file:  # an old one is never replaced
        pickle.dump(make_objects(), file, protocol=4)
