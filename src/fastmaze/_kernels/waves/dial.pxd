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
from fastmaze._kernels.support.bits cimport inlined, load_word
from fastmaze._kernels.support.interrupt cimport should_stop, should_stop_at
from fastmaze._kernels.support.scratch cimport (
    DISTANCES, PARENTS, QUEUE, ROUTE, Scratch, extend, reserve,
)
from fastmaze._kernels.support.status cimport (
    DONE, INTERRUPTED, LEFT_WINDOW, NO_MEMORY, NO_ROUTE, Status,
)
from fastmaze._kernels.waves.frontier cimport CELLS_AT_A_TIME, Entry, entry_of, high_half
from fastmaze._kernels.waves.padded cimport (
    BACKWARD, FORWARD, NOTE, Padded, has_reached_cut, lay_padded, padded_index,
)


cdef enum:
    TURN = 256  # of the clock: no cost reaches a full turn ahead
    END = 4 * NOTE  # the note of the start and the goal; others note the move that entered them

cdef struct Dial:
    Padded padded
    const uint8_t* costs
    Entry* found      # in the order found, from 1 on; a high half is the cell
    uint32_t* below   # for each of those, the next in its queue, or 0
    uint16_t* clocks  # each cell's distance, in its low bits
    uint32_t count
    int64_t now, best
    Entry crossing[2]
    uint32_t tops[TURN]
    uint8_t filled[TURN]
    uint8_t growth[64]  # for each state, as in search.pxd
    uint8_t after[2][4][64]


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
    cdef uint64_t count = cell_count(&query.terrain.grid)
    dial.found = <Entry*>reserve(scratch, QUEUE, 8 * (count + 4))
    dial.below = <uint32_t*>reserve(scratch, PARENTS, 4 * (count + 4))
    dial.clocks = <uint16_t*>reserve(scratch, DISTANCES, 2 * count)
    if status != DONE or dial.found == NULL or dial.below == NULL or dial.clocks == NULL:
        return NO_MEMORY if status == DONE else status
    dial.costs, dial.now, dial.best = <const uint8_t*>query.terrain.costs.data, 0, INT64_MAX
    memset(dial.tops, 0, sizeof(dial.tops))
    memset(dial.filled, 0, sizeof(dial.filled))
    memset(dial.growth, 0, sizeof(dial.growth))
    dial.growth[0] = sizeof(Entry)
    cdef int side, move, state
    cdef int32_t cell
    for side in range(2):
        for move in range(4):
            for state in range(64):
                dial.after[side][move][state] = state
            dial.after[side][move][0] = (FORWARD << side) + NOTE * move
        cell = query.goals.at[0] if side else query.sources.at[0]
        dial.found[1 + side] = entry_of(padded_index(&dial.padded, cell), cell)
        dial.padded.states[padded_index(&dial.padded, cell)] = (FORWARD << side) + END
    dial.tops[0], dial.filled[0], dial.below[1] = 1, True, 0  # the start itself costs nothing
    dial.clocks[query.sources.at[0]], dial.count = 0, 2
    queue_found(dial, 3)
    return DONE


cdef inline Status run_clock(Dial* dial, const Query* query, Scratch* scratch) noexcept nogil:
    cdef int64_t last_moved[2]
    cdef int64_t dearest = <int64_t>query.most_cost
    cdef double limit = query.limit / query.terrain.table.shortest
    cdef uint32_t waves, before
    last_moved[0] = last_moved[1] = 0
    # The two distances of a crossing differ by a cost at most, and it is seen at the later one.
    while 2 * dial.now - dearest < dial.best and 2 * dial.now - dearest <= limit:
        before = dial.count
        waves = expand_some(dial)
        if should_stop(scratch, 8 * (dial.count - before + 1)):
            return INTERRUPTED
        if waves & FORWARD:
            last_moved[0] = dial.now
        if waves & BACKWARD:
            last_moved[1] = dial.now
        if dial.now > min(last_moved[0], last_moved[1]) + 2 * dearest:  # a wave has died out
            break
        skip_empty_queues(dial)
    return DONE


cdef inline void skip_empty_queues(Dial* dial) noexcept nogil:
    cdef uint64_t now = dial.now, last = now + TURN
    while not dial.filled[now % TURN] and now < last:
        now += 8 if now % 8 == 0 and not load_word(dial.filled + now % TURN) else 1
    dial.now = now


cdef inline unsigned expand_some(Dial* dial) noexcept nogil:
    """Of the cells whose distance is now. Returns the states of them all, or-ed together."""
    cdef Entry right = entry_of(1, 1)
    cdef Entry cell = 0, down = entry_of(dial.padded.outer.shape[COL], dial.padded.grid.shape[COL])
    cdef Entry[4] steps = [right, down, -right, -down]
    cdef Entry* found = dial.found
    cdef Entry* tail = found + dial.count
    cdef Entry* pause = tail + CELLS_AT_A_TIME
    cdef const uint32_t* below = dial.below
    cdef uint8_t* all_states = dial.padded.states
    cdef uint8_t* here
    cdef size_t states[4]
    cdef size_t move, own = 0, around = 0, waves = 0
    cdef uint32_t number = dial.tops[dial.now % TURN]
    while number and tail < pause:
        cell, number = found[number], below[number]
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
    dial.tops[dial.now % TURN], dial.filled[dial.now % TURN] = number, number != 0
    queue_found(dial, <uint32_t>(tail - found))
    if around & ~own & (FORWARD | BACKWARD):
        cross_from(dial, cell)
    return <unsigned>waves


cdef inline inlined queue_found(Dial* dial, uint32_t count) noexcept nogil:
    cdef const Entry* found = dial.found
    cdef const uint8_t* costs = dial.costs
    cdef uint32_t* below = dial.below
    cdef uint16_t* clocks = dial.clocks
    cdef uint32_t number, clock, now = <uint32_t>dial.now
    for number in range(dial.count, count):
        clock = now + costs[high_half(found[number])]
        clocks[high_half(found[number])] = <uint16_t>clock
        below[number], dial.tops[clock % TURN] = dial.tops[clock % TURN], number
        dial.filled[clock % TURN] = True
    dial.count = count


cdef inline Entry step_of(const Dial* dial, int move) noexcept nogil:
    cdef Entry down = entry_of(dial.padded.outer.shape[COL], dial.padded.grid.shape[COL])
    return (down if move % 2 else entry_of(1, 1)) * (1 if move < 2 else -1)


cdef inline void cross_from(Dial* dial, Entry cell) noexcept nogil:
    cdef int move, side = dial.padded.states[<uint32_t>cell] // BACKWARD % 2
    cdef Entry other
    cdef int64_t total
    for move in range(4):
        other = cell + step_of(dial, move)
        if dial.padded.states[<int32_t>other] & BACKWARD >> side:
            total = 2 * dial.now + <int16_t>(dial.clocks[high_half(other)] - dial.now)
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
