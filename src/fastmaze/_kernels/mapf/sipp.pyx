# One agent's way round all the others, in space and time: Phillips and Likhachev, "SIPP: Safe
# Interval Path Planning for Dynamic Environments" (2011). It is A* in which a state is a cell and
# an interval between two visits to it, and only the earliest arrival in each interval matters.

from libc.stdint cimport uint64_t
from libc.stdlib cimport malloc, realloc
from libc.string cimport memmove

from fastmaze._kernels.containers.arena cimport Arena, Block, grow, mark, new_block, release
from fastmaze._kernels.containers.heap cimport Heap, heap_make_room, heap_pop, heap_push, new_heap
from fastmaze._kernels.mapf.graph cimport moves_from, moves_t, neighbour, only
from fastmaze._kernels.mapf.pool cimport spend
from fastmaze._kernels.mapf.step cimport NOBODY, closer_moves
from fastmaze._kernels.mapf.table cimport count_steps
from fastmaze._kernels.support.bits cimport lowest_bit
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, should_stop


cdef struct Label:  # the earliest known arrival in a safe interval
    cell_t cell
    int32_t interval  # the place of the visit that ends it
    int32_t time, distance
    int32_t parent    # or -1
    bint is_open

cdef struct Search:
    Timetable* timetable
    int32_t agent
    int32_t earliest, latest  # for the arrival: once the last visitor has left, and in time
    Block* block
    Label* labels
    int32_t count
    Heap heap


cdef inline bint make_room(Timetable* timetable, Visits* visits) noexcept nogil:
    """For one more visit."""
    if visits.count < visits.capacity:
        return True
    cdef int32_t capacity = visits.capacity + visits.capacity // 2 + 2
    cdef size_t more = (capacity - visits.capacity + (visits.count == 0)) * sizeof(Visit)
    if not spend(timetable.step.graph.budget, more):  # one Visit stands for malloc's own header
        return False
    timetable.spent += more
    cdef Visit* at = <Visit*>realloc(visits.at, <size_t>capacity * sizeof(Visit))
    if at == NULL:
        return False
    if visits.count == 0:
        at[0], visits.count = Visit(FOREVER, FOREVER, NOBODY, 0), 1
    visits.at, visits.capacity = at, capacity
    return True


cdef bint reserve(Timetable* timetable, int32_t agent, Itinerary itinerary) noexcept nogil:
    cdef Visits* visits
    cdef int32_t i, place, end
    for i in range(itinerary.count):
        visits = timetable.visits + itinerary.stops[i].cell
        if not make_room(timetable, visits):
            return False
        place = first_after(visits, itinerary.stops[i].time)
        end = itinerary.stops[i + 1].time if i + 1 < itinerary.count else FOREVER
        memmove(visits.at + place + 1, visits.at + place, (visits.count - place) * sizeof(Visit))
        visits.at[place] = Visit(itinerary.stops[i].time, end, agent, 0)
        visits.count += 1
    timetable.step.context.work += 4 * <size_t>itinerary.count
    timetable.effort += itinerary.count
    return True


cdef void cancel(Timetable* timetable, Itinerary itinerary) noexcept nogil:
    cdef Visits* visits
    cdef int32_t i, place
    for i in range(itinerary.count):
        visits = timetable.visits + itinerary.stops[i].cell
        place = first_after(visits, itinerary.stops[i].time)
        memmove(visits.at + place - 1, visits.at + place, (visits.count - place) * sizeof(Visit))
        visits.count -= 1


