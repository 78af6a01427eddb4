"""Many agents at once, by priority inheritance with backtracking."""
