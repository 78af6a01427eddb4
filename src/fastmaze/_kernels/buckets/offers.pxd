# Listing the offers that a visited cell makes: one to each neighbour that it would improve.
# Each is written whether or not it is kept, so that there is no branch.

from libc.stdint cimport int32_t, uint32_t, uint64_t

from fastmaze._kernels.buckets.prices cimport Prices, RowPrices, price
from fastmaze._kernels.model.costs cimport CostType, stored_cost
from fastmaze._kernels.support.bits cimport bits_of, inlined


cdef extern from "lanes.h" nogil:
    size_t offer_lanes "fm_offer_lanes"(
        const void* costs, int cost_size, const double* known, double so_far, double here,
        const double* leaving, const double* entering, unsigned wanted, uint64_t first_target,
        double* totals, uint64_t* targets,
    ) noexcept

cdef struct Offers:  # with room for four more than can be kept
    double* totals
    uint64_t* targets  # the neighbour's cell; above it, twice the visited one plus its end (0 or 1)
    size_t count

cdef struct Offerer:
    const void* costs
    const uint64_t* known  # the totals so far
    uint64_t origin        # the target of a move that goes nowhere
    double so_far, here    # its distance and its cost


cdef inline inlined offer_by_moves(
    Offerer cell, CostType type, const Prices* prices, const int32_t* steps, size_t move_count,
    Offers* offers, uint64_t* around,
) noexcept nogil:
    """`around` gathers the bits of the neighbours' totals."""
    cdef size_t move
    cdef uint64_t target
    cdef double total
    for move in range(move_count):
        target = cell.origin + steps[move]
        total = cell.so_far + price(
            prices, move, cell.here, stored_cost(cell.costs, type, <uint32_t>target))
        offers.totals[offers.count], offers.targets[offers.count] = total, target
        offers.count += bits_of(total) < cell.known[<uint32_t>target]
        around[0] |= cell.known[<uint32_t>target]


cdef inline inlined offer_by_rows(
    Offerer cell, CostType type, const Prices* prices, bint avx2, Offers* offers
) noexcept nogil:
    """Needs every move to be allowed, and one more cell after the last that any reaches."""
    cdef const RowPrices* row
    cdef size_t place, lane, first
    cdef double total
    for place in range(prices.row_count):
        row = &prices.rows[place]
        first = <uint32_t>(cell.origin + row.step)
        if avx2:
            offers.count += offer_lanes(
                <const void*>(<size_t>cell.costs + first * <int>type), type,
                <const double*>cell.known + first, cell.so_far, cell.here, row.leaving,
                row.entering, row.lanes, cell.origin + row.step, offers.totals + offers.count,
                offers.targets + offers.count)
            continue
        for lane in range(3):
            total = cell.so_far + (row.leaving[lane] * cell.here + row.entering[lane] * stored_cost(
                cell.costs, type, first + lane))
            offers.totals[offers.count] = total
            offers.targets[offers.count] = cell.origin + row.step + lane
            offers.count += row.lanes >> lane & (bits_of(total) < cell.known[first + lane])
