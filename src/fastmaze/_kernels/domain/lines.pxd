from libc.stdint cimport int32_t, uint64_t

from fastmaze._kernels.domain.grid cimport Grid
from fastmaze._kernels.domain.query cimport Query, Terrain
from fastmaze._kernels.support.context cimport Context, Status


cdef struct Lines:  # cell `along` of `line` is bit `along % 64` of a word
    uint64_t* words  # that word is words[line * line_stride + along // 64 * word_stride]
    Py_ssize_t line_stride, word_stride

# In bytes.
cdef uint64_t lines_size(const Grid* grid) noexcept nogil

# Into `lines_size` bytes.
cdef Status pack_lines(const Terrain* terrain, uint64_t* words, Context* context) noexcept nogil

# The prepared lines if the query can use them as they are, or else its own.
cdef Status lines_for(
    const Query* query, Lines* rows, Lines* columns, Context* context
) noexcept nogil


cdef inline uint64_t* word_of(const Lines* lines, int32_t line, int32_t along) noexcept nogil:
    """`along` is -1 in the rim."""
    return lines.words + line * lines.line_stride + (((along + 64) >> 6) - 1) * lines.word_stride


cdef inline bint is_open(const Lines* lines, int32_t line, int32_t along) noexcept nogil:
    return word_of(lines, line, along)[0] >> (along & 63) & 1
