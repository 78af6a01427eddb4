"""Every rule that infers what a file means. `dispatch.py` applies them."""
