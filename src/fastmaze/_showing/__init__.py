"""Showing mazes, as text and as pictures."""
