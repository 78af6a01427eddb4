from fastmaze._binding.cells cimport Space


# The walls as bytes, or None unless it is equally long lists of ints, bools and floats.
cdef bytes read_nested_lists(list grid, Space space)
