# The way to one goal: for each cell, in half a byte, the set of moves that lead closer. (A distance
# modulo 3 would be smaller, but cannot rank the far end of a one-way move.)
#
# A table covers only the ground that its agents have needed, and grows when it is asked about
# another cell. What it answers never depends on how it has grown, so it need not be stored.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc
from libc.string cimport memset

from fastmaze._kernels.crowd.floor cimport ALL_MOVES, Floor
from fastmaze._kernels.crowd.patches cimport MOVES, Progress, bit_of, patch_at
from fastmaze._kernels.crowd.search cimport Search, begin_search, is_exhausted, run_level, seed
from fastmaze._kernels.model.grid cimport COL, ROW, Cells, Point, point_at
from fastmaze._kernels.support.bits cimport load_word, store_word
from fastmaze._kernels.support.ring cimport ring_pop
from fastmaze._kernels.support.scratch cimport Scratch
from fastmaze._kernels.support.status cimport DONE, NO_MEMORY, Status
from fastmaze._kernels.crowd.bits cimport TOP_ROW


cdef enum:
    SPARE_LEVELS = 2  # more would spare new searches for agents that are pushed off their way

cdef struct Table:
    int32_t goal
    bint is_whole    # it covers every cell that has a route
    size_t visits    # to patches, by all its searches
    uint8_t* closer  # NULL until it first grows; whoever owns the table frees it


cdef inline int known_moves(const Table* table, int32_t cell) noexcept nogil:
    return table.closer[cell >> 1] >> 4 * (cell & 1) & ALL_MOVES if table.closer != NULL else 0


cdef inline bint depends_on(const Table* table, Cells cells) noexcept nogil:
    """Whether to open or close these cells could change what the table holds."""
    cdef int32_t cell
    for cell in cells.at[:cells.count if table.closer != NULL else 0]:
        if cell == table.goal or known_moves(table, cell):
            return True
    return False


cdef inline Status grow_table(
    Table* table, const Floor* floor, int32_t wanted, Scratch* scratch
) noexcept nogil:
    """Until it covers `wanted`, or is whole. Each search adds half as much work again at least,
    so that a goal with any number of agents needs only a few."""
    cdef Search search
    cdef Point goal = point_at(floor.grid, table.goal), aim = point_at(floor.grid, wanted)
    if table.closer == NULL:
        table.closer = <uint8_t*>calloc(floor.size // 2 + sizeof(uint64_t), 1)
    if not begin_search(&search, floor, aim, scratch) or table.closer == NULL:
        return NO_MEMORY
    cdef const Progress* at_aim = floor.progress + patch_at(floor.grid, aim)
    cdef Status status = DONE
    cdef int64_t spare = SPARE_LEVELS
    seed(&search, patch_at(floor.grid, goal), bit_of(goal))
    while status == DONE and not is_exhausted(&search) and (
            spare >= 0 or search.visits < table.visits // 2):
        status = run_level(&search, scratch)
        spare -= at_aim.seen & bit_of(aim) != 0
    if status == DONE:
        table.is_whole, table.visits = is_exhausted(&search), table.visits + search.visits
    while not is_exhausted(&search):
        floor.progress[ring_pop(&search.queue)].seeds = 0
    cdef int32_t place
    for place in search.reached[:search.reached_count]:
        copy_patch(table.closer, floor, place)
        memset(floor.progress + place, 0, sizeof(Progress))
    return status


cdef inline void copy_patch(uint8_t* closer, const Floor* floor, int32_t place) noexcept nogil:
    cdef Progress progress = floor.progress[place]
    cdef Point corner = floor.patches[place].corner
    cdef size_t cols = floor.grid.shape[COL], cell = corner.row * cols + corner.col
    cdef uint64_t sets
    cdef int row, move
    for row in range(min(8, floor.grid.shape[ROW] - corner.row)):
        sets = 0  # a byte for each cell of the row, and then half a byte
        for move in range(MOVES):
            sets |= (progress.closer[move] >> row & TOP_ROW) << move
        sets = (sets | sets >> 4) & 0x00FF00FF00FF00FFULL
        sets = (sets | sets >> 8) & 0x0000FFFF0000FFFFULL
        sets = (sets | sets >> 16) & 0x00000000FFFFFFFFULL
        store_word(closer + cell // 2, load_word(closer + cell // 2) | sets << 4 * (cell & 1))
        cell += cols
