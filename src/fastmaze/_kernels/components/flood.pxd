from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.grid cimport cell_t
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Passage:
    cell_t source, target

cdef Status label_by_flooding(const Query* query, Answer* answer, Context* context) noexcept nogil

# A move or link between open cells that none undoes; `found` is left as it is if none.
cdef Status find_one_way(const Query* query, Passage* found, Context* context) noexcept nogil
