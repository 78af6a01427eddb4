# Large neighbourhood search: Li, Chen, Harabor, Stuckey and Koenig, "Anytime Multi-Agent Path
# Finding via Large Neighborhood Search" (2021).
#
# Each round takes a delayed agent and a few of those that are in its way, and plans them again, one
# by one, avoiding the rest. It keeps the result unless that is worse. The kinds of group that have
# lately gained the most for their work are tried most often.
#
# One agent is planned by SIPP: Phillips and Likhachev, "SIPP: Safe Interval Path Planning for
# Dynamic Environments" (2011). It is A* in which a state is a cell and an interval between two
# visits to it, and only the earliest arrival in each interval matters.

from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy

from fastmaze._kernels.containers.arena cimport (
    Arena, Block, allocate, grow, mark, new_block, release,
)
from fastmaze._kernels.containers.heap cimport Heap, heap_make_room, heap_pop, heap_push, new_heap
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.mapf.graph cimport moves_from, moves_t, neighbour, only
from fastmaze._kernels.mapf.lacam cimport free_plan, new_plan
from fastmaze._kernels.mapf.pool cimport refund, spend
from fastmaze._kernels.mapf.step cimport closer_moves, draw_below
from fastmaze._kernels.mapf.table cimport count_steps
from fastmaze._kernels.mapf.timetable cimport (
    FOREVER, Itinerary, Stop, Timetable, Visit, Visits, arrival, cancel, first_after, make_room,
    reserve,
)
from fastmaze._kernels.support.bits cimport count_bits, lowest_bit
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, should_stop


cdef enum:
    SIZES = 5  # of a group: 1, 2, 4, 8 and 16 agents
    LARGEST_GROUP = 1 << (SIZES - 1)
    KINDS = 2 * SIZES  # each size is found either along the agent's way, or at its goal
    RECENT_ROUNDS = 100  # a kind's gains and efforts are those of about this many rounds
    EXPLORING_ODDS = 8   # one round in this many takes a random kind
    ESTIMATE_WEIGHT = 1 << 22  # in a key of the heap, so that the distance only breaks ties

cdef struct Group:
    int32_t agents[LARGEST_GROUP]
    int count, wanted

cdef struct Search:
    Timetable timetable
    Step* step
    const int32_t* distances
    Itinerary* itineraries
    int64_t delay  # the sum of the arrival times, less that of the distances
    double gains[KINDS]
    double efforts[KINDS]

cdef struct Label:  # the earliest known arrival in a safe interval
    cell_t cell
    int32_t interval  # the place of the visit that ends it
    int32_t time, distance
    int32_t parent    # or -1
    bint is_open

cdef struct Trip:  # the search for one agent's itinerary
    Timetable* timetable
    int32_t agent
    int32_t earliest, latest  # arrival: after the goal's last visitor, and within the allowed delay
    Block* block
    Label* labels
    int32_t count
    Heap heap


cdef Status improve_plan(Step step, const int32_t* distances, Plan* plan) noexcept nogil:
    cdef Search search
    cdef size_t i, count = step.cells.count
    cdef size_t size = step.graph.size * sizeof(Visits) + plan.length * count * sizeof(Stop)
    cdef int kind
    if not spend(step.graph.budget, size):
        return NO_MEMORY
    cdef Visits* visits = <Visits*>calloc(step.graph.size, sizeof(Visits))
    search.step, search.distances, search.delay = &step, distances, 0
    search.timetable = Timetable(step=&step, visits=visits, effort=0, spent=size)
    search.itineraries = <Itinerary*>calloc(count + 1, sizeof(Itinerary))
    if visits == NULL or search.itineraries == NULL:
        free(visits)
        free(search.itineraries)
        return NO_MEMORY
    for kind in range(KINDS):
        search.gains[kind] = search.efforts[kind] = 1
    cdef Status status = read_plan(&search, plan)
    cdef bint was_read = status == DONE
    while status == DONE and search.delay:
        status = run_round(&search)
    for i in range(step.graph.size):
        free(visits[i].at)
    free(visits)
    refund(step.graph.budget, search.timetable.spent)
    if was_read:
        replace_plan(&search, plan)
    for i in range(count):
        free(search.itineraries[i].stops)
    free(search.itineraries)
    return status


