"""A crowd leaves a building by its nearest exits, one person to a cell."""

import numpy as np

import fastmaze

PLAN = """\
#########E###########
#     #     #       #
#     #     #       #
### ####   ##### ####
#                   E
#### ###   #### #####
#      #   #        #
#      #   #        #
#####################"""

plan = np.array([list(line) for line in PLAN.splitlines()])
walls, exits = plan == "#", plan == "E"
way_out = fastmaze.flow(walls, exits)  # one search serves everybody

rng = np.random.default_rng(1)
crowd = rng.permutation(np.argwhere(plan == " "))[:40]
left_by = {}
tick = 0
while len(crowd):
    tick += 1
    taken = {tuple(cell) for cell in crowd.tolist()}
    wishes = way_out.next_steps(crowd).tolist()
    for person in np.argsort(way_out.distance[tuple(crowd.T)]):  # the front of a queue moves first
        if (wish := tuple(wishes[person])) not in taken:
            taken ^= {tuple(crowd[person].tolist()), wish}
            crowd[person] = wish
    is_out = exits[tuple(crowd.T)]
    for door in map(tuple, crowd[is_out].tolist()):
        left_by[door] = left_by.get(door, 0) + 1
    crowd = crowd[~is_out]

print(f"{sum(left_by.values())} people left in {tick} ticks")
for door, count in sorted(left_by.items()):
    print(f"  {count} by the exit at {door}")
