# Which kernel serves which query. A new rule must be ruled out here for each accelerator that
# does not know it; the two general kernels take it from the board.

from fastmaze._kernels.query cimport (
    AUTO, BFS, Query, has_default_rules, has_unit_steps, least_cost,
)
from fastmaze._kernels.rules cimport EIGHT, FOUR, Rules, has_costs, wraps


cdef inline bint uses_bfs(const Query* query) noexcept nogil:
    """Of the two general kernels."""
    return query.method == BFS or (query.method == AUTO and has_unit_steps(&query.terrain))


cdef inline bint may_accelerate(const Query* query) noexcept nogil:
    # On a single row or column, the accelerators' padding would outweigh the grid.
    return (query.method == AUTO and query.goals.count == 1
            and min(query.terrain.grid.rows, query.terrain.grid.cols) > 1)


cdef inline bint suits_tiles(const Query* query) noexcept nogil:
    return may_accelerate(query) and has_default_rules(&query.terrain)


cdef inline bint suits_jumps(const Query* query) noexcept nogil:
    # Its pruning needs a diagonal to be clearly longer than one straight move and shorter than two.
    cdef const Rules* rules = &query.terrain.rules
    return (may_accelerate(query) and rules.kind == EIGHT and rules.open_sides == 2
            and 1.01 < rules.diagonal < 1.99
            and not (wraps(rules) or has_costs(&query.terrain.costs)))


cdef inline bint suits_buckets(const Query* query) noexcept nogil:
    cdef const Rules* rules = &query.terrain.rules
    return (may_accelerate(query) and rules.kind == FOUR and not wraps(rules)
            and query.terrain.costs.bytes != NULL and least_cost(query) >= 1)
