# The bounds on a query's distances, with room for rounding.

from libc.float cimport DBL_EPSILON
from libc.math cimport floor

from fastmaze._kernels.domain.costs cimport cost_at, stored_cost
from fastmaze._kernels.domain.grid cimport cell_count


cdef void work_out_bounds(Query* query) noexcept nogil:
    cdef const Costs* costs = &query.terrain.costs
    cdef size_t i
    cdef cell_t cell
    query.least_cost, query.most_cost, query.opens_infinity = costs.least, costs.most, False
    for i in range(query.blocked.count, edit_count(query) if costs.type != NO_COSTS else 0):
        cell = edit_at(query, i).cell
        query.least_cost = min(query.least_cost, cost_at(costs, cell))
        query.most_cost = max(query.most_cost, cost_at(costs, cell))
        query.opens_infinity |= cost_at(costs, cell) != stored_cost(costs.data, costs.type, cell)
    query.limit, query.least_initial = query.max_distance, 0
    for i in range(query.sources.count if query.initial != NULL else 0):
        query.least_initial = min(query.least_initial, query.initial[i])
    if not has_unit_steps(query):
        query.limit = max(query.limit, query.least_initial + with_rounding(
            query, query.limit - query.least_initial, 1 + TIE_EPSILONS * (query.job & ROUTE != 0)))


cdef double with_rounding(const Query* query, double distance, int epsilons) noexcept nogil:
    cdef double terms = cell_count(&query.terrain.grid), cheapest = cheapest_move(query)
    if distance < terms * cheapest:
        terms = distance / cheapest + query.terrain.leaving.count
    cdef double error = distance * ((terms + 4) * epsilons * DBL_EPSILON)
    if error > 0.25 and distance < 2 / DBL_EPSILON and seems_whole(query):
        error = 0.25  # whole numbers add up exactly, and 1 more is too much
    return distance + error


cdef inline bint seems_whole(const Query* query) noexcept nogil:
    """Whether moves cost whole numbers, to judge by the costs that the survey has kept."""
    cdef const MoveTable* table = query.terrain.table
    cdef double[4] costs = [
        cheapest_move(query), query.least_cost * table.longest,
        query.terrain.costs.typical * table.shortest, query.most_cost * table.shortest,
    ]
    cdef double cost
    for cost in costs:
        if cost != floor(cost):
            return False
    return True
