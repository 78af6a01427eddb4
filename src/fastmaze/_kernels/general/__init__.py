"""The two kernels that take every rule: ring-buffer BFS, and Dijkstra or A*."""
