from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Query
from fastmaze._kernels.support.context cimport Context, Status


# Work out its bounds, and its features.
cdef void describe_query(Query* query) noexcept nogil

# A field needs `answer.provide`, and regions need their labels.
cdef Status run_query(Query* query, Answer* answer, Context* context) noexcept nogil
