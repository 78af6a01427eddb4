from fastmaze._kernels.domain.answer cimport Route
from fastmaze._kernels.domain.bitboard cimport Bitboard
from fastmaze._kernels.support.context cimport Context, Status


# Fill in `route.length` cells, always taking the first move that gets closer to the goal.
cdef Status walk(const Bitboard* bitboard, Route* route, Context* context) noexcept nogil

# Fill in `route.length` cells, always taking the first move that gets closer to the goal.
cdef Status walk_as_king(const Bitboard* bitboard, Route* route, Context* context) noexcept nogil
