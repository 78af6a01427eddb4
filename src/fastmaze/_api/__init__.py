"""The public functions and classes: signatures and docstrings, over the compiled core."""
