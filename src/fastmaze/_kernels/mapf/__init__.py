"""Multi-agent pathfinding."""
