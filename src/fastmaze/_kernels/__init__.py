"""The algorithms. Start with search/bfs.pyx, which defines the right answer."""
