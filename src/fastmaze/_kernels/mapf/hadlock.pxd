from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.containers.ring cimport Ring, ring_push
from fastmaze._kernels.domain.grid cimport Point
from fastmaze._kernels.mapf.graph cimport Graph
from fastmaze._kernels.mapf.patches cimport Patch, Progress
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Spread:
    const Patch* patches
    Progress* progress
    Point aim
    bint is_aimed
    Ring queue
    int32_t* level    # the patches that this level has reached
    int32_t* reached  # and that any has
    size_t level_count, reached_count, visits

# False if memory ran out.
cdef bint begin_search(
    Spread* search, const Graph* graph, Point aim, Context* context
) noexcept nogil

# Spread the seeds, note the `closer` moves of all that they reach, and seed the next level.
cdef Status run_level(Spread* search, Context* context) noexcept nogil


cdef inline bint is_exhausted(const Spread* search) noexcept nogil:
    return search.queue.head == search.queue.tail


cdef inline void seed_patch(Spread* search, int32_t number, uint64_t cells) noexcept nogil:
    cdef Progress* progress = search.progress + number
    cdef bint was_queued = progress.seeds != 0
    progress.seeds |= cells & ~progress.seen
    ring_push(&search.queue, number)
    search.queue.tail -= was_queued | (progress.seeds == 0)  # a branch would be unpredictable
