"""One module or folder for each search algorithm. bfs.pyx is the core."""
