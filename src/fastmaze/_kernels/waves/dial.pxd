# Four moves over costs: the two waves, with a queue for each tick of a clock (Dial's algorithm).
#
# A tick is no longer than the least cost, and a cell costs the same from every side. So the tick in
# which a cell is first reached settles its distance, and it is queued but once. Each wave counts
# the cost of the cell that it has reached, and both go by one clock; so the route crosses between
# the two neighbours whose distances have the least sum. Distances are in ticks.

from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.model.costs cimport BYTE_COSTS
from fastmaze._kernels.model.grid cimport Route, reverse_route
from fastmaze._kernels.model.query cimport PATH, Query
from fastmaze._kernels.support.interrupt cimport should_stop, should_stop_at
from fastmaze._kernels.support.scratch cimport ROUTE, SEARCH_STATE, Scratch, extend, reserve
from fastmaze._kernels.support.status cimport (
    DONE, INTERRUPTED, LEFT_WINDOW, NO_MEMORY, NO_ROUTE, Status,
)
from fastmaze._kernels.waves.clock cimport Clock, Stack, skip_empty_stacks, start_clock
from fastmaze._kernels.waves.frontier cimport CELLS_AT_A_TIME, Entry, entry_of, high_half
from fastmaze._kernels.waves.padded cimport (
    BACKWARD, FORWARD, NOTE, Padded, has_reached_cut, lay_padded, padded_index, step_of,
)
from fastmaze._kernels.waves.tolls cimport (
    Tolls, move_from_nearest, open_tolls, queue_end, queue_found,
)


cdef enum:
    END = 4 * NOTE  # the note of the start and the goal; byte costs trace back by the others' moves
    AT_BORDER = 8 * NOTE  # expanded beside the other wave
    STATE_COUNT = 16 * NOTE

cdef struct Dial:  # an entry's high half is its cell
    Padded padded
    Tolls tolls
    double best
    Entry crossing[2]
    size_t found_count
    Entry found[4 * CELLS_AT_A_TIME + 1]
    uint8_t growth[STATE_COUNT]  # as in search.pxd
    uint8_t after[2][4][STATE_COUNT]
    Clock clock


cdef inline Status dial_search(const Query* query, Scratch* scratch, Route* route) noexcept nogil:
    """Needs a start that is not the goal."""
    cdef Dial* dial = <Dial*>reserve(scratch, SEARCH_STATE, sizeof(Dial))
    cdef Status status = set_up(dial, query, scratch) if dial != NULL else NO_MEMORY
    if status == DONE:
        status = run_clock(dial, query, scratch)
    if status != DONE:
        return status
    if query.clearance != INT32_MAX and has_reached_cut(&dial.padded, query):
        return LEFT_WINDOW
    route.distance = dial.best / dial.tolls.ticks_a_unit * query.terrain.table.shortest
    if dial.best == INFINITY or route.distance > query.limit:
        return NO_ROUTE
    return trace(dial, scratch, route) if query.job == PATH else DONE


cdef inline Status set_up(Dial* dial, const Query* query, Scratch* scratch) noexcept nogil:
    cdef Status status = lay_padded(&dial.padded, query, scratch)
    if status != DONE or not open_tolls(&dial.tolls, &dial.padded, query, scratch):
        return NO_MEMORY if status == DONE else status
    dial.best = INFINITY
    start_clock(&dial.clock, dial.tolls.most_ticks, scratch)
    memset(dial.growth, 0, sizeof(dial.growth))
    dial.growth[0] = sizeof(Entry)
    cdef int side, move, state
    cdef int32_t cell, index
    for side in range(2):
        for move in range(4):
            for state in range(STATE_COUNT):
                dial.after[side][move][state] = state
            dial.after[side][move][0] = (FORWARD << side) + NOTE * move
        cell = query.goals.at[0] if side else query.sources.at[0]
        index = padded_index(&dial.padded, cell)
        dial.padded.states[index] = (FORWARD << side) + END
        if not queue_end(&dial.tolls, entry_of(index, cell), side, &dial.clock):
            return NO_MEMORY
    return DONE


