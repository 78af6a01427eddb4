# Backtracing: following each cell's predecessor, from a cell to its source or goal. The arrays may
# come from a pickle, so a stray index or a cycle is survived, as no route.

from libc.stdint cimport uint32_t

from fastmaze._kernels.domain.answer cimport reserve_route, reverse_route
from fastmaze._kernels.domain.grid cimport Vector, cell_count, coordinates
from fastmaze._kernels.domain.moves cimport COMPASS
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, fill_bytes, should_stop_at,
)


cdef cell_t follow(const Predecessors* tree, cell_t cell) noexcept nogil:
    if tree.next == NULL:
        return step_downhill(tree, cell)
    return tree.next[cell] if <size_t>tree.next[cell] < tree.count else NOWHERE


cdef inline cell_t step_downhill(const Predecessors* tree, cell_t cell) noexcept nogil:
    """By the first move that gets closest to a goal."""
    cdef Vector here = coordinates(&tree.grid, cell)
    cdef int32_t cols = tree.grid.shape[COL], steps = tree.depths[cell]
    cdef cell_t neighbour, best = cell if steps == 0 else NOWHERE
    cdef uint32_t least = steps if steps >= 0 else tree.wall_limit
    cdef int move
    for move in range(4):
        neighbour = cell + COMPASS[move][0] * cols + COMPASS[move][1]
        if (0 <= here.on[ROW] + COMPASS[move][0] < tree.grid.shape[ROW]
                and 0 <= here.on[COL] + COMPASS[move][1] < cols
                and <uint32_t>tree.depths[neighbour] < least):  # -1 becomes the largest
            if steps >= 0:  # no neighbour of a reached cell is more than one step closer
                return neighbour
            least, best = tree.depths[neighbour], neighbour
    return best


cdef Status extend_route(
    const Predecessors* tree, cell_t cell, Context* context, Route* route
) noexcept nogil:
    cdef cell_t previous = NOWHERE
    cdef size_t room = 0, longest = route.length + tree.count
    while cell != NOWHERE:
        if cell == previous:
            return DONE
        if route.length == longest:
            break
        if route.length >= room:
            if not reserve_route(route, route.length + 1, &context.arena):
                return NO_MEMORY
            room = route.block.size // sizeof(cell_t)
        route.cells[route.length] = previous = cell
        route.length += 1
        cell = follow(tree, cell)
        if should_stop_at(context, route.length):
            return INTERRUPTED
    return NO_ROUTE


cdef Status backtrace(
    const Predecessors* tree, cell_t end, Context* context, Route* route
) noexcept nogil:
    route.length = 0
    cdef Status status = extend_route(tree, end, context, route)
    reverse_route(route)
    return status


cdef Status find_roots(const Predecessors* tree, cell_t* roots, Context* context) noexcept nogil:
    cdef cell_t first, cell, following, root, chain
    cdef size_t work = 0
    if fill_bytes(roots, 0xFE, 4 * tree.count, context) != DONE:
        return INTERRUPTED
    for first in range(<cell_t>cell_count(&tree.grid)):
        # Go on to a cell whose root is known. Each cell on the way notes the one before it.
        cell, chain = first, NOWHERE
        while cell != NOWHERE and roots[cell] == UNKNOWN:
            following = follow(tree, cell)
            if following == cell:
                roots[cell] = cell
            else:
                roots[cell], chain, cell = chain, cell, following
            work += 1
            if should_stop_at(context, work):
                return INTERRUPTED
        root = roots[cell] if cell != NOWHERE else NOWHERE
        while chain != NOWHERE:
            cell, chain = chain, roots[chain]
            roots[cell] = root
    return DONE
