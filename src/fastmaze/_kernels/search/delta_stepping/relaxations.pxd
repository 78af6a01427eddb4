# Listing the relaxations from a visited cell: one for each neighbour whose distance it would lower.
# Each is written whether or not it is kept, so that there is no branch.

from libc.stdint cimport int32_t, uint32_t, uint64_t

from fastmaze._kernels.domain.board cimport steps_before_rules
from fastmaze._kernels.domain.costs cimport CostType, stored_cost
from fastmaze._kernels.search.delta_stepping.reduced_costs cimport (
    MOST_DELTA_MOVES, ReducedCosts, RowCosts, reduced_cost,
)
from fastmaze._kernels.support.bits cimport bits_of, inlined


cdef extern from "lanes.h" nogil:
    size_t relax_lanes "fm_relax_lanes"(
        const void* costs, int cost_size, const double* known, double so_far, double here,
        const double* leaving, const double* entering, const double* drops, unsigned wanted,
        uint64_t first_target, double* distances, uint64_t* targets,
    ) noexcept

cdef struct Relaxations:  # with room for four more than can be kept
    double* distances
    uint64_t* targets  # see `new_target`
    size_t count

cdef struct Expanded:
    const void* costs
    const uint64_t* known  # the distances so far
    uint64_t origin        # the target of a move that goes nowhere
    double so_far, here    # its distance and its cost


cdef inline uint64_t new_target(uint64_t visited, uint64_t side, uint32_t neighbour) noexcept nogil:
    """All three in one word, with the neighbour in the low half, so that a step can be added."""
    return (2 * visited + side) << 32 | neighbour


cdef inline int32_t visited_in(uint64_t target) noexcept nogil:
    return <int32_t>(target >> 33)


cdef inline bint is_from_goal(uint64_t target) noexcept nogil:
    return target >> 32 & 1


cdef inline inlined relax_by_moves(
    Expanded cell, CostType type, const ReducedCosts* reduced, const int32_t* steps,
    size_t move_count, Relaxations* found, uint64_t* around,
) noexcept nogil:
    """`around` gathers the bits of the neighbours' distances."""
    cdef size_t move
    cdef uint64_t target
    cdef double distance
    for move in range(move_count):
        target = cell.origin + steps[move]
        distance = cell.so_far + reduced_cost(
            reduced, move, cell.here, stored_cost(cell.costs, type, <uint32_t>target))
        found.distances[found.count], found.targets[found.count] = distance, target
        found.count += bits_of(distance) < cell.known[<uint32_t>target]
        around[0] |= cell.known[<uint32_t>target]


cdef inline inlined relax_by_lengths(
    Expanded cell, CostType type, const ReducedCosts* reduced, const int32_t* steps,
    size_t move_count, Relaxations* found, uint64_t* around,
) noexcept nogil:
    """As `relax_by_moves`, where `reduced.varies`."""
    cdef const int32_t* beside = steps_before_rules(&reduced.board, <uint32_t>cell.origin)
    cdef const double* lengths = reduced.board.lengths
    cdef double theirs[MOST_DELTA_MOVES]
    cdef size_t move, first_crossing = reduced.first_crossing
    cdef uint64_t target
    cdef double mean, distance
    for move in range(move_count):
        target = cell.origin + steps[move]
        theirs[move] = stored_cost(cell.costs, type, <uint32_t>(cell.origin + beside[move]))
        mean = reduced.leaving[move] * cell.here + reduced.entering[move] * theirs[move]
        if move >= first_crossing:
            mean += reduced.crossing * (
                theirs[reduced.crossed[move][0]] + theirs[reduced.crossed[move][1]])
        distance = cell.so_far + (lengths[move] * mean - reduced.drops[move])
        found.distances[found.count], found.targets[found.count] = distance, target
        found.count += (bits_of(distance) < cell.known[<uint32_t>target]) & (steps[move] != 0)
        around[0] |= cell.known[<uint32_t>target]


cdef inline inlined relax_by_rows(
    Expanded cell, CostType type, const ReducedCosts* reduced, size_t row_count, size_t walls,
    bint avx2, Relaxations* found, uint64_t* around,
) noexcept nogil:
    """Needs `walls` to be all that forbids a move, and one more cell after the last that any
    reaches. `around` may be NULL, and may gather a few cells too many."""
    cdef const RowCosts* row
    cdef size_t i, lane, first
    cdef double distance
    for i in range(row_count):
        row = &reduced.rows[i]
        first = <uint32_t>(cell.origin + row.step)
        if around != NULL:
            around[0] |= cell.known[first] | cell.known[first + 1] | cell.known[first + 2]
        if avx2:
            found.count += relax_lanes(
                <const void*>(<size_t>cell.costs + first * <int>type), type,
                <const double*>cell.known + first, cell.so_far, cell.here, row.leaving,
                row.entering, row.drops, row.lanes[walls], cell.origin + row.step,
                found.distances + found.count, found.targets + found.count)
            continue
        for lane in range(3):
            distance = cell.so_far + (
                row.leaving[lane] * cell.here - row.drops[lane]
                + row.entering[lane] * stored_cost(cell.costs, type, first + lane))
            found.distances[found.count] = distance
            found.targets[found.count] = cell.origin + row.step + lane
            found.count += row.lanes[walls] >> lane & (bits_of(distance) < cell.known[first + lane])
