# A plan in two forms: each agent's stops, and the visits to each cell.

from libc.stdint cimport int32_t
from libc.stdlib cimport realloc
from libc.string cimport memmove

from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.mapf.pool cimport spend
from fastmaze._kernels.mapf.step cimport NOBODY, Step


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


cdef inline bint make_room(Timetable* timetable, Visits* visits) noexcept nogil:
    """For one more visit."""
    if visits.count < visits.capacity:
        return True
    cdef int32_t capacity = visits.capacity + visits.capacity // 2 + 2
    cdef size_t more = (capacity - visits.capacity) * sizeof(Visit)
    if visits.count == 0:
        more += sizeof(Visit)  # about the size of malloc's own header
    if not spend(timetable.step.graph.budget, more):
        return False
    timetable.spent += more
    cdef Visit* at = <Visit*>realloc(visits.at, <size_t>capacity * sizeof(Visit))
    if at == NULL:
        return False
    if visits.count == 0:
        at[0], visits.count = Visit(start=FOREVER, end=FOREVER, agent=NOBODY, label=0), 1
    visits.at, visits.capacity = at, capacity
    return True


cdef inline bint reserve(Timetable* timetable, int32_t agent, Itinerary itinerary) noexcept nogil:
    """False if memory ran out."""
    cdef Visits* visits
    cdef int32_t i, place, end
    for i in range(itinerary.count):
        visits = timetable.visits + itinerary.stops[i].cell
        if not make_room(timetable, visits):
            return False
        place = first_after(visits, itinerary.stops[i].time)
        end = itinerary.stops[i + 1].time if i + 1 < itinerary.count else FOREVER
        memmove(visits.at + place + 1, visits.at + place, (visits.count - place) * sizeof(Visit))
        visits.at[place] = Visit(start=itinerary.stops[i].time, end=end, agent=agent, label=0)
        visits.count += 1
    timetable.step.context.work += 4 * <size_t>itinerary.count
    timetable.effort += itinerary.count
    return True


cdef inline void cancel(Timetable* timetable, Itinerary itinerary) noexcept nogil:
    cdef Visits* visits
    cdef int32_t i, place
    for i in range(itinerary.count):
        visits = timetable.visits + itinerary.stops[i].cell
        place = first_after(visits, itinerary.stops[i].time)
        memmove(visits.at + place - 1, visits.at + place, (visits.count - place) * sizeof(Visit))
        visits.count -= 1
