"""The algorithms: one to a file, all ``noexcept nogil`` and free of Python objects."""
