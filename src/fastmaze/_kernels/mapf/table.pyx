# The way to one goal: for each cell, in half a byte, the set of moves that lead closer. (A distance
# modulo 3 would be smaller, but cannot rank the far end of a one-way move.)
#
# A table covers only the ground that its agents have needed, and grows when it is asked about
# another cell. What it answers never depends on how it has grown, so it need not be stored.

from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport calloc
from libc.string cimport memset

from fastmaze._kernels.containers.arena cimport mark, release
from fastmaze._kernels.containers.ring cimport ring_pop
from fastmaze._kernels.domain.grid cimport COL, ROW, Point, point_at
from fastmaze._kernels.mapf.hadlock cimport (
    Spread, begin_search, is_exhausted, run_level, seed_patch,
)
from fastmaze._kernels.mapf.patches cimport MOVES, TOP_ROW, Progress, bit_of, patch_at
from fastmaze._kernels.support.bits cimport load_word, store_word
from fastmaze._kernels.support.context cimport DONE, NO_MEMORY


cdef enum:
    SPARE_LEVELS = 2  # more would spare new searches for agents that are pushed off their way


cdef bint depends_on(const Table* table, Cells cells) noexcept nogil:
    cdef cell_t cell
    for cell in cells.at[:cells.count if table.closer != NULL else 0]:
        if cell == table.goal or known_moves(table, cell):
            return True
    return False


cdef Status grow_table(
    Table* table, const Graph* graph, cell_t wanted, Context* context
) noexcept nogil:
    cdef Spread search
    cdef Point goal = point_at(graph.grid, table.goal), aim = point_at(graph.grid, wanted)
    if table.closer == NULL:
        table.closer = <uint8_t*>calloc(graph.size // 2 + sizeof(uint64_t), 1)
    cdef size_t before = mark(&context.arena)
    if not begin_search(&search, graph, aim, context) or table.closer == NULL:
        return NO_MEMORY
    cdef const Progress* at_aim = graph.progress + patch_at(graph.grid, aim)
    cdef Status status = DONE
    cdef int64_t spare = SPARE_LEVELS
    seed_patch(&search, patch_at(graph.grid, goal), bit_of(goal))
    while status == DONE and not is_exhausted(&search) and (
            spare >= 0 or search.visits < table.visits // 2):
        status = run_level(&search, context)
        spare -= at_aim.seen & bit_of(aim) != 0
    if status == DONE:
        table.is_whole, table.visits = is_exhausted(&search), table.visits + search.visits
    while not is_exhausted(&search):
        graph.progress[ring_pop(&search.queue)].seeds = 0
    cdef int32_t number
    for number in search.reached[:search.reached_count]:
        copy_patch(table.closer, graph, number)
        memset(graph.progress + number, 0, sizeof(Progress))
    release(&context.arena, before)
    return status


cdef inline void copy_patch(uint8_t* closer, const Graph* graph, int32_t number) noexcept nogil:
    cdef Progress progress = graph.progress[number]
    cdef Point corner = graph.patches[number].corner
    cdef size_t cols = graph.grid.shape[COL], cell = corner.row * cols + corner.col
    cdef uint64_t sets
    cdef int row, move
    for row in range(min(8, graph.grid.shape[ROW] - corner.row)):
        sets = 0  # a byte for each cell of the row, and then half a byte
        for move in range(MOVES):
            sets |= (progress.closer[move] >> row & TOP_ROW) << move
        sets = (sets | sets >> 4) & 0x00FF00FF00FF00FFULL
        sets = (sets | sets >> 8) & 0x0000FFFF0000FFFFULL
        sets = (sets | sets >> 16) & 0x00000000FFFFFFFFULL
        store_word(closer + cell // 2, load_word(closer + cell // 2) | sets << 4 * (cell & 1))
        cell += cols
