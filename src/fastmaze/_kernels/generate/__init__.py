"""Making mazes."""
