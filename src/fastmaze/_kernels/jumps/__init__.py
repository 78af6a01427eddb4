"""Eight-move routes by jump point search."""
