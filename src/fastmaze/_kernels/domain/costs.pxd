# What each cell costs, read from the caller's array in its own type.

from libc.stdint cimport uint8_t

from fastmaze._kernels.domain.grid cimport COL, LAYER, ROW, Grid, Vector, cell_t, coordinates


cdef enum CostType:  # each is its size in bytes
    NO_COSTS = 0
    BYTE_COSTS = 1
    FLOAT_COSTS = 4
    DOUBLE_COSTS = 8

cdef struct Costs:
    const void* data
    CostType type
    bint mean  # a move is charged the mean of its cells, not the one that it enters
    double least, typical, most  # on the open cells
    bint is_transposed  # in Fortran order; never in a window, which is all that a kernel sees

cdef struct Shares:  # of a move's price: what each cell's cost is multiplied by, beside the length
    double left, entered, crossed


cdef inline Shares shares_of(const Costs* costs, bint crosses) noexcept nogil:
    """A move pays the mean of the cells that it enters, and with `mean` the one that it leaves. A
    knight's move crosses two."""
    cdef double each = (0.25 if crosses else 0.5) if costs.mean else (1.0 / 3 if crosses else 1)
    return Shares(each if costs.mean else 0, each, each if crosses else 0)


cdef inline Costs no_costs() noexcept nogil:
    return Costs(
        data=NULL, type=NO_COSTS, mean=False, least=1, typical=1, most=1, is_transposed=False)


cdef inline double stored_cost(const void* data, CostType type, size_t cell) noexcept nogil:
    if type == BYTE_COSTS:
        return (<const uint8_t*>data)[cell]
    if type == FLOAT_COSTS:
        return (<const float*>data)[cell]
    return (<const double*>data)[cell] if type == DOUBLE_COSTS else 1


cdef inline size_t transposed_index(const Grid* grid, Vector position) noexcept nogil:
    return ((<size_t>position.on[COL] * grid.shape[ROW] + position.on[ROW]) * grid.shape[LAYER]
            + position.on[LAYER])


cdef inline double cost_in_any_order(
    const Costs* costs, const Grid* grid, cell_t cell
) noexcept nogil:
    return stored_cost(costs.data, costs.type, transposed_index(grid, coordinates(grid, cell))
                       if costs.is_transposed else cell)


cdef inline bint is_usable(double cost) noexcept nogil:
    return 0 <= cost <= 1e290  # so that no route adds up to infinity


cdef inline bint may_overflow(const Costs* costs, double longest_move) noexcept nogil:
    """The limit is above any usable cost times a diagonal, and still finite over 2**31 moves."""
    return costs.most * longest_move > 1e295


cdef inline double cost_at(const Costs* costs, cell_t cell) noexcept nogil:
    """1 for a wall with no usable cost, so that a price that is worked out in vain is harmless."""
    cdef double cost = stored_cost(costs.data, costs.type, cell)
    return cost if is_usable(cost) else 1
