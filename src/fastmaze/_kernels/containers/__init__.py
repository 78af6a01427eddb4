"""Queues and memory, as small inline functions."""
