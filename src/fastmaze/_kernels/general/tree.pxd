# What a search leaves behind: the tree of shortest routes from its sources.

from libc.stdint cimport int32_t


cdef struct Tree:  # each array has a place for every cell, and is written only where reached
    int32_t* parent  # a source is its own parent
    int32_t* steps   # the distance with unit steps; NULL if not wanted
    double* totals   # the distance otherwise
    int32_t* order   # the cells as visited; NULL if not wanted
    size_t visited
    int32_t found    # the goal that ended the search, or -1
    double distance  # to that goal


cdef inline Tree empty_tree() noexcept nogil:
    return Tree(NULL, NULL, NULL, NULL, 0, -1, 0)


cdef inline double distance_at(const Tree* tree, int32_t cell) noexcept nogil:
    return tree.steps[cell] if tree.steps != NULL else tree.totals[cell]