cdef Status read_plan(Search* search, const Plan* plan) noexcept nogil:
    cdef size_t agent, time, count = search.step.cells.count
    cdef Stop* stops = <Stop*>allocate(&search.step.context.arena, plan.length * sizeof(Stop))
    cdef Itinerary* itinerary
    cdef int32_t last
    if stops == NULL:
        return NO_MEMORY
    for agent in range(count):
        stops[0], last = Stop(plan.cells[agent], 0), 0
        for time in range(1, plan.length):
            if plan.cells[time * count + agent] != stops[last].cell:
                last += 1
                stops[last] = Stop(plan.cells[time * count + agent], <int32_t>time)
        itinerary = search.itineraries + agent
        itinerary[0] = Itinerary(<Stop*>malloc((last + 1) * sizeof(Stop)), last + 1)
        if itinerary.stops == NULL:
            return NO_MEMORY
        memcpy(itinerary.stops, stops, itinerary.count * sizeof(Stop))
        if not reserve(&search.timetable, <int32_t>agent, itinerary[0]):
            return NO_MEMORY
        search.delay += delay_of(search, <int32_t>agent)
        if should_stop(search.step.context, plan.length):
            return INTERRUPTED
    return DONE


cdef void replace_plan(const Search* search, Plan* plan) noexcept nogil:
    """Write the itineraries into `plan`. If memory runs out, it stays as it was."""
    cdef size_t agent, time, length = 1, count = search.step.cells.count
    for agent in range(count):
        length = max(length, <size_t>arrival(search.itineraries[agent]) + 1)
    cdef Plan longer
    if length > plan.length:
        longer = new_plan(search.step, length)
        if longer.cells == NULL:
            return
        free_plan(search.step, plan[0])
        plan[0] = longer
    plan.length = length
    cdef const Stop* stop
    for agent in range(count):
        stop = search.itineraries[agent].stops + search.itineraries[agent].count - 1
        for time in reversed(range(length)):
            stop -= <size_t>stop.time > time
            plan.cells[time * count + agent] = stop.cell


cdef inline int32_t delay_of(const Search* search, int32_t agent) noexcept nogil:
    return arrival(search.itineraries[agent]) - search.distances[agent]


cdef Status run_round(Search* search) noexcept nogil:
    cdef Step* step = search.step
    cdef int32_t other, agent = draw_below(&step.random, step.cells.count)
    other = draw_below(&step.random, step.cells.count)
    if delay_of(search, other) > delay_of(search, agent):
        agent = other
    if should_stop(step.context, 16):
        return INTERRUPTED
    if delay_of(search, agent) == 0:
        return DONE
    cdef int kind = choose_kind(search)
    cdef Group group
    group.agents[0], group.count, group.wanted = agent, 1, 1 << (kind % SIZES)
    step.status = DONE
    if kind >= SIZES:
        add_visitors_to_goal(search, &group)
    for _ in range(group.wanted):
        add_those_in_the_way(search, &group, group.agents[draw_below(&step.random, group.count)])
    if step.status != DONE:
        return step.status
    cdef int64_t delay = search.delay
    cdef size_t effort = search.timetable.effort
    cdef Status status = replan(search, &group)
    search.gains[kind] += delay - search.delay - search.gains[kind] / RECENT_ROUNDS
    search.efforts[kind] += search.timetable.effort - effort - search.efforts[kind] / RECENT_ROUNDS
    return status


cdef inline int choose_kind(Search* search) noexcept nogil:
    cdef int kind, best = draw_below(&search.step.random, KINDS)
    if draw_below(&search.step.random, EXPLORING_ODDS) == 0:
        return best
    for kind in range(KINDS):
        if search.gains[kind] * search.efforts[best] > search.gains[best] * search.efforts[kind]:
            best = kind
    return best


