# The tile in hand: the planes of stencil.pxd, copied from the grid so that they stay in the cache.
#
# Each row of a tile comes from another place in memory, which the processor cannot foresee. So the
# addresses of the next tile are listed, and are prefetched a few at a time during work on this one.

from libc.math cimport NAN
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.containers.arena cimport aligned
from fastmaze._kernels.domain.costs cimport (
    BYTE_COSTS, DOUBLE_COSTS, FLOAT_COSTS, NO_COSTS, CostType, stored_cost,
)
from fastmaze._kernels.domain.grid cimport AXES, COL, LAYER, ROW, Grid, Vector, cell_at
from fastmaze._kernels.domain.moves cimport MoveArray, bytes_to
from fastmaze._kernels.domain.query cimport Terrain
from fastmaze._kernels.domain.stencil cimport (
    TRANSPOSED, UPRIGHT, VIEWS, Plane, Stencil, Target, contiguous,
)
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.support.bits cimport in_each_byte, inlined, load_word, lowest_bit
from fastmaze._kernels.support.pack cimport for_avx2
from fastmaze._kernels.support.prefetch cimport prefetch
from fastmaze._kernels.support.strip cimport (
    STRIP, Strip, strip_bar_under, strip_copy, strip_copy_open, strip_fill, strip_read, strip_scale,
    transpose,
)


cdef enum:
    MOST_LAYERS = 16  # of a tile
    MOST_SIDE = 32    # its rows or columns: the bits of a word
    MOST_PREFETCHES = 2048
    CACHE_LINE = 64   # bytes

cdef struct Slices:  # of a tile: a bit for each layer, each row and each column
    uint32_t on[AXES]

cdef struct Prefetches:  # the addresses that are left
    size_t* next
    size_t* end

cdef struct CostTile:
    const Stencil* stencil
    Vector origin
    Grid extent            # less than the box at the far edges of the grid
    double* cells[VIEWS]   # the distance of the first cell
    bint has_walls
    bint has_both_views
    size_t* addresses      # room for MOST_PREFETCHES
    Prefetches prefetches


cdef inline uint32_t all_slices(const CostTile* tile, int axis) noexcept nogil:
    return <uint32_t>((<uint64_t>1 << tile.extent.shape[axis]) - 1)


cdef inline Target target_in(const CostTile* tile) noexcept nogil:
    """For `aim_at`."""
    cdef Target target
    target.to_shares, target.has_walls = tile.stencil.plane_size, tile.has_walls
    target.has_gates = tile.stencil.has_gates[tile.has_walls]
    return target


cdef inline size_t view_size(const Stencil* stencil) noexcept nogil:
    return (1 + <size_t>stencil.plane_count) * stencil.plane_size


cdef inline size_t cost_tile_size(const Stencil* stencil) noexcept nogil:
    """The bytes for a tile of this stencil, or of its reverse."""
    return (MOST_PREFETCHES * sizeof(size_t) + CACHE_LINE
            + VIEWS * view_size(stencil) * sizeof(double))


cdef inline void open_cost_tile(
    CostTile* tile, const Stencil* stencil, char* memory
) noexcept nogil:
    tile.addresses = tile.prefetches.next = tile.prefetches.end = <size_t*>memory
    memory += MOST_PREFETCHES * sizeof(size_t)
    memset(memory, 0xFF, VIEWS * view_size(stencil) * sizeof(double) + CACHE_LINE)  # NaN
    tile.cells[UPRIGHT] = <double*>aligned(memory, CACHE_LINE) + stencil.first_cell
    tile.cells[TRANSPOSED] = tile.cells[UPRIGHT] + view_size(stencil)
    tile.extent.shape = [0, 0, 0]


cdef inline Grid extent_at(const Stencil* stencil, Vector origin) noexcept nogil:
    cdef Grid extent = stencil.board.terrain.grid
    cdef int axis
    for axis in range(AXES):
        extent.shape[axis] = min(stencil.box.shape[axis], extent.shape[axis] - origin.on[axis])
    return extent


cdef inline void load_tile(
    CostTile* tile, const Stencil* stencil, Vector origin, const double* distances, bint avx2
) noexcept nogil:
    """Fill the upright view."""
    cdef Grid extent = extent_at(stencil, origin)
    cdef int view
    if (extent.shape[LAYER] < tile.extent.shape[LAYER] or extent.shape[ROW] < tile.extent.shape[ROW]
            or extent.shape[COL] < tile.extent.shape[COL]):
        for view in range(VIEWS):
            memset(tile.cells[view] - stencil.first_cell, 0xFF, stencil.plane_size * sizeof(double))
    tile.extent = extent
    tile.stencil, tile.origin, tile.has_both_views = stencil, origin, False
    if avx2:
        load_planes_avx2(tile, distances)
    else:
        load_planes(tile, distances, False)


