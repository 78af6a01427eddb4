"""Searches on tiles of bits."""
