from fastmaze._kernels.domain.answer cimport Answer, Tree
from fastmaze._kernels.domain.board cimport Board
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef Status astar_search(const Query* query, Answer* answer, Context* context) noexcept nogil

cdef Status dijkstra_search(const Query* query, Answer* answer, Context* context) noexcept nogil

# A* if `guided`. It gives up if it stalls for over `patience` visits.
cdef Status answer_best_first(
    const Query* query, bint guided, double patience, Answer* answer, Context* context
) noexcept nogil

# As `grow_by_bfs`. Arrays that the tree lacks come from the arena.
cdef Status grow_best_first(
    const Query* query, Board* board, bint guided, double patience, Tree* tree, Context* context
) noexcept nogil

# The cost of each turn: a row for each last move, then one for the start. NULL if memory ran out.
cdef const double* tabulate_turns(const Query* query, Context* context) noexcept nogil
