"""The grid, its moves and costs, a query, and each working form of the map."""