cdef Status find_itinerary(
    Timetable* timetable, int32_t agent, int32_t distance, int32_t latest, Itinerary* itinerary
) noexcept nogil:
    cdef Step* step = timetable.step
    cdef cell_t goal = step.guides[agent].table.goal
    cdef const Visits* at_goal = timetable.visits + goal
    cdef int32_t number, earliest = at_goal.at[at_goal.count - 2].end if at_goal.count > 1 else 0
    if max(earliest, distance) > latest:
        return NO_ROUTE
    cdef Arena* arena = &step.context.arena
    cdef size_t before = mark(arena)
    cdef Search search = Search(
        timetable, agent, earliest, latest, new_block(arena, 0), NULL, 0, new_heap(arena))
    cdef Label label
    step.status = DONE
    reach(&search, Label(step.cells.at[agent], 0, 0, distance, -1, True))
    while step.status == DONE:
        if search.heap.count == 0:
            step.status = NO_ROUTE
            break
        number = heap_pop(&search.heap)
        label, search.labels[number].is_open = search.labels[number], False
        if label.cell == goal and label.time >= earliest:
            step.status = write_itinerary(&search, number, itinerary)
            break
        if label.is_open:
            expand(&search, label, number)
            timetable.effort += 4
        if step.status == DONE and should_stop(step.context, 16):
            step.status = INTERRUPTED
    release(arena, before)
    return step.status


cdef inline void reach(Search* search, Label label) noexcept nogil:
    cdef Visit* visit = search.timetable.visits[label.cell].at + label.interval
    cdef Label* known = search.labels + visit.label if visit.label < search.count else NULL
    if known != NULL and known.cell == label.cell and known.interval == label.interval:
        if known.time <= label.time:
            return
        known.is_open = False
    search.labels = <Label*>grow(search.block, (<uint64_t>search.count + 1) * sizeof(Label))
    if search.labels == NULL or search.count == FOREVER or not heap_make_room(&search.heap, 1):
        search.timetable.step.status, search.count = NO_MEMORY, 0
        return
    search.labels[search.count], visit.label = label, search.count
    cdef int32_t estimate = max(label.time + label.distance, search.earliest)
    heap_push(&search.heap, estimate * 4194304.0 + label.distance, search.count)  # ties: the nearer
    search.count += 1


cdef inline void expand(Search* search, Label label, int32_t number) noexcept nogil:
    cdef Step* step = search.timetable.step
    cdef Visit follower = search.timetable.visits[label.cell].at[label.interval]
    cdef moves_t moves = moves_from(step.graph, label.cell)
    cdef moves_t closer = closer_moves(step, search.agent, label.cell)
    cdef Visits* visits
    cdef cell_t there
    cdef int32_t interval, time, distance, last
    cdef int move
    while moves and step.status == DONE:
        move, moves = lowest_bit(moves), moves & (moves - 1)
        there, distance = neighbour(step.graph, label.cell, move), label.distance - 1
        if not closer & only(move):
            if label.distance >= search.latest - label.time:
                continue
            distance = distance_aside(step, search.agent, there, move, label.distance)
        visits = search.timetable.visits + there
        if visits.count == 0 and not make_room(search.timetable, visits):
            step.status = NO_MEMORY
            return
        last, time = min(follower.start, search.latest - distance), label.time + 1
        interval = first_after(visits, time)
        while interval < visits.count and step.status == DONE:
            if interval:
                time = max(time, visits.at[interval - 1].end)
            if time > last:
                break
            if time < visits.at[interval].start and not (  # a swap with the follower
                    time == follower.start and interval and visits.at[interval - 1].end == time
                    and visits.at[interval - 1].agent == follower.agent):
                reach(search, Label(there, interval, time, distance, number, True))
            interval += 1


cdef inline int32_t distance_aside(
    Step* step, int32_t agent, cell_t cell, int move, int32_t distance
) noexcept nogil:
    """Of `cell`, which a move that is not closer has led to from a cell at `distance`."""
    cdef moves_t closer = closer_moves(step, agent, cell)
    if closer & step.graph.back[move]:
        return distance + 1
    if closer == 0:
        return FOREVER
    distance = count_steps(&step.guides[agent].table, step.graph, cell, 0)
    step.context.work += distance
    return distance


cdef Status write_itinerary(const Search* search, int32_t last, Itinerary* out) noexcept nogil:
    cdef int32_t number = last, count = 0
    while number >= 0:
        number, count = search.labels[number].parent, count + 1
    out[0] = Itinerary(<Stop*>malloc(count * sizeof(Stop)), count)
    if out.stops == NULL:
        return NO_MEMORY
    while last >= 0:
        count -= 1
        out.stops[count] = Stop(search.labels[last].cell, search.labels[last].time)
        last = search.labels[last].parent
    return DONE
