"""Jump point search."""
