"""Labelling the regions of a map."""
