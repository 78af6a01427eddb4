"""Reading mazes: one file to a format. `reading.py` tells which one applies."""
