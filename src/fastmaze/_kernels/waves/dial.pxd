# Four moves over costs of 1 to 255: the two waves, with a queue for each distance (Dial's).
#
# A cell costs the same from every side, so the first route to reach it is the best, and no
# distances are compared. Each wave counts the cost of the cell that it has reached, and both go by
# one clock; so the route crosses between the two neighbours whose distances have the least sum.

from libc.stdint cimport (
    INT32_MAX, INT64_MAX, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t,
)
from libc.string cimport memset

from fastmaze._kernels.model.grid cimport COL, Route, cell_count, reverse_route
from fastmaze._kernels.model.query cimport PATH, Query
from fastmaze._kernels.support.interrupt cimport should_stop, should_stop_at
from fastmaze._kernels.support.scratch cimport DISTANCES, ROUTE, Scratch, extend, reserve
from fastmaze._kernels.support.status cimport (
    DONE, INTERRUPTED, LEFT_WINDOW, NO_MEMORY, NO_ROUTE, Status,
)
from fastmaze._kernels.waves.clock cimport Clock, Stack, push, skip_empty_stacks, start_clock
from fastmaze._kernels.waves.frontier cimport CELLS_AT_A_TIME, Entry, entry_of, high_half
from fastmaze._kernels.waves.padded cimport (
    BACKWARD, FORWARD, NOTE, Padded, has_reached_cut, lay_padded, padded_index,
)


cdef enum:
    END = 4 * NOTE    # the note of the start and the goal; others note the move that entered them
    DATED = 8 * NOTE  # its distance is in `dates`
    STATE_COUNT = 16 * NOTE

cdef struct Dial:  # an entry's high half is its cell
    Padded padded
    const uint8_t* costs
    uint16_t* dates  # the low bits of a distance, only for cells beside the other wave
    int64_t best
    Entry crossing[2]
    size_t found_count
    Entry found[4 * CELLS_AT_A_TIME + 1]
    uint8_t growth[STATE_COUNT]  # as in search.pxd
    uint8_t after[2][4][STATE_COUNT]
    Clock clock


cdef inline Status dial_search(const Query* query, Scratch* scratch, Route* route) noexcept nogil:
    """Needs a start that is not the goal."""
    cdef Dial dial
    cdef Status status = set_up(&dial, query, scratch)
    if status == DONE:
        status = run_clock(&dial, query, scratch)
    if status != DONE:
        return status
    if query.clearance != INT32_MAX and has_reached_cut(&dial.padded, query):
        return LEFT_WINDOW
    route.distance = dial.best * query.terrain.table.shortest
    if dial.best == INT64_MAX or route.distance > query.limit:
        return NO_ROUTE
    return trace(&dial, scratch, route) if query.job == PATH else DONE


cdef inline Status set_up(Dial* dial, const Query* query, Scratch* scratch) noexcept nogil:
    cdef Status status = lay_padded(&dial.padded, query, scratch)
    dial.dates = <uint16_t*>reserve(
        scratch, DISTANCES, 2 * <uint64_t>cell_count(&query.terrain.grid))
    if status != DONE or dial.dates == NULL:
        return NO_MEMORY if status == DONE else status
    dial.costs, dial.best = <const uint8_t*>query.terrain.costs.data, INT64_MAX
    start_clock(&dial.clock, <uint8_t>query.most_cost, scratch)
    memset(dial.growth, 0, sizeof(dial.growth))
    dial.growth[0] = sizeof(Entry)
    cdef int side, move, state
    cdef int32_t cell
    for side in range(2):
        for move in range(4):
            for state in range(STATE_COUNT):
                dial.after[side][move][state] = state
            dial.after[side][move][0] = (FORWARD << side) + NOTE * move
        cell = query.goals.at[0] if side else query.sources.at[0]
        dial.padded.states[padded_index(&dial.padded, cell)] = (FORWARD << side) + END
        if not push(&dial.clock, side * dial.costs[cell] & dial.clock.last,  # the start is free
                    entry_of(padded_index(&dial.padded, cell), cell)):
            return NO_MEMORY
    return DONE


cdef inline Status run_clock(Dial* dial, const Query* query, Scratch* scratch) noexcept nogil:
    cdef int64_t last_moved[2]
    cdef int64_t now = 0, dearest = <int64_t>query.most_cost
    cdef double limit = query.limit / query.terrain.table.shortest
    cdef unsigned waves
    last_moved[0] = last_moved[1] = 0
    # The two distances of a crossing differ by a cost at most, and it is seen at the later one.
    while 2 * now - dearest < dial.best and 2 * now - dearest <= limit:
        waves = expand_some(dial)
        if not queue_found(dial):
            return NO_MEMORY
        if should_stop(scratch, 8 * (dial.found_count + 1)):
            return INTERRUPTED
        if waves & FORWARD:
            last_moved[0] = now
        if waves & BACKWARD:
            last_moved[1] = now
        if now > min(last_moved[0], last_moved[1]) + 2 * dearest:  # a wave has died out
            break
        skip_empty_stacks(&dial.clock)
        now = dial.clock.now
    return DONE


cdef inline unsigned expand_some(Dial* dial) noexcept nogil:
    """Of the cells whose distance is now. Returns the states of them all, or-ed together."""
    cdef Entry right = entry_of(1, 1)
    cdef Entry cell = 0, down = entry_of(dial.padded.outer.shape[COL], dial.padded.grid.shape[COL])
    cdef Entry[4] steps = [right, down, -right, -down]
    cdef size_t number = dial.clock.now & dial.clock.last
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


cdef inline bint queue_found(Dial* dial) noexcept nogil:
    """False if memory ran out."""
    cdef const uint8_t* costs = dial.costs
    cdef size_t now = dial.clock.now, last = dial.clock.last
    cdef Entry cell
    for cell in dial.found[:dial.found_count]:
        if not push(&dial.clock, now + costs[high_half(cell)] & last, cell):
            return False
    return True


cdef inline Entry step_of(const Dial* dial, int move) noexcept nogil:
    cdef Entry down = entry_of(dial.padded.outer.shape[COL], dial.padded.grid.shape[COL])
    return (down if move % 2 else entry_of(1, 1)) * (1 if move < 2 else -1)


cdef inline void cross_from(Dial* dial, Entry cell) noexcept nogil:
    """Of two neighbours in different waves, the first here leaves its distance for the second."""
    cdef uint8_t* states = dial.padded.states
    cdef int move, side = states[<uint32_t>cell] // BACKWARD % 2
    cdef Entry other
    cdef int64_t total, now = dial.clock.now
    states[<uint32_t>cell] |= DATED
    dial.dates[high_half(cell)] = <uint16_t>now
    for move in range(4):
        other = cell + step_of(dial, move)
        if states[<int32_t>other] & DATED and states[<int32_t>other] & BACKWARD >> side:
            total = 2 * now + <int16_t>(dial.dates[high_half(other)] - now)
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
            cell -= step_of(dial, state // NOTE % 4)
            if should_stop_at(scratch, route.length):
                return INTERRUPTED
        if side == 0:
            reverse_route(route)
    return DONE
