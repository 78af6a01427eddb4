"""Solves a small maze and prints it with its path."""

import fastmaze

DRAWING = ["#########", "  #     #", "# # ### #", "#   #    ", "#########"]

path = fastmaze.solve([[char == "#" for char in line] for line in DRAWING], (1, 0), (3, 8))
for row, line in enumerate(DRAWING):
    print("".join("*" if (row, col) in path else char for col, char in enumerate(line)))
