from fastmaze._binding.query cimport Query


# Each cell's label, and each label's size.
cdef tuple label(Query query)
