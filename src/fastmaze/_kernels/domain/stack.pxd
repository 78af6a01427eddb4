# A stack: a 3-D grid whose moves stay inside a layer. The kernels get one layer at a time, as a 2-D
# query that reads the stack's own arrays.

from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.containers.arena cimport Arena, allocate
from fastmaze._kernels.domain.features cimport features_of
from fastmaze._kernels.domain.grid cimport (
    COL, LAYER, ROW, Cells, Grid, Vector, cell_t, in_first_layer,
)
from fastmaze._kernels.domain.query cimport Query, Terrain, move_origin
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, Context, Status, should_stop_at,
)


cdef struct ByLayer:  # cells sorted by layer, and numbered within it
    cell_t* cells
    double* initial  # one for each cell, if any were given
    size_t* firsts   # the index of each layer's first cell; then the count


cdef inline bint is_stack(const Terrain* terrain) noexcept nogil:
    return (terrain.grid.shape[LAYER] > 1 and terrain.table.reach.on[LAYER] == 0
            and not terrain.has_links)


cdef inline uint32_t layer_size(const Grid* grid) noexcept nogil:
    return grid.shape[ROW] * grid.shape[COL]


cdef inline int32_t layer_of(const Grid* grid, uint32_t cell) noexcept nogil:
    return cell // layer_size(grid)


cdef inline bint lie_in_layer(const Grid* grid, Cells cells, int32_t layer) noexcept nogil:
    cdef size_t i
    for i in range(cells.count):
        if <uint32_t>(cells.at[i] - layer * <cell_t>layer_size(grid)) >= layer_size(grid):
            return False
    return True


cdef inline void narrow_to_layer(Query* query, int32_t layer) noexcept nogil:
    """All but its cells."""
    cdef Terrain* terrain = &query.terrain
    cdef size_t first = <size_t>layer * layer_size(&terrain.grid)
    terrain.grid.shape[LAYER], terrain.wrap[LAYER] = 1, False
    cdef Vector origin = in_first_layer(0, 0)
    origin.on[LAYER] = layer
    move_origin(query, origin)
    if terrain.costs.data != NULL:
        terrain.costs.data = <const char*>terrain.costs.data + first * <size_t>terrain.costs.type
    if query.prepared.regions != NULL:
        query.prepared.regions += first


cdef inline bint narrow_query(Query* query, int32_t layer, Arena* arena) noexcept nogil:
    """Needs all the sources to lie in that layer. False if memory ran out."""
    cdef cell_t* kept = <cell_t*>allocate(
        arena, 4 * (<uint64_t>query.sources.count + query.goals.count + query.blocked.count))
    if kept == NULL:
        return False
    narrow_to_layer(query, layer)
    query.window.origin.on[LAYER] = layer
    query.sources = cells_of_layer(&query.terrain.grid, query.sources, layer, kept)
    kept += query.sources.count
    query.goals = cells_of_layer(&query.terrain.grid, query.goals, layer, kept)
    kept += query.goals.count
    query.blocked = cells_of_layer(&query.terrain.grid, query.blocked, layer, kept)
    query.features = features_of(query)
    return True


cdef inline Cells cells_of_layer(
    const Grid* grid, Cells cells, int32_t layer, cell_t* kept
) noexcept nogil:
    cdef size_t i, count = 0
    cdef uint32_t size = layer_size(grid)
    for i in range(cells.count):
        kept[count] = cells.at[i] - layer * <cell_t>size
        count += <uint32_t>kept[count] < size
    return Cells(kept, count)


cdef inline Status sort_by_layer(
    const Grid* grid, Cells cells, const double* initial, ByLayer* out, Context* context
) noexcept nogil:
    """A counting sort, which keeps the order within a layer."""
    cdef size_t i, layers = grid.shape[LAYER]
    cdef int32_t layer
    cdef size_t* firsts = <size_t*>allocate(&context.arena, (<uint64_t>layers + 2) * sizeof(size_t))
    cdef double* values = <double*>allocate(&context.arena, 12 * <uint64_t>cells.count)
    if firsts == NULL or values == NULL:
        return NO_MEMORY
    out[0] = ByLayer(<cell_t*>(values + cells.count), values, firsts)
    memset(firsts, 0, (layers + 2) * sizeof(size_t))
    for i in range(cells.count):
        firsts[layer_of(grid, cells.at[i]) + 2] += 1
        if should_stop_at(context, i):
            return INTERRUPTED
    for i in range(2, layers + 2):
        firsts[i] += firsts[i - 1]
    for i in range(cells.count):
        layer = layer_of(grid, cells.at[i])
        out.cells[firsts[layer + 1]] = cells.at[i] - layer * <cell_t>layer_size(grid)
        if initial != NULL:
            values[firsts[layer + 1]] = initial[i]
        firsts[layer + 1] += 1
        if should_stop_at(context, i):
            return INTERRUPTED
    return DONE


cdef inline Cells cells_at(const ByLayer* cells, int32_t layer) noexcept nogil:
    return Cells(cells.cells + cells.firsts[layer], cells.firsts[layer + 1] - cells.firsts[layer])


cdef inline bint may_connect(const Query* query, cell_t start, cell_t goal) noexcept nogil:
    """False if there is plainly no route between them, either way."""
    cdef const int32_t* regions = query.prepared.regions
    cdef const Grid* grid = &query.terrain.grid
    if is_stack(&query.terrain) and layer_of(grid, start) != layer_of(grid, goal):
        return False
    # An end on a wall has the label 0, and may lie between two regions.
    return regions == NULL or regions[goal] == regions[start] or not (
        regions[goal] and regions[start])
