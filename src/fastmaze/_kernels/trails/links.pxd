# Following the links that a search left, from a cell to its source or goal. The arrays may come
# from a pickle, so a stray index or a cycle is survived, as no route.

from libc.stdint cimport int32_t, uint32_t, uint64_t

from fastmaze._kernels.model.grid cimport (
    COL, ROW, Grid, Point, Route, cell_count, point_at, reverse_route,
)
from fastmaze._kernels.model.moves cimport COMPASS
from fastmaze._kernels.support.interrupt cimport fill_bytes, should_stop_at
from fastmaze._kernels.support.scratch cimport ROUTE, Scratch, extend
from fastmaze._kernels.support.status cimport DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, Status


cdef enum:
    NOWHERE = -1
    UNKNOWN = -0x01010102  # a root not yet looked for: four bytes of 0xFE

cdef struct Links:
    Grid grid
    size_t count          # of nodes
    const int32_t* next   # each one's parent or next step; NULL for four moves, which can use:
    const int32_t* steps  # the distance to the nearest goal
    int32_t wall_limit    # an unreached cell may step to one with fewer steps than this


cdef inline Links parent_links(const int32_t* parent, size_t count) noexcept nogil:
    cdef Links links
    links.grid.shape[0] = links.grid.shape[ROW] = links.grid.shape[COL] = 1
    links.count, links.next, links.steps, links.wall_limit = count, parent, NULL, 0
    return links


cdef inline int32_t follow(const Links* links, int32_t cell) noexcept nogil:
    """The next cell: `cell` itself at the end, or NOWHERE."""
    if links.next == NULL:
        return step_downhill(links, cell)
    return links.next[cell] if <size_t>links.next[cell] < links.count else NOWHERE


cdef inline int32_t step_downhill(const Links* links, int32_t cell) noexcept nogil:
    """By the first move that gets closest to a goal."""
    cdef Point here = point_at(&links.grid, cell)
    cdef int32_t cols = links.grid.shape[COL], steps = links.steps[cell]
    cdef int32_t neighbour, best = cell if steps == 0 else NOWHERE
    cdef uint32_t least = steps if steps >= 0 else links.wall_limit
    cdef int move
    for move in range(4):
        neighbour = cell + COMPASS[move][0] * cols + COMPASS[move][1]
        if (0 <= here.row + COMPASS[move][0] < links.grid.shape[ROW]
                and 0 <= here.col + COMPASS[move][1] < cols
                and <uint32_t>links.steps[neighbour] < least):  # -1 becomes the largest
            if steps >= 0:  # no neighbour of a reached cell is more than one step closer
                return neighbour
            least, best = links.steps[neighbour], neighbour
    return best


cdef inline Status extend_route(
    const Links* links, int32_t cell, Scratch* scratch, Route* route
) noexcept nogil:
    """Add `cell`, and those that it leads to."""
    cdef int32_t previous = NOWHERE
    cdef size_t room = 0, longest = route.length + links.count
    while cell != NOWHERE:
        if cell == previous:
            return DONE
        if route.length == longest:
            break
        if route.length >= room:
            route.cells = <int32_t*>extend(scratch, ROUTE, 4 * (<uint64_t>route.length + 1))
            room = scratch.sizes[<int>ROUTE] // 4
            if route.cells == NULL:
                return NO_MEMORY
        route.cells[route.length] = previous = cell
        route.length += 1
        cell = follow(links, cell)
        if should_stop_at(scratch, route.length):
            return INTERRUPTED
    return NO_ROUTE


cdef inline Status backtrace(
    const Links* links, int32_t end, Scratch* scratch, Route* route
) noexcept nogil:
    """The route to `end` from the cell that is its own parent."""
    route.length = 0
    cdef Status status = extend_route(links, end, scratch, route)
    reverse_route(route)
    return status


cdef inline Status find_roots(const Links* links, int32_t* roots, Scratch* scratch) noexcept nogil:
    """Where each cell's links end, or NOWHERE."""
    cdef int32_t first, cell, following, root, trail
    cdef size_t work = 0
    if fill_bytes(roots, 0xFE, 4 * links.count, scratch) != DONE:
        return INTERRUPTED
    for first in range(<int32_t>cell_count(&links.grid)):
        # Go on to a cell whose root is known. Each cell on the way notes the one before it.
        cell, trail = first, NOWHERE
        while cell != NOWHERE and roots[cell] == UNKNOWN:
            following = follow(links, cell)
            if following == cell:
                roots[cell] = cell
            else:
                roots[cell], trail, cell = trail, cell, following
            work += 1
            if should_stop_at(scratch, work):
                return INTERRUPTED
        root = roots[cell] if cell != NOWHERE else NOWHERE
        while trail != NOWHERE:
            cell, trail = trail, roots[trail]
            roots[cell] = root
    return DONE
