from fastmaze._kernels.domain.grid cimport Cells
from fastmaze._kernels.mapf.graph cimport Graph
from fastmaze._kernels.mapf.guide cimport Guide
from fastmaze._kernels.support.context cimport Context, Status


# Make `closed` the graph's closed cells, where `stale` lists all that open or close, and mend or
# clear the table of each guide. After a failure, it must be called again before any other use.
cdef Status close_cells(
    Graph* graph, Cells stale, Cells closed, Guide** guides, size_t guide_count, Context* context
) noexcept nogil
