# What a search leaves behind. Whatever lies in the arena lasts until the caller releases it.

from libc.math cimport INFINITY
from libc.stdint cimport int16_t, int32_t, int64_t, uint64_t

from fastmaze._kernels.containers.arena cimport Arena, Block, grow, new_block
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.domain.query cimport PATH, Query, cheapest_move
from fastmaze._kernels.support.context cimport Status


cdef struct Route:
    cell_t* cells
    size_t length
    double distance
    Block* block  # that holds the cells; NULL until there are any

cdef struct Tree:  # of shortest routes. Each array has a slot for every cell, and may be NULL
    cell_t* parent     # a source is its own parent. In a flow, this is the next step
    int32_t* depths    # the distances with unit steps
    double* distances  # and otherwise
    cell_t* order      # the cells as visited
    size_t visited
    cell_t found       # the goal that ended the search, or -1
    double found_distance
    int16_t* headings  # for EIKONAL; see marching.pxd

cdef struct Regions:
    int32_t* labels  # the caller's, one a cell
    int64_t* sizes   # sizes[0] counts the walls
    size_t count     # of regions

cdef enum:  # the arrays of a tree that a kernel fills, beside the distances
    NO_ARRAYS = 0
    WITH_PARENTS = 1
    WITH_ORDER = 2

cdef struct Answer:  # the query's job says which part is meant; PAIRS fills `tree.distances`
    Route route
    Tree tree
    Regions regions
    # For a field: gives `tree` arrays of the window's shape, in the caller's own memory.
    Status (*provide)(void* owner, const Query* window, unsigned arrays, Tree* tree) noexcept nogil
    void* owner


cdef inline Route empty_route() noexcept nogil:
    return Route(cells=NULL, length=0, distance=0, block=NULL)


cdef inline bint reserve_route(Route* route, uint64_t length, Arena* arena) noexcept nogil:
    """Make room for so many cells in all, which is one or more. False if memory ran out."""
    if route.block == NULL:
        route.block = new_block(arena, length * sizeof(cell_t))
    route.cells = <cell_t*>grow(route.block, length * sizeof(cell_t))
    return route.cells != NULL


cdef inline bint size_route(
    Route* route, int64_t steps, const Query* query, Arena* arena
) noexcept nogil:
    """For steps that all cost the same: set the distance, and if a path is wanted, its length.
    False if memory ran out."""
    route.distance = steps * cheapest_move(query)
    if query.job != PATH:
        return True
    route.length = steps + 1
    return reserve_route(route, route.length, arena)


cdef inline void reverse_route(Route* route) noexcept nogil:
    cdef cell_t* cells = route.cells
    cdef size_t i, last = route.length - 1
    for i in range(route.length // 2):
        cells[i], cells[last - i] = cells[last - i], cells[i]


cdef inline Tree empty_tree() noexcept nogil:
    return Tree(
        parent=NULL, depths=NULL, distances=NULL, order=NULL, visited=0, found=-1, found_distance=0,
        headings=NULL)


cdef inline double distance_at(const Tree* tree, cell_t cell) noexcept nogil:
    """Infinite if the cell is unreached."""
    if tree.depths == NULL:
        return tree.distances[cell]
    return tree.depths[cell] if tree.depths[cell] >= 0 else INFINITY
