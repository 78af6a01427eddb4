"""Distance by travel in any direction."""
