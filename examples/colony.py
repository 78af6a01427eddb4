"""Workers dig rooms out of a hill, and build a wall from the stone. Writes an animation.

The crowd and both flows follow each edit of the maze by themselves.
"""

import sys

import numpy as np
from PIL import Image

import fastmaze

# d is rock to dig out, b is where to build, and w is a worker.
PLAN = """\
###############.....................
#ddddd##ddddd##....w..bbbbbbbbbbbb..
#ddddd##ddddd##.......b..........b..
#ddddd##ddddd##..w....b..........b..
###dd#####dd###.......b...bbbb...b..
#dddddddddddddd....w......b..b......
#dddddddddddddd..w........b..b......
###dd#####dd###.......b...b..b...b..
#ddddd##ddddd##....w..b..........b..
#ddddd##ddddd##.......b..........b..
#ddddd##ddddd##..w....bbbbbbbbbbbb..
###############....................."""
LOAD = 2  # cells of rock that make one cell of wall
COLOURS = {"floor": "f4eee0", "rock": "5b5248", "to dig": "a08f78", "to build": "cfe0ee"}
COLOURS |= {"built": "3f6f9c", "worker": "2e9e5b", "worker with stone": "e2621b"}

plan = np.array([list(line) for line in PLAN.splitlines()])
rock, to_dig, to_build = np.isin(plan, ["#", "d"]), plan == "d", plan == "b"
maze, starts = fastmaze.MutableMaze(rock), np.argwhere(plan == "w")
crowd, stone = fastmaze.Crowd(maze, starts, starts), np.zeros(len(starts), int)
built, way_to_dig, way_to_build = np.zeros_like(rock), maze.live_flow([]), maze.live_flow([])


def beside(mask):
    """The open cells next to those of the mask."""
    reach = fastmaze.explore(np.zeros(plan.shape), mask, max_distance=1).reached
    return reach & ~(rock | built | mask)


def work(worker):
    """Dig or build one cell next to the worker, if there is one."""
    is_builder, last = stone[worker] == LOAD, np.subtract(plan.shape, 1)
    for cell in map(tuple, (crowd.positions[worker] + fastmaze.offsets()).clip(0, last).tolist()):
        if is_builder and to_build[cell] and list(cell) not in crowd.positions.tolist():
            maze.set(cell, wall=True)
            to_build[cell], built[cell], stone[worker] = False, True, 0
            return
        if not is_builder and to_dig[cell]:
            maze.set(cell, wall=False)
            to_dig[cell] = rock[cell] = False
            stone[worker] += 1
            return


def draw():
    shades = (rock * 1 + to_dig + 3 * to_build + 4 * built).astype(np.uint8)
    shades[tuple(crowd.positions.T)] = 5 + (stone == LOAD)
    frame = Image.fromarray(shades.repeat(16, 0).repeat(16, 1))
    frame.putpalette(bytes.fromhex("".join(COLOURS.values())))
    return frame


frames = []
while to_build.any() and len(frames) < 2000:  # a limit, because a crowd can get stuck
    way_to_dig.retarget(beside(to_dig))
    way_to_build.retarget(beside(to_build))
    crowd.follow(stone < LOAD, way_to_dig)
    crowd.follow(stone == LOAD, way_to_build)
    crowd.step()
    for worker in np.flatnonzero(crowd.arrived):
        work(worker)
    frames.append(draw())

dug = np.count_nonzero((plan == "d") & ~rock)
print(f"{len(crowd)} workers dug {dug} cells and built {built.sum()} in {len(frames)} ticks")
file = sys.argv[1] if len(sys.argv) > 1 else "colony.gif"
frames[0].save(file, save_all=True, append_images=frames[1:], duration=50, loop=0)
