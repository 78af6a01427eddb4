from fastmaze._kernels.domain.costs cimport CostType, stored_cost
from fastmaze._kernels.domain.grid cimport AXES, Cells, Vector, cell_t
from fastmaze._kernels.domain.moves cimport Move, MoveArray, MoveTable, bytes_to
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef struct BadMove:  # one that could be made, and has a negative, NaN or huge length
    cell_t cell  # -1 if there is none
    size_t move

# One pass over the terrain's `lengths`. Makes `table` its move table, with bounds on the lengths
# in place of the lengths. `moves` has room for that table's moves and sides.
cdef Status survey_move_costs(
    const Query* query, MoveTable* table, Move* moves, BadMove* bad, Context* context
) noexcept nogil

# Among the moves that leave `starts` or enter `goals`, which may be walls.
cdef Status check_moves_at_ends(
    const Query* query, Cells starts, Cells goals, BadMove* bad, Context* context
) noexcept nogil


cdef inline double length_at(const MoveArray* lengths, Vector position, size_t move) noexcept nogil:
    cdef const char* entries = lengths.data + bytes_to(lengths, position)
    return stored_cost(
        entries + <Py_ssize_t>move * lengths.strides[AXES], <CostType>lengths.itemsize, 0)
