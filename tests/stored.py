"""One of each thing that users pickle. After a change of format: python -m tests.stored"""

import io
import pickle
from pathlib import Path

import fastmaze
from fastmaze._storage import FORMAT

FOLDER = Path(__file__).with_name("pickles")
GRID = [[0, 0, 1, 0], [0, 1, 1, 0], [0, 0, 0, 0]]
COST = [[1, 2, 3, 4], [0.5, 1, 1, 9], [1, 1, 2, 1]]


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
    }


if __name__ == "__main__":
    with open(FOLDER / f"format-{FORMAT}.pickle", "xb") as file:  # an old one is never replaced
        pickle.dump(make_objects(), file, protocol=4)