cdef inline for_avx2 load_planes_avx2(CostTile* tile, const double* distances) noexcept nogil:
    load_planes(tile, distances, True)


cdef inline inlined load_planes(CostTile* tile, const double* distances, bint avx2) noexcept nogil:
    cdef const Stencil* stencil = tile.stencil
    cdef const Plane* plane
    cdef double* cells
    cdef int32_t i
    load_distances(tile, distances, avx2)
    for i in range(stencil.plane_count):
        plane, cells = &stencil.planes[i], tile.cells[UPRIGHT] + (1 + i) * stencil.plane_size
        if plane.values.itemsize == BYTE_COSTS:  # a loop compiled for each
            load_plane(tile, plane[0], BYTE_COSTS, cells, avx2)
        elif plane.values.itemsize == FLOAT_COSTS:
            load_plane(tile, plane[0], FLOAT_COSTS, cells, avx2)
        else:
            load_plane(tile, plane[0], DOUBLE_COSTS, cells, avx2)


cdef inline inlined load_distances(
    CostTile* tile, const double* distances, bint avx2
) noexcept nogil:
    cdef const Stencil* stencil = tile.stencil
    cdef const uint8_t* states = stencil.board.states
    cdef Py_ssize_t col, first, width = stencil.board.terrain.grid.shape[COL]
    cdef Py_ssize_t cols = tile.extent.shape[COL], line = stencil.strides[UPRIGHT].on[ROW]
    cdef Vector start = tile.origin
    cdef uint32_t walls = 0
    cdef int32_t layer, _row
    cdef double* cells
    for layer in range(tile.extent.shape[LAYER]):
        start.on[LAYER] = tile.origin.on[LAYER] + layer
        first = cell_at(&stencil.board.terrain.grid, start)
        cells = tile.cells[UPRIGHT] + layer * stencil.strides[UPRIGHT].on[LAYER]
        for _row in range(tile.extent.shape[ROW]):
            col = 0
            while col + STRIP <= cols:
                if (load_word(states + first + col) | load_word(states + first + col + 8)) & (
                        in_each_byte(WALL)):
                    strip_copy_open(
                        cells + col, distances + first + col, states + first + col, WALL, avx2)
                    walls = WALL
                else:
                    strip_copy(cells + col, distances + first + col, avx2)
                col += STRIP
            while col < cols:
                cells[col] = NAN if states[first + col] & WALL else distances[first + col]
                walls, col = walls | states[first + col] & WALL, col + 1
            first, cells = first + width, cells + line
    tile.has_walls = walls != 0


cdef inline inlined load_plane(
    const CostTile* tile, Plane plane, CostType type, double* first_cell, bint avx2
) noexcept nogil:
    """No price is negative, even while another thread edits the array."""
    cdef Vector strides = tile.stencil.strides[UPRIGHT]
    cdef const char* first = plane.values.data + bytes_to(&plane.values, tile.origin)
    cdef Py_ssize_t layer, row, col, cols = tile.extent.shape[COL]
    cdef Py_ssize_t stride = plane.values.strides[COL]
    cdef const char* values
    cdef double* cells
    cdef double value
    cdef Strip strip
    for layer in range(tile.extent.shape[LAYER]):
        for row in range(tile.extent.shape[ROW]):
            values = first + layer * plane.values.strides[LAYER] + row * plane.values.strides[ROW]
            cells, col = first_cell + layer * strides.on[LAYER] + row * strides.on[ROW], 0
            while col + STRIP <= cols:
                if stride == 0:
                    strip_fill(&strip, stored_cost(values, type, 0), avx2)
                else:
                    strip_read(&strip, values + col * stride, stride, type, avx2)
                strip_bar_under(&strip, plane.least, avx2)
                strip_scale(&strip, plane.scale, avx2)
                strip_copy(cells + col, strip.cell, avx2)
                col += STRIP
            while col < cols:
                value = stored_cost(values + col * stride, type, 0)
                cells[col] = value * plane.scale if value >= plane.least else NAN
                col += 1


