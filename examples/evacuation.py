"""A crowd leaves a building, one person to a cell. People avoid the exit with the longer queue."""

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
QUEUE_COST = 3  # the cost of a cell where someone stands; a free cell costs 1

plan = np.array([list(line) for line in PLAN.splitlines()])
walls, exits = plan == "#", plan == "E"
people = np.random.default_rng(1).permutation(np.argwhere(plan == " "))[:40]
crowd = fastmaze.Crowd(walls, people, people, moves=8)  # `follow` replaces these goals

left_by, tick = Counter(), 0
while len(crowd) and tick < 1000:  # a limit, because a crowd can get stuck
    tick += 1
    cost = np.ones(plan.shape)
    cost[tuple(crowd.positions.T)] = QUEUE_COST
    crowd.follow(range(len(crowd)), fastmaze.flow(walls, exits, moves=8, cost=cost))
    crowd.step()
    left_by.update(map(tuple, crowd.positions[crowd.arrived].tolist()))
    crowd.remove(crowd.arrived)

print(f"{left_by.total()} people left in {tick} ticks")
for door, count in sorted(left_by.items()):
    print(f"  {count} by the exit at {door}")
