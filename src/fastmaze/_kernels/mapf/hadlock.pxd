from libc.stdint cimport int32_t

from fastmaze._kernels.containers.ring cimport Ring
from fastmaze._kernels.domain.grid cimport Point
from fastmaze._kernels.mapf.graph cimport Graph
from fastmaze._kernels.mapf.patches cimport Patches
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Spread:
    Patches patches
    Point aim
    bint is_aimed
    Ring queue
    int32_t* active   # the patches with cells that have not yet made all their offers
    int32_t* reached  # those with any cells
    size_t active_count, reached_count, visits

# False if memory ran out.
cdef bint begin_search(
    Spread* search, const Graph* graph, Point goal, Point aim, Context* context
) noexcept nogil

# Find the cells of the next level, and their `closer` moves.
cdef Status run_level(Spread* search, Context* context) noexcept nogil

# Leave the patches ready for another search.
cdef void end_search(Spread* search) noexcept nogil


cdef inline bint is_exhausted(const Spread* search) noexcept nogil:
    return search.active_count == 0 and search.queue.head == search.queue.tail
