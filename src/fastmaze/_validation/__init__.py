"""Turns what callers pass into one checked form, or raises an error that names the fix."""
