cimport cython
from libc.stdint cimport uint64_t

from fastmaze._binding.cells cimport Space
from fastmaze._binding.query cimport Query
from fastmaze._binding.terrain cimport Prepared
from fastmaze._kernels.domain.board cimport Board
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.domain.lines cimport Lines


@cython.final
cdef class Editor(Space):
    cdef dict arrays           # the present map, by the names of `set`
    cdef dict rules            # all the others
    cdef object make_maze
    # What is derived from them.
    cdef Prepared prepared
    cdef readonly object maze
    cdef Query query           # that the board was laid for
    cdef Board board
    cdef bytes board_memory
    cdef Lines rows, columns
    cdef size_t wear           # cells changed since all of that was made anew
    cdef size_t priced[2]      # where a cost and a move cost above 0 were last found
    # The log.
    cdef readonly uint64_t edits  # how many cells have ever changed
    cdef object log               # a ring of the last of them
    cdef cell_t* logged
    cdef size_t log_size
    # The turn.
    cdef object lock, unlock
    cdef int depth  # of the calls that hold it, all on one thread

    cdef int take_turn(self) except -1
    cdef int end_turn(self) except -1
    cpdef bytes edited_since(self, uint64_t edits)
