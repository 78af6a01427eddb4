from fastmaze._kernels.containers.arena cimport Block
from fastmaze._kernels.domain.answer cimport Tree
from fastmaze._kernels.domain.board cimport Board
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Field:  # lies in the arena, and points into itself
    const Query* query
    cell_t end
    Query window         # the last that the driver searched
    Tree tree            # with a distance for each node of the window; see astar.pyx
    Block* arrays
    Context* context
    Board board          # for an other end on a wall: its moves lead toward `end`
    const double* turns  # NULL, or the table of `tabulate_turns`
    double limit         # the query's own, allowing for rounding
    double certain       # a distance up to this is final

# Search from `end`, or toward it, as far as `max_distance` and the query's own allow.
cdef Status grow_field(
    Field* field, const Query* query, cell_t end, bint backward, double max_distance,
    Context* context,
) noexcept nogil

# What `distance` gives between `cell` and the end, or infinity. False if the field is too small to
# tell.
cdef bint read_distance(const Field* field, cell_t cell, double* distance) noexcept nogil
