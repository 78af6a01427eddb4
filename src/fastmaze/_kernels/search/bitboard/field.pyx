# Every cell's distance from one source, by four moves on one layer, for `flow`.
#
# The levels run outward: a move away from the source is free. So a cell's distance is its gap to
# the source, plus two for each level. A visit stamps its level on the cells that it claims, and the
# stamps become distances at the end, or before the level outgrows them.

from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.containers.arena cimport allocate
from fastmaze._kernels.domain.bitboard cimport Bitboard, can_tile, volume
from fastmaze._kernels.domain.grid cimport tile_t
from fastmaze._kernels.domain.tile cimport SIDE, Bits, count_quarter
from fastmaze._kernels.search.bitboard.levels cimport (
    FIRST_REVIEW, Levels, Pace, begin_levels, begin_next_level, is_level_done, review, visit_next,
)
from fastmaze._kernels.search.bitboard.stamps cimport STAMP_LEVELS, Stamps, stamp, write_tile
from fastmaze._kernels.support.bits cimport inlined
from fastmaze._kernels.support.context cimport DONE, INTERRUPTED, NO_MEMORY, should_stop
from fastmaze._kernels.support.pack cimport for_avx2


cdef enum:
    LEAST_FIELD_CLAIM = 8   # cells a visit; with fewer, branchless BFS is faster
    TILES_PER_STAMPED = 16  # with more, a pass over all the tiles costs more than it saves

cdef struct Field:
    Bitboard bitboard
    Levels levels
    Stamps* stamps      # for each tile
    uint8_t* is_stamped
    tile_t* stamped     # the tiles whose stamps have yet to be written out
    size_t stamped_count
    size_t level
    size_t first_level  # the one that is stamped 0
    Pace pace
    uint32_t* distance


cdef bint suits_bitboard_field(const Query* query) noexcept nogil:
    return query.sources.count == 1 and query.limit == INFINITY and can_tile(query)


cdef Status bitboard_field(const Query* query, Answer* answer, Context* context) noexcept nogil:
    cdef Field field
    cdef Status status = begin_levels(
        &field.levels, &field.bitboard, query, query.sources.at[0], context)
    if status != DONE:
        return status
    cdef uint64_t count = volume(field.bitboard.size)
    field.stamps = <Stamps*>allocate(&context.arena, count * sizeof(Stamps))
    field.stamped = <tile_t*>allocate(&context.arena, 4 * (count + 1))  # one to write past
    field.is_stamped = <uint8_t*>allocate(&context.arena, count)
    if field.stamps == NULL or field.stamped == NULL or field.is_stamped == NULL:
        return NO_MEMORY
    memset(field.is_stamped, False, <size_t>count)
    field.distance, field.pace = <uint32_t*>answer.tree.depths, Pace(0, FIRST_REVIEW, 0)
    field.stamped_count = field.level = field.first_level = 0
    while status == DONE:
        if context.avx2:
            spread_avx2(&field)
        else:
            spread(&field, False)
        if is_level_done(&field.levels):
            return write_distances(&field, context)
        status = review(
            &field.pace, LEAST_FIELD_CLAIM, &field.levels.current, &field.bitboard, context)
        if status == DONE and are_stamps_full(&field):
            status = write_distances(&field, context)
    return status


cdef inline bint are_stamps_full(const Field* field) noexcept nogil:
    return field.level - field.first_level == STAMP_LEVELS


cdef inline for_avx2 spread_avx2(Field* field) noexcept nogil:
    spread(field, True)


cdef inline inlined spread(Field* field, bint avx2) noexcept nogil:
    """Use up the allowance; or stop early once the stamps are full, and lower it to match."""
    cdef Levels levels = field.levels  # a copy, which can stay in registers
    cdef tile_t tile
    cdef size_t done = 0, most = field.pace.allowance
    cdef Bits cells
    while done < most:
        tile = <tile_t>(levels.current.head[0] - field.bitboard.tiles)
        visit_next(&levels, &field.bitboard, True, &cells)
        stamp(field.stamps + tile, cells, <uint8_t>field.level, avx2)
        field.stamped[field.stamped_count] = tile
        field.stamped_count += not field.is_stamped[tile]
        field.is_stamped[tile] = True
        field.pace.claimed += 4 * count_quarter(cells, 0)
        done += 1
        if is_level_done(&levels):
            begin_next_level(&levels)
            field.level += 1
            if is_level_done(&levels) or are_stamps_full(field):
                break
    field.levels, field.pace.allowance = levels, done


cdef inline Status write_distances(Field* field, Context* context) noexcept nogil:
    cdef tile_t tile
    if TILES_PER_STAMPED * field.stamped_count > volume(field.bitboard.size):
        list_in_order(field)
    for tile in field.stamped[:field.stamped_count]:
        field.is_stamped[tile] = False
        if context.avx2:
            write_stamps_avx2(field, tile)
        else:
            write_stamps(field, tile)
        if should_stop(context, SIDE * SIDE):
            return INTERRUPTED
    field.stamped_count, field.first_level = 0, field.level
    return DONE


cdef inline void list_in_order(Field* field) noexcept nogil:
    """Tiles side by side share cache lines of the distances."""
    cdef const uint8_t* is_stamped = field.is_stamped
    cdef size_t tile, count = 0
    for tile in range(volume(field.bitboard.size)):
        field.stamped[count] = <tile_t>tile
        count += is_stamped[tile]


cdef inline for_avx2 write_stamps_avx2(Field* field, tile_t tile) noexcept nogil:
    write_stamps(field, tile)


cdef inline inlined write_stamps(Field* field, tile_t tile) noexcept nogil:
    write_tile(
        &field.bitboard, tile, field.stamps + tile, <uint32_t>field.first_level, field.distance)