cdef inline Status run_clock(Dial* dial, const Query* query, Scratch* scratch) noexcept nogil:
    cdef int64_t last_moved[2]
    cdef int64_t now = 0, most_ticks = dial.tolls.most_ticks
    cdef double limit = query.limit / query.terrain.table.shortest * dial.tolls.ticks_a_unit
    cdef unsigned waves
    last_moved[0] = last_moved[1] = 0
    # The two distances of a crossing differ by a cost at most, and it is seen at the later one.
    while 2 * now - most_ticks < dial.best and 2 * now - most_ticks <= limit:
        waves = expand_some(dial)
        if not queue_found(&dial.tolls, dial.found, dial.found_count, &dial.clock):
            return NO_MEMORY
        if should_stop(scratch, 8 * (dial.found_count + 1)):
            return INTERRUPTED
        if waves & FORWARD:
            last_moved[0] = now
        if waves & BACKWARD:
            last_moved[1] = now
        if now > min(last_moved[0], last_moved[1]) + 2 * most_ticks:  # a wave has died out
            break
        skip_empty_stacks(&dial.clock)
        now = dial.clock.now
    return DONE


cdef inline unsigned expand_some(Dial* dial) noexcept nogil:
    """Of the cells whose tick is now. Returns the states of them all, or-ed together."""
    cdef Entry cell = 0, right = step_of(&dial.padded, 0), down = step_of(&dial.padded, 1)
    cdef Entry[4] steps = [right, down, -right, -down]
    cdef size_t number = dial.clock.now & dial.clock.mask
    cdef Stack* stack = &dial.clock.stacks[number]
    cdef const Entry* top = dial.clock.pool + stack.top
    cdef const Entry* pause = top - min(stack.top - stack.bottom, <size_t>CELLS_AT_A_TIME)
    cdef Entry* tail = dial.found
    cdef uint8_t* all_states = dial.padded.states
    cdef uint8_t* here
    cdef size_t states[4]
    cdef size_t move, own = 0, around = 0, waves = 0
    while top != pause:
        top -= 1
        cell = top[0]
        here = all_states + <uint32_t>cell
        own, around = here[0], 0
        for move in range(4):
            states[move] = here[<int32_t>steps[move]]
            around |= states[move]
        for move in range(4):
            here[<int32_t>steps[move]] = dial.after[own // BACKWARD % 2][move][states[move]]
            tail[0] = cell + steps[move]
            tail = <Entry*>(<char*>tail + dial.growth[states[move]])
        waves |= own
        if around & ~own & (FORWARD | BACKWARD):
            break
    stack.top, dial.found_count = top - dial.clock.pool, tail - dial.found
    dial.clock.filled[number] = stack.top != stack.bottom
    if around & ~own & (FORWARD | BACKWARD):
        cross_from(dial, cell)
    return <unsigned>waves


cdef inline void cross_from(Dial* dial, Entry cell) noexcept nogil:
    """Of two neighbours in different waves, the first here leaves its distance for the second."""
    cdef uint8_t* states = dial.padded.states
    cdef double* totals = dial.tolls.totals
    cdef int move, side = states[<int32_t>cell] // BACKWARD % 2
    cdef Entry other
    cdef double total
    states[<int32_t>cell] |= AT_BORDER
    if dial.tolls.type == BYTE_COSTS:
        totals[<int32_t>cell] = dial.clock.now
    for move in range(4):
        other = cell + step_of(&dial.padded, move)
        if states[<int32_t>other] & AT_BORDER and states[<int32_t>other] & BACKWARD >> side:
            total = totals[<int32_t>cell] + totals[<int32_t>other]
            if total < dial.best:
                dial.best, dial.crossing[side], dial.crossing[1 - side] = total, cell, other


cdef inline Status trace(const Dial* dial, Scratch* scratch, Route* route) noexcept nogil:
    cdef Entry cell
    cdef int side, state = 0
    route.length = 0
    for side in range(2):
        cell, state = dial.crossing[side], 0
        while not state & END:
            route.cells = <int32_t*>extend(scratch, ROUTE, 4 * (<uint64_t>route.length + 1))
            if route.cells == NULL:
                return NO_MEMORY
            route.cells[route.length] = high_half(cell)
            route.length += 1
            state = dial.padded.states[<uint32_t>cell]
            cell -= step_of(&dial.padded, state // NOTE % 4 if dial.tolls.type == BYTE_COSTS
                            else move_from_nearest(&dial.tolls, <int32_t>cell))
            if should_stop_at(scratch, route.length):
                return INTERRUPTED
        if side == 0:
            reverse_route(route)
    return DONE
