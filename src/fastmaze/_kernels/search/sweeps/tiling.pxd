# How a grid is cut into tiles. They overlap by two moves on each axis, so every move lies wholly
# inside some tile, and every cell has all its neighbours in one. A tile therefore needs no border.
#
#   |<--------- box --------->|
#   |<----- pitch ----->|
#   [       core        | * * ]                        * *: the slices that two tiles share
#                       [ * *    core       | * * ]
#                          |<---- middle ---->|

from libc.stdint cimport int32_t

from fastmaze._kernels.domain.grid cimport AXES, COL, LAYER, ROW, Grid, Vector
from fastmaze._kernels.domain.query cimport Terrain


cdef enum:
    # A larger tile is copied and queued less often, but takes more sweeps to settle.
    FLAT_SIDE = 32
    THICK_SIDE = 16
    THICK_LAYERS = 10
    MOST_AROUND = 27  # a tile and its neighbours

cdef struct Tiling:
    Grid grid, box
    Grid tiles  # how many there are on each axis; they are numbered as cells are
    Vector overlap, pitch

cdef struct Span:  # a box of cells or tiles
    Vector first, end


cdef inline Grid box_for(const Terrain* terrain) noexcept nogil:
    cdef Grid box
    box.shape = [1, FLAT_SIDE, FLAT_SIDE]
    if terrain.table.reach.on[LAYER] and terrain.grid.shape[LAYER] > 1:
        box.shape = [min(<int32_t>THICK_LAYERS, terrain.grid.shape[LAYER]), THICK_SIDE, THICK_SIDE]
    return box


cdef inline bint can_cut(const Terrain* terrain) noexcept nogil:
    """Whether the moves are so short that none from a tile's box passes its neighbour's core."""
    cdef Vector reach = terrain.table.reach
    cdef bint is_thick = box_for(terrain).shape[LAYER] > 1
    return (5 * reach.on[LAYER] <= THICK_LAYERS and 5 * max(reach.on[ROW], reach.on[COL]) <= (
        THICK_SIDE if is_thick else FLAT_SIDE))


cdef inline Tiling cut(const Terrain* terrain) noexcept nogil:
    cdef Tiling tiling
    cdef int32_t overlap, size
    cdef int axis
    tiling.grid, tiling.box = terrain.grid, box_for(terrain)
    for axis in range(AXES):
        size = tiling.box.shape[axis]
        overlap = 2 * terrain.table.reach.on[axis] if size < terrain.grid.shape[axis] else 0
        tiling.overlap.on[axis], tiling.pitch.on[axis] = overlap, size - overlap
        tiling.tiles.shape[axis] = (terrain.grid.shape[axis] - overlap - 1) // (size - overlap) + 1
    return tiling


cdef inline Vector origin_of(const Tiling* tiling, Vector tile) noexcept nogil:
    cdef int axis
    for axis in range(AXES):
        tile.on[axis] *= tiling.pitch.on[axis]
    return tile


cdef inline Span core_of(const Tiling* tiling, Vector tile) noexcept nogil:
    """The cores cover the grid once."""
    cdef Span core
    cdef int axis
    core.first = origin_of(tiling, tile)
    for axis in range(AXES):
        core.end.on[axis] = tiling.grid.shape[axis]
        if tile.on[axis] + 1 < tiling.tiles.shape[axis]:
            core.end.on[axis] = core.first.on[axis] + tiling.pitch.on[axis]
    return core


cdef inline Span middle_of(const Tiling* tiling, Vector tile) noexcept nogil:
    """In the tile's own cells: up to half of each overlap. These too cover the grid once."""
    cdef Span middle, core = core_of(tiling, tile)
    cdef int axis
    for axis in range(AXES):
        middle.first.on[axis] = tiling.overlap.on[axis] // 2 if tile.on[axis] else 0
        middle.end.on[axis] = core.end.on[axis] - core.first.on[axis]
        if tile.on[axis] + 1 < tiling.tiles.shape[axis]:
            middle.end.on[axis] += tiling.overlap.on[axis] // 2
    return middle


cdef inline Span tiles_holding(const Tiling* tiling, Vector cell) noexcept nogil:
    cdef Span span
    cdef int32_t pitch
    cdef int axis
    for axis in range(AXES):
        pitch = tiling.pitch.on[axis]
        span.first.on[axis] = max(cell.on[axis] - tiling.overlap.on[axis], 0) // pitch
        span.end.on[axis] = min(cell.on[axis] // pitch + 1, tiling.tiles.shape[axis])
    return span


cdef inline Span tiles_around(const Tiling* tiling, Vector tile) noexcept nogil:
    cdef Span span
    cdef int axis
    for axis in range(AXES):
        span.first.on[axis] = max(tile.on[axis] - 1, 0)
        span.end.on[axis] = min(tile.on[axis] + 2, tiling.tiles.shape[axis])
    return span


cdef inline bint advance(const Span* span, Vector* position) noexcept nogil:
    """To the next in reading order. False after the last."""
    cdef int axis
    for axis in reversed(range(AXES)):
        position.on[axis] += 1
        if position.on[axis] < span.end.on[axis]:
            return True
        position.on[axis] = span.first.on[axis]
    return False


cdef inline Vector before(const Span* span) noexcept nogil:
    """The position from which `advance` goes to the first. Needs a span that is not empty."""
    cdef Vector position = span.first
    position.on[COL] -= 1
    return position
