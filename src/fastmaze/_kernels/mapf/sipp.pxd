from libc.stdint cimport int32_t

from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.mapf.step cimport Step
from fastmaze._kernels.support.context cimport Status


cdef enum:
    FOREVER = 0x7FFFFFFF

cdef struct Stop:  # an agent comes to a cell, and stays until its next stop
    cell_t cell
    int32_t time

cdef struct Itinerary:
    Stop* stops  # from `malloc`
    int32_t count

cdef struct Visit:
    int32_t start, end  # the agent has gone at `end`
    int32_t agent
    int32_t label       # of the safe interval before this visit, if the search has reached it

cdef struct Visits:  # to one cell, in order of time, and then one by NOBODY that starts at FOREVER
    Visit* at
    int32_t count, capacity

cdef struct Timetable:
    Step* step      # for its graph, guides and context
    Visits* visits  # of each cell; all zeros until it is first needed
    size_t effort   # the stops reserved and the states expanded so far
    size_t spent    # bytes of the budget

# False if memory ran out.
cdef bint reserve(Timetable* timetable, int32_t agent, Itinerary itinerary) noexcept nogil

cdef void cancel(Timetable* timetable, Itinerary itinerary) noexcept nogil

# The itinerary that avoids all that are reserved, and comes to stay on the goal soonest.
# NO_ROUTE if that is later than `latest`. `distance` is that of the agent's start.
cdef Status find_itinerary(
    Timetable* timetable, int32_t agent, int32_t distance, int32_t latest, Itinerary* itinerary
) noexcept nogil


cdef inline int32_t arrival(Itinerary itinerary) noexcept nogil:
    return itinerary.stops[itinerary.count - 1].time


cdef inline int32_t first_after(const Visits* visits, int32_t time) noexcept nogil:
    """The place of the first visit that starts later than `time`."""
    cdef int32_t half, first = 0, count = visits.count
    while count > 1:
        half = count // 2
        first += half * (visits.at[first + half - 1].start <= time)
        count -= half
    return first
