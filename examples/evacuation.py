"""A crowd leaves a building by its nearest exits, one person to a cell."""

from collections import Counter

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
way_out = fastmaze.flow(walls, exits)  # one search finds everybody's nearest exit

people = np.random.default_rng(1).permutation(np.argwhere(plan == " "))[:40]
nearest = np.column_stack(np.unravel_index(way_out.goal[tuple(people.T)], plan.shape))
crowd = fastmaze.Crowd(walls, people, nearest)

left_by, tick = Counter(), 0
while len(crowd):
    tick += 1
    crowd.step()
    left_by.update(map(tuple, crowd.goals[crowd.arrived].tolist()))
    crowd.remove(crowd.arrived)

print(f"{left_by.total()} people left in {tick} ticks")
for door, count in sorted(left_by.items()):
    print(f"  {count} by the exit at {door}")
