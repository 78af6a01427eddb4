"""Costs by vector sweeps over tiles. kernels.pyx explains the method."""
