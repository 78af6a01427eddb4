"""Robots carry goods from shelves to docks, through doors that close in turn.

Each stands still for a few ticks to load or unload, and the others wait for it.

python examples/warehouse.py [OUT.gif] writes the shift as an animation. It needs Pillow.
"""

import sys

import numpy as np
from PIL import Image, ImageDraw

import fastmaze

PLAN = """\
###############################
#D    #                       #
#     1   ======  ======  ==  #
#     1   ======  ======  ==  #
#D    #                       #
#     #   ======  ======  ==  #
#     2   ======  ======  ==  #
#D    2                       #
#     2   ======  ======  ==  #
#     #   ======  ======  ==  #
#D    #                       #
#     3   ======  ======  ==  #
#     3   ======  ======  ==  #
#D    #                       #
###############################"""
ROBOTS, TICKS, TICKS_A_DOOR, TICKS_TO_LOAD = 40, 72, 24, 2
SIDE, FRAMES_A_TICK = 14, 2  # a cell's side is in pixels
COLOURS = {
    "floor": "#ffffff",
    "#": "#30343f",
    "=": "#c9b79c",
    "D": "#b7e4c7",
    "closed": "#d62828",
    "empty": "#3a86ff",
    "laden": "#fb8500",
}
LEGEND = {
    "empty": "empty robot",
    "laden": "loaded robot",
    "=": "shelf",
    "D": "dock",
    "closed": "closed door",
}

plan = np.array([list(line) for line in PLAN.splitlines()])
shelves = plan == "="
walls = shelves | (plan == "#")
docks = np.argwhere(plan == "D")
picks = np.argwhere((np.roll(shelves, 1, 0) | np.roll(shelves, -1, 0)) & ~walls)


def work():
    """Yields each tick's closed cells, the positions before and after, and who carries goods."""
    rng = np.random.default_rng(0)
    starts = rng.choice(np.argwhere(plan == " "), ROBOTS, replace=False)
    crowd = fastmaze.Crowd(walls, starts, rng.choice(picks, ROBOTS))
    laden, deliveries = np.zeros(ROBOTS, bool), 0
    busy_until = np.zeros(ROBOTS, int)
    for tick in range(TICKS):
        closed = plan == "213"[tick // TICKS_A_DOOR % 3]
        crowd.block(closed)  # costs nothing until the door changes
        yield closed, crowd.positions, crowd.step(hold=tick < busy_until, priority=laden), laden
        busy_until[crowd.arrived] = tick + 1 + TICKS_TO_LOAD
        loading, unloading = crowd.arrived & ~laden, crowd.arrived & laden
        crowd.retarget(loading, rng.choice(docks, loading.sum()))
        crowd.retarget(unloading, rng.choice(picks, unloading.sum()))
        laden, deliveries = laden ^ loading ^ unloading, deliveries + unloading.sum()
    print(f"{ROBOTS} robots made {deliveries} deliveries in {TICKS} ticks")


def draw(closed, positions, laden):
    ground = np.zeros(plan.shape, np.uint8)
    for shade, name in enumerate(COLOURS):
        ground[closed if name == "closed" else plan == name] = shade
    ground = np.pad(ground, ((0, 2), (0, 0)))  # room for the legend
    frame = Image.fromarray(ground.repeat(SIDE, 0).repeat(SIDE, 1))
    frame.putpalette(bytes.fromhex("".join(colour[1:] for colour in COLOURS.values())))
    pen = ImageDraw.Draw(frame)
    for (top, left), is_laden in zip(positions * SIDE, laden, strict=True):
        box = left + 2, top + 2, left + SIDE - 3, top + SIDE - 3
        pen.ellipse(box, COLOURS["laden" if is_laden else "empty"])
    draw_legend(pen, top=len(plan) * SIDE + 9)
    return frame


def draw_legend(pen, top):
    left = 8
    for name, label in LEGEND.items():
        shape = pen.ellipse if "robot" in label else pen.rectangle
        shape((left, top, left + 9, top + 9), COLOURS[name])
        pen.text((left + 14, top - 1), label, COLOURS["#"])
        left += round(pen.textlength(label)) + 32


first, *later = (
    draw(closed, before + (after - before) * part / FRAMES_A_TICK, laden)
    for closed, before, after, laden in work()
    for part in range(FRAMES_A_TICK)
)
file = sys.argv[1] if len(sys.argv) > 1 else "warehouse.gif"
first.save(file, save_all=True, append_images=later, duration=80, loop=0)
