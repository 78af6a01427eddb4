"""Straight lines between cells."""
