"""Reading mazes. `reading.py` tells which format applies, and `legend.py` what is a wall."""
