# What a search is asked, as the kernels see it. All of it has been validated.

from libc.stdint cimport INT32_MAX, int32_t

from fastmaze._kernels.rules cimport (
    FOUR, Costs, Rules, entry_cost, has_costs, has_unit_lengths, wraps,
)
from fastmaze._kernels.types cimport Cells, Grid


cdef enum Method:  # in the order of METHODS in _validation/options.py
    AUTO
    BFS
    DIJKSTRA
    ASTAR

cdef struct Terrain:  # the same for every query on a map
    Grid grid
    Rules rules
    Costs costs
    const int32_t* regions  # NULL, or labels: no route joins two different ones

cdef struct Query:
    Terrain terrain
    Cells sources, goals, blocked
    bint open_ends
    double max_distance
    Method method
    bint partial
    bint wants_path  # or only its distance
    bint backward    # measure travel toward the sources, not away from them


cdef inline bint has_unit_steps(const Terrain* terrain) noexcept nogil:
    return has_unit_lengths(&terrain.rules) and not has_costs(&terrain.costs)


cdef inline bint has_default_rules(const Terrain* terrain) noexcept nogil:
    return terrain.rules.kind == FOUR and not (wraps(&terrain.rules) or has_costs(&terrain.costs))


cdef inline int32_t max_steps(const Query* query) noexcept nogil:
    return <int32_t>query.max_distance if query.max_distance < INT32_MAX else INT32_MAX


cdef inline double with_rounding(double distance) noexcept nogil:
    """The most that `distance` can come to when its terms are added in another order."""
    return distance + min(distance * 1e-12, 1e-3)  # capped, so that whole numbers stay exact


cdef inline double max_total(const Query* query) noexcept nogil:
    return max_steps(query) if has_unit_steps(&query.terrain) else with_rounding(query.max_distance)


cdef inline double least_cost(const Query* query) noexcept nogil:
    """No move of this query costs less."""
    cdef const Costs* costs = &query.terrain.costs
    cdef double least = costs.least if has_costs(costs) else 1
    cdef size_t place
    if query.open_ends:
        for place in range(query.sources.count):
            least = min(least, entry_cost(costs, query.sources.at[place]))
        for place in range(query.goals.count):
            least = min(least, entry_cost(costs, query.goals.at[place]))
    return least if least > 0 else 0
