"""What a search is asked: the grid, the moves, the costs and the query."""
