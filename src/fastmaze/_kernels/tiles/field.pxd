# Every cell's distance from one source, by four moves on one layer, for `flow`.
#
# The levels run outward: a move away from the source is free. So a cell's distance is its gap to
# the source, plus two for each level. A visit stamps its level on the cells that it claims, and the
# stamps become distances at the end, or before the level outgrows them.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.model.query cimport Query
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.interrupt cimport should_stop
from fastmaze._kernels.support.pack cimport for_avx2
from fastmaze._kernels.support.scratch cimport DISTANCES, ORDER, Scratch, reserve
from fastmaze._kernels.support.status cimport DONE, GAVE_UP, INTERRUPTED, NO_MEMORY, Status
from fastmaze._kernels.tiles.bits cimport SIDE, Bits, count_quarter
from fastmaze._kernels.tiles.levels cimport (
    FIRST_REVIEW, MOST_BETWEEN_REVIEWS, Levels, begin_levels, begin_next_level, is_level_done,
    make_room, visit_next,
)
from fastmaze._kernels.tiles.stamps cimport STAMP_LEVELS, Stamps, stamp, write_tile
from fastmaze._kernels.tiles.tiling cimport STAMPED, Tiling, volume


cdef enum:
    LEAST_FIELD_CLAIM = 8   # cells a visit; with fewer, the wave is faster
    TILES_PER_STAMPED = 16  # with more, a pass over all the tiles costs more than it saves

cdef struct TileField:
    Tiling tiling
    Levels levels
    Stamps* stamps      # for each tile
    uint32_t* stamped   # the tiles whose stamps have yet to be written out
    size_t stamped_count
    size_t level
    size_t first_level  # the one that is stamped 0
    size_t claimed      # an estimate
    uint32_t* distance


cdef inline Status tile_field(
    const Query* query, int32_t* distance, Scratch* scratch
) noexcept nogil:
    """Needs `distance` to be -1. If it gives up, some cells may have their right one already."""
    cdef TileField field
    cdef Status status = begin_levels(
        &field.levels, &field.tiling, query, query.sources.at[0], scratch)
    if status != DONE:
        return status
    cdef uint64_t count = volume(field.tiling.size)
    field.stamps = <Stamps*>reserve(scratch, DISTANCES, count * sizeof(Stamps))
    field.stamped = <uint32_t*>reserve(scratch, ORDER, 4 * (count + 1))  # one to write past
    if field.stamps == NULL or field.stamped == NULL:
        return NO_MEMORY
    field.distance = <uint32_t*>distance
    field.stamped_count = field.level = field.first_level = field.claimed = 0
    cdef size_t visits = 0, allowance = FIRST_REVIEW
    while status == DONE and not is_level_done(&field.levels):
        if field.claimed < LEAST_FIELD_CLAIM * visits:
            return GAVE_UP
        if scratch.avx2:
            spread_avx2(&field, &allowance)
        else:
            spread(&field, &allowance, False)
        if should_stop(scratch, 32 * allowance):
            return INTERRUPTED
        if are_stamps_full(&field) or is_level_done(&field.levels):
            status = write_distances(&field, scratch)
        make_room(&field.levels.current, &field.tiling)
        visits += allowance
        allowance = min(visits, <size_t>MOST_BETWEEN_REVIEWS)
    return status


cdef inline bint are_stamps_full(const TileField* field) noexcept nogil:
    return field.level - field.first_level == STAMP_LEVELS


cdef inline for_avx2 spread_avx2(TileField* field, size_t* visits) noexcept nogil:
    spread(field, visits, True)


cdef inline inlined spread(TileField* field, size_t* visits, bint avx2) noexcept nogil:
    """Make up to so many `visits`, and say how many. Stops early once the stamps are full."""
    cdef Levels levels = field.levels  # a copy, which can stay in registers
    cdef size_t tile, done = 0, most = visits[0]
    cdef Bits cells
    while done < most:
        tile = levels.current.head[0] - field.tiling.tiles
        visit_next(&levels, &field.tiling, True, &cells)
        stamp(field.stamps + tile, cells, <uint8_t>field.level, avx2)
        field.stamped[field.stamped_count] = <uint32_t>tile
        field.stamped_count += not field.tiling.sides[tile] & STAMPED
        field.tiling.sides[tile] |= STAMPED
        field.claimed += 4 * count_quarter(cells, 0)
        done += 1
        if is_level_done(&levels):
            begin_next_level(&levels)
            field.level += 1
            if is_level_done(&levels) or are_stamps_full(field):
                break
    field.levels, visits[0] = levels, done


cdef inline Status write_distances(TileField* field, Scratch* scratch) noexcept nogil:
    cdef uint32_t tile
    if TILES_PER_STAMPED * field.stamped_count > volume(field.tiling.size):
        list_in_order(field)
    for tile in field.stamped[:field.stamped_count]:
        field.tiling.sides[tile] &= ~STAMPED
        if scratch.avx2:
            write_stamps_avx2(field, tile)
        else:
            write_stamps(field, tile)
        if should_stop(scratch, SIDE * SIDE):
            return INTERRUPTED
    field.stamped_count, field.first_level = 0, field.level
    return DONE


cdef inline void list_in_order(TileField* field) noexcept nogil:
    """Tiles side by side share cache lines of the distances."""
    cdef const uint8_t* sides = field.tiling.sides
    cdef size_t tile, count = 0
    for tile in range(volume(field.tiling.size)):
        field.stamped[count] = <uint32_t>tile
        count += sides[tile] // STAMPED


cdef inline for_avx2 write_stamps_avx2(TileField* field, uint32_t tile) noexcept nogil:
    write_stamps(field, tile)


cdef inline inlined write_stamps(TileField* field, uint32_t tile) noexcept nogil:
    write_tile(
        &field.tiling, tile, field.stamps + tile, <uint32_t>field.first_level, field.distance)
