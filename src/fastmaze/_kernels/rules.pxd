# How things move, and what it costs. All zeros is the default: four moves, each of cost 1.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t

from fastmaze._kernels.types cimport Point


cdef extern from *:
    """
    static const int fm_compass[8][2] = {
        {0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
    """
    # Right, down, left, up; then move 4 + i is the diagonal between moves i and i + 1.
    const int COMPASS "fm_compass"[8][2]

cdef enum Kind:  # as in _validation/rules.py
    FOUR
    EIGHT
    CUSTOM

cdef struct Rules:
    Kind kind
    const Point* offsets  # CUSTOM: the moves, each shorter than the grid on both axes
    size_t offset_count
    double diagonal       # EIGHT: a diagonal's length
    int open_sides        # EIGHT: how many of the two cells beside a diagonal must be open
    bint wrap_rows, wrap_cols

cdef struct Costs:  # of entering each cell; at most one array is set
    const uint8_t* bytes
    const double* doubles
    double least  # on any open cell


cdef inline size_t move_count(const Rules* rules) noexcept nogil:
    return rules.offset_count if rules.kind == CUSTOM else 8 if rules.kind == EIGHT else 4


cdef inline Point move_at(const Rules* rules, size_t move) noexcept nogil:
    if rules.kind == CUSTOM:
        return rules.offsets[move]
    return Point(COMPASS[move][0], COMPASS[move][1])


cdef inline double move_length(const Rules* rules, size_t move) noexcept nogil:
    return rules.diagonal if move >= 4 and rules.kind == EIGHT else 1


cdef inline bint has_unit_lengths(const Rules* rules) noexcept nogil:
    return rules.kind != EIGHT or rules.diagonal == 1


cdef inline bint wraps(const Rules* rules) noexcept nogil:
    return rules.wrap_rows or rules.wrap_cols


cdef inline Point reach(const Rules* rules) noexcept nogil:
    """The most rows, and the most columns, that one move covers; at least 1."""
    cdef Point offset, most = Point(1, 1)
    cdef size_t move
    for move in range(rules.offset_count):
        offset = rules.offsets[move]
        most.row = max(most.row, offset.row, -offset.row)
        most.col = max(most.col, offset.col, -offset.col)
    return most


cdef inline int32_t gap(int32_t here, int32_t there, int32_t size, bint wrap) noexcept nogil:
    """Along one axis, the short way round. `here` may be up to half the size outside."""
    cdef int32_t apart = max(here - there, there - here)
    return min(apart, max(size - apart, apart - size)) if wrap else apart


cdef inline bint has_costs(const Costs* costs) noexcept nogil:
    return costs.bytes != NULL or costs.doubles != NULL


cdef inline double entry_cost(const Costs* costs, int32_t cell) noexcept nogil:
    if costs.bytes != NULL:
        return costs.bytes[cell]
    if costs.doubles == NULL:
        return 1
    cdef double cost = costs.doubles[cell]
    return 1 if cost == INFINITY else cost  # such a cell is a wall, unless `open_ends` opened it