cdef inline void join(Group* group, int32_t agent) noexcept nogil:
    cdef int i
    for i in range(group.count):
        if group.agents[i] == agent:
            return
    if group.count < group.wanted:
        group.agents[group.count] = agent
        group.count += 1


cdef void add_visitors_to_goal(const Search* search, Group* group) noexcept nogil:
    """The last ones: the first agent cannot stay there until they have gone."""
    cdef int32_t place, agent = group.agents[0]
    cdef const Visits* visits = search.timetable.visits + search.step.guides[agent].table.goal
    for place in reversed(range(visits.count - 1)):
        if group.count == group.wanted or visits.at[place].end <= search.distances[agent]:
            return
        join(group, visits.at[place].agent)


cdef void add_those_in_the_way(Search* search, Group* group, int32_t agent) noexcept nogil:
    """Those that the agent would meet if it went straight to its goal from one of its stops."""
    cdef Step* step = search.step
    cdef Itinerary itinerary = search.itineraries[agent]
    cdef Stop stop = itinerary.stops[draw_below(&step.random, itinerary.count)]
    cdef const Visits* visits
    cdef moves_t moves = closer_moves(step, agent, stop.cell)
    cdef int32_t place
    while moves and group.count < group.wanted:
        for _ in range(draw_below(&step.random, count_bits(moves))):
            moves &= moves - 1
        stop = Stop(neighbour(step.graph, stop.cell, lowest_bit(moves)), stop.time + 1)
        visits = search.timetable.visits + stop.cell
        place = first_after(visits, stop.time)
        if place and visits.at[place - 1].end >= stop.time:
            join(group, visits.at[place - 1].agent)
        moves = closer_moves(step, agent, stop.cell)


