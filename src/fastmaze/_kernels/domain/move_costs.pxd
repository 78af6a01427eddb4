from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.domain.moves cimport Move, MoveTable
from fastmaze._kernels.domain.query cimport Terrain
from fastmaze._kernels.support.context cimport Context, Status


cdef struct BadMove:  # one that could be made, and has a negative, NaN or huge length
    cell_t cell  # -1 if there is none
    size_t move

# One pass over the terrain's `move_costs`. Makes `table` its move table, with bounds on the lengths
# in place of the lengths. `moves` has room for that table's moves.
cdef Status survey_move_costs(
    const Terrain* terrain, MoveTable* table, Move* moves, BadMove* bad, Context* context
) noexcept nogil

# Among the moves from or to a wall that `open_ends` opens.
cdef BadMove bad_move_at_end(const Terrain* terrain, cell_t end) noexcept nogil
