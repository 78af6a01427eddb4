# Whether sweeps pay. In a narrow corridor they relax a whole strip for one cell, and a winding
# route takes a sweep for each turn, so a queue of cells is faster there. That must be found out
# early: from a sample of the walls, and then from the first visits, which also see a maze of costs.

from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.domain.board cimport EDGE, Board, steps_from
from fastmaze._kernels.domain.grid cimport cell_count, cell_t, sample_cell
from fastmaze._kernels.domain.walls cimport WALL
from fastmaze._kernels.search.sweeps.search cimport Search, Visitor, work_of
from fastmaze._kernels.support.context cimport Context
from fastmaze._kernels.support.strip cimport BLOCK, NARROW_LANES, STRIP


cdef enum:
    SAMPLE_SIZE = 64       # open cells
    CELLS_PER_SAMPLE = 64  # a small grid gets a rougher sample, sooner
    BARRED_PERCENT = 22    # of the moves from them; corridors two cells wide have 25
    SPARE_SWEEPS = 32      # of one tile, so that a hard patch at the start does not decide

cdef struct Trial:
    size_t cells_left  # to be lowered before it is over
    double wage        # the relaxations that a lowered cell pays for
    double credit


cdef inline bint is_narrow(const Board* board) noexcept nogil:
    cdef size_t move, sampled = 0, barred = 0, count = cell_count(&board.terrain.grid)
    cdef const int32_t* steps
    cdef cell_t cell
    cdef uint64_t attempt
    for attempt in range(min(count // CELLS_PER_SAMPLE, <size_t>(8 * SAMPLE_SIZE))):
        cell = sample_cell(attempt, count)
        if sampled < SAMPLE_SIZE and not board.states[cell] & (WALL | EDGE):
            steps, sampled = steps_from(board, cell), sampled + 1
            for move in range(board.table.count):
                barred += (steps[move] == 0) | board.states[cell + steps[move]] & WALL
    return 100 * barred > BARRED_PERCENT * sampled * board.table.count


cdef inline int slowness(const Context* context) noexcept nogil:
    """Of a sweep, where the vectors are shorter than those of AVX2."""
    return 1 if context.avx2 else BLOCK // NARROW_LANES


cdef inline Trial new_trial(
    const Search* search, size_t cells, double wage, const Context* context
) noexcept nogil:
    """The sources count as lowered cells."""
    cdef double credit = (SPARE_SWEEPS * cell_count(&search.fronts[0].tiling.box)
                          + wage * search.query.sources.count)
    return Trial(cells, wage / slowness(context), credit / slowness(context))


cdef inline bint fails(Trial* trial, const Visitor* visitor) noexcept nogil:
    """Count a visit."""
    if trial.cells_left == 0:
        return False
    trial.cells_left -= min(trial.cells_left, visitor.visit.lowered_count)
    trial.credit += trial.wage * visitor.visit.lowered_count - STRIP * work_of(visitor)
    return trial.credit < 0
