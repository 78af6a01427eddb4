"""Containers, memory, interrupts and bit operations."""
