from fastmaze._kernels.domain.answer cimport Answer
from fastmaze._kernels.domain.query cimport Method, Query
from fastmaze._kernels.support.context cimport Context, Status


cdef enum WindowRule:  # how a kernel knows that a route may have left its window
    SEES_FRINGE  # it says so when it reaches the fringe
    LIMITED      # the driver lowers its limit to `limit_inside`
    NO_WINDOW    # it runs on the whole grid, before the driver opens one

ctypedef bint (*Suits)(const Query* query) noexcept nogil
ctypedef Status (*Run)(const Query* query, Answer* answer, Context* context) noexcept nogil

cdef struct Kernel:  # a row of the table
    unsigned bit       # for its name, in `Context.kernels_run`
    unsigned jobs
    unsigned features  # that it accepts
    Suits suits        # NULL, or a further condition
    Run run            # its field's depths and parents are -1 at first
    WindowRule window_rule
    unsigned arrays    # that it fills in a field
    Method method      # that also chooses it

# The NO_WINDOW row that accepts the query, or NULL.
cdef const Kernel* kernel_before_windows(const Query* query) noexcept nogil

# The first other row that accepts the query, after `last`: NULL, or one that has given up.
cdef const Kernel* next_kernel(const Query* query, const Kernel* last) noexcept nogil

# Whether search/bitboard/flood_fill.pyx can tell that an end of this route is sealed in.
cdef bint can_flood_around(const Query* query) noexcept nogil

# Whether domain/lines.pyx is the working form of such a route.
cdef bint reads_lines(const Query* query) noexcept nogil
