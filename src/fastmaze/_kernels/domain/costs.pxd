# What each cell or move costs, read from the caller's array in its own type.

from libc.stdint cimport uint8_t

from fastmaze._kernels.domain.grid cimport AXES, COL, LAYER, ROW, Vector, cell_t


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

cdef struct MoveCosts:  # the length of each move from each cell; a broadcast axis has stride 0
    const char* data    # NULL if the move table has the lengths
    CostType type
    Py_ssize_t strides[AXES + 1]


cdef inline const char* move_costs_at(const MoveCosts* costs, Vector position) noexcept nogil:
    return costs.data + (position.on[LAYER] * costs.strides[LAYER]
                         + position.on[ROW] * costs.strides[ROW]
                         + position.on[COL] * costs.strides[COL])


cdef inline Costs no_costs() noexcept nogil:
    return Costs(NULL, NO_COSTS, False, 1, 1, 1)


cdef inline double stored_cost(const void* data, CostType type, size_t cell) noexcept nogil:
    if type == BYTE_COSTS:
        return (<const uint8_t*>data)[cell]
    if type == FLOAT_COSTS:
        return (<const float*>data)[cell]
    return (<const double*>data)[cell] if type == DOUBLE_COSTS else 1


cdef inline bint is_usable(double cost) noexcept nogil:
    return 0 <= cost <= 1e290  # so that no route adds up to infinity


cdef inline double cost_at(const Costs* costs, cell_t cell) noexcept nogil:
    """Any other value belongs to a wall, which costs 1 if `open_ends` has opened it."""
    cdef double cost = stored_cost(costs.data, costs.type, cell)
    return cost if is_usable(cost) else 1