cdef inline void plan_prefetches(
    CostTile* tile, const Stencil* stencil, Vector origin, const double* distances
) noexcept nogil:
    """List what `load_tile` will read for the tile at `origin`."""
    cdef const Terrain* terrain = stencil.board.terrain
    cdef Grid extent = extent_at(stencil, origin)
    tile.prefetches.next = tile.prefetches.end = tile.addresses
    plan_array(tile, contiguous(distances, sizeof(double), &terrain.grid), origin, extent)
    plan_array(tile, contiguous(stencil.board.states, 1, &terrain.grid), origin, extent)
    if terrain.costs.type != NO_COSTS:
        plan_array(tile, contiguous(terrain.costs.data, terrain.costs.type, &terrain.grid), origin,
                   extent)
    if terrain.lengths.data != NULL:
        plan_array(tile, terrain.lengths, origin, extent)
    if terrain.exits.data != NULL:
        plan_array(tile, terrain.exits, origin, extent)


cdef inline void plan_array(
    CostTile* tile, MoveArray array, Vector origin, Grid extent
) noexcept nogil:
    """Nothing, if the entries of a row lie far apart."""
    cdef size_t* address = tile.prefetches.end
    cdef size_t i, layer, row, start, first = <size_t>array.data + bytes_to(&array, origin)
    cdef size_t size = extent.shape[COL] * array.strides[COL], rows = extent.shape[ROW]
    cdef size_t lines = 1 + (size + CACHE_LINE // 2) // CACHE_LINE  # that a row mostly touches
    if array.strides[COL] <= 0 or <uint64_t>lines * rows * extent.shape[LAYER] > <size_t>(
            tile.addresses + MOST_PREFETCHES - address):
        return
    for layer in range(<size_t>extent.shape[LAYER]):
        for i in range(lines):
            start = first + layer * array.strides[LAYER] + min(i * CACHE_LINE, size - 1)
            for row in range(rows):
                address[row], start = start, start + array.strides[ROW]
            address += rows
    tile.prefetches.end = address


cdef inline inlined prefetch_some(Prefetches* prefetches) noexcept nogil:
    cdef int i
    if prefetches.next + 3 < prefetches.end:
        for i in range(4):
            prefetch(prefetches.next[i])
        prefetches.next += 4


cdef inline void turn_to_view(
    CostTile* tile, int view, Slices changed, bint avx2
) noexcept nogil:
    """Bring it up to date, if the distances in the other have changed only in these slices."""
    cdef int32_t plane_count = 1
    cdef int axis
    if not tile.has_both_views:
        tile.has_both_views, plane_count = True, 1 + tile.stencil.plane_count
        for axis in range(AXES):
            changed.on[axis] = all_slices(tile, axis)
    if avx2:
        transpose_planes_avx2(tile, view, changed, plane_count)
    else:
        transpose_planes(tile, view, changed, plane_count, False)


cdef inline for_avx2 transpose_planes_avx2(
    const CostTile* tile, int view, Slices changed, int32_t plane_count
) noexcept nogil:
    transpose_planes(tile, view, changed, plane_count, True)


cdef inline inlined transpose_planes(
    const CostTile* tile, int view, Slices changed, int32_t plane_count, bint avx2
) noexcept nogil:
    cdef const Stencil* stencil = tile.stencil
    cdef Py_ssize_t stride = stencil.strides[UPRIGHT].on[ROW], first, line, lane
    cdef uint32_t lines, lanes
    cdef uint32_t all_lines = starts_of_blocks(changed.on[COL if view == UPRIGHT else ROW])
    cdef uint32_t all_lanes = starts_of_blocks(changed.on[ROW if view == UPRIGHT else COL])
    cdef const double* source = tile.cells[1 - view]
    cdef double* target = tile.cells[view]
    cdef int32_t plane, layer
    for plane in range(plane_count):
        for layer in range(tile.extent.shape[LAYER]):
            first = plane * stencil.plane_size + layer * stencil.strides[view].on[LAYER]
            lines = all_lines * (changed.on[LAYER] >> layer & 1)
            while lines:
                line, lines, lanes = lowest_bit(lines), lines & (lines - 1), all_lanes
                while lanes:
                    lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
                    transpose(target + first + lane * stride + line,
                              source + first + line * stride + lane, stride, avx2)


cdef inline uint32_t starts_of_blocks(uint32_t slices) noexcept nogil:
    """The first slice of each block of four that has one of these."""
    return (slices | slices >> 1 | slices >> 2 | slices >> 3) & 0x11111111U