cdef Status replan(Search* search, Group* group) noexcept nogil:
    """After any result but DONE, only the itineraries are in order, and not the timetable."""
    cdef Timetable* timetable = &search.timetable
    cdef Itinerary fresh[LARGEST_GROUP]
    cdef int32_t agent, latest
    cdef int64_t spare = 0  # the delay that those still to be planned may have between them
    cdef int i, place, planned = 0
    for i in range(group.count):
        place = draw_below(&search.step.random, i + 1)
        group.agents[i], group.agents[place] = group.agents[place], group.agents[i]
    for agent in group.agents[:group.count]:
        cancel(timetable, search.itineraries[agent])
        spare += delay_of(search, agent)
    cdef Status status = DONE
    while status == DONE and planned < group.count:
        agent = group.agents[planned]
        latest = <int32_t>min(search.distances[agent] + spare, FOREVER // 2)
        status = find_itinerary(timetable, agent, search.distances[agent], latest, fresh + planned)
        if status == DONE:
            spare -= arrival(fresh[planned]) - search.distances[agent]
            status = DONE if reserve(timetable, agent, fresh[planned]) else NO_MEMORY
            planned += 1
    for i in range(planned):
        agent = group.agents[i]
        if status == DONE:
            fresh[i], search.itineraries[agent] = search.itineraries[agent], fresh[i]
        elif status == NO_ROUTE:
            cancel(timetable, fresh[i])
        free(fresh[i].stops)
    if status != NO_ROUTE:
        search.delay -= spare
        return status
    for agent in group.agents[:group.count]:
        if not reserve(timetable, agent, search.itineraries[agent]):
            return NO_MEMORY
    return DONE


cdef Status find_itinerary(
    Timetable* timetable, int32_t agent, int32_t distance, int32_t latest, Itinerary* itinerary
) noexcept nogil:
    """The one that avoids all that are reserved, and comes to stay on the goal soonest.

    NO_ROUTE if that is later than `latest`. `distance` is that of the agent's start.
    """
    cdef Step* step = timetable.step
    cdef cell_t goal = step.guides[agent].table.goal
    cdef const Visits* at_goal = timetable.visits + goal
    # The last visit is by NOBODY, so the one before it is the last by an agent.
    cdef int32_t number, earliest = at_goal.at[at_goal.count - 2].end if at_goal.count > 1 else 0
    if max(earliest, distance) > latest:
        return NO_ROUTE
    cdef Arena* arena = &step.context.arena
    cdef size_t before = mark(arena)
    cdef Trip trip = Trip(
        timetable=timetable, agent=agent, earliest=earliest, latest=latest,
        block=new_block(arena, 0), labels=NULL, count=0, heap=new_heap(arena))
    cdef Label label
    step.status = DONE
    reach(&trip, Label(
        cell=step.cells.at[agent], interval=0, time=0, distance=distance, parent=-1, is_open=True))
    while step.status == DONE:
        if trip.heap.count == 0:
            step.status = NO_ROUTE
            break
        number = heap_pop(&trip.heap)
        label, trip.labels[number].is_open = trip.labels[number], False
        if label.cell == goal and label.time >= earliest:
            step.status = write_itinerary(&trip, number, itinerary)
            break
        if label.is_open:
            expand(&trip, label, number)
            timetable.effort += 4
        if step.status == DONE and should_stop(step.context, 16):
            step.status = INTERRUPTED
    release(arena, before)
    return step.status


cdef inline void reach(Trip* trip, Label label) noexcept nogil:
    cdef Visit* visit = trip.timetable.visits[label.cell].at + label.interval
    cdef Label* known = trip.labels + visit.label if visit.label < trip.count else NULL
    if known != NULL and known.cell == label.cell and known.interval == label.interval:
        if known.time <= label.time:
            return
        known.is_open = False
    trip.labels = <Label*>grow(trip.block, (<uint64_t>trip.count + 1) * sizeof(Label))
    if trip.labels == NULL or trip.count == FOREVER or not heap_make_room(&trip.heap, 1):
        trip.timetable.step.status, trip.count = NO_MEMORY, 0
        return
    trip.labels[trip.count], visit.label = label, trip.count
    cdef int32_t estimate = max(label.time + label.distance, trip.earliest)
    heap_push(&trip.heap, estimate * <double>ESTIMATE_WEIGHT + label.distance, trip.count)
    trip.count += 1


cdef inline void expand(Trip* trip, Label label, int32_t number) noexcept nogil:
    cdef Step* step = trip.timetable.step
    cdef Visit follower = trip.timetable.visits[label.cell].at[label.interval]
    cdef moves_t moves = moves_from(step.graph, label.cell)
    cdef moves_t closer = closer_moves(step, trip.agent, label.cell)
    cdef Visits* visits
    cdef cell_t there
    cdef int32_t interval, time, distance, last
    cdef int move
    while moves and step.status == DONE:
        move, moves = lowest_bit(moves), moves & (moves - 1)
        there, distance = neighbour(step.graph, label.cell, move), label.distance - 1
        if not closer & only(move):
            if label.distance >= trip.latest - label.time:
                continue
            distance = distance_aside(step, trip.agent, there, move, label.distance)
        visits = trip.timetable.visits + there
        if visits.count == 0 and not make_room(trip.timetable, visits):
            step.status = NO_MEMORY
            return
        last, time = min(follower.start, trip.latest - distance), label.time + 1
        interval = first_after(visits, time)
        while interval < visits.count and step.status == DONE:
            if interval:
                time = max(time, visits.at[interval - 1].end)
            if time > last:
                break
            if time < visits.at[interval].start and not (  # a swap with the follower
                    time == follower.start and interval and visits.at[interval - 1].end == time
                    and visits.at[interval - 1].agent == follower.agent):
                reach(trip, Label(
                    cell=there, interval=interval, time=time, distance=distance, parent=number,
                    is_open=True))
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


cdef Status write_itinerary(const Trip* trip, int32_t last, Itinerary* out) noexcept nogil:
    cdef int32_t number = last, count = 0
    while number >= 0:
        number, count = trip.labels[number].parent, count + 1
    out[0] = Itinerary(<Stop*>malloc(count * sizeof(Stop)), count)
    if out.stops == NULL:
        return NO_MEMORY
    while last >= 0:
        count -= 1
        out.stops[count] = Stop(trip.labels[last].cell, trip.labels[last].time)
        last = trip.labels[last].parent
    return DONE
