"""Reading mazes. Every rule that infers something is in `guessing/`; the rest is exact."""
