# Many routes on one Maze, with the GIL taken only between rounds.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint64_t

from fastmaze._binding.arrays cimport FLOAT64, address, cells_in, empty, new_bytes
from fastmaze._binding.paths cimport list_of_cells, whole_frame
from fastmaze._binding.query cimport ROUTE_OPTIONS, Query, read_ends, read_method, read_query
from fastmaze._binding.terrain cimport Terrain
from fastmaze._binding.workspace cimport Workspace, borrow_workspace
from fastmaze._kernels.containers.arena cimport Block, grow, mark, new_block, release
from fastmaze._kernels.domain cimport query as domain
from fastmaze._kernels.domain.answer cimport Answer, Route
from fastmaze._kernels.domain.board cimport copy_edited_walls
from fastmaze._kernels.domain.grid cimport Cells, cell_count, cell_t
from fastmaze._kernels.domain.walls cimport contiguous_walls
from fastmaze._kernels.driver cimport run_query
from fastmaze._kernels.support.context cimport (
    DONE, INTERRUPTED, NO_MEMORY, NO_ROUTE, Context, Status, copy_bytes, should_stop,
)

from fastmaze._validation import ends as end_checks


cdef enum:
    ROUND_ROUTES = 256  # a batch takes the GIL after this many routes, or this many of their cells
    ROUND_CELLS = 1 << 15
    COPIES_PER_EDIT = 32  # cells are copied in the time that a route takes to block one

cdef struct Round:  # some routes of a batch, with their cells one after another
    size_t count
    Block* cells
    size_t lengths[ROUND_ROUTES]


@cython.final
cdef class Batch:
    """Checked pairs of ends under one set of options. Threads may run different stretches."""

    cdef Query query
    cdef bytes walls
    cdef readonly object distances  # inf for no route
    cdef readonly bint unit_steps

    def __cinit__(self, Terrain terrain, starts, goals, bint wants_paths, method, partial,
                  dict options, /):
        cdef Query query = read_query(
            terrain, domain.PATH if wants_paths else domain.DISTANCE, options, ROUTE_OPTIONS)
        read_method(query, method, partial)
        query.sources, query.goals = end_checks.pair_up(
            starts, read_ends(query, "starts", starts),
            goals, read_ends(query, "goals", goals, query.data.partial))
        cdef size_t count = cells_in(query.sources).count
        self.query, self.distances = query, empty(count, FLOAT64)
        self.unit_steps = domain.has_unit_steps(&query.data)
        if <double>count * query.data.blocked.count * COPIES_PER_EDIT > cell_count(&terrain.grid):
            self.block_once()

    cdef int block_once(self) except -1:
        cdef domain.Query* query = &self.query.data
        cdef Status status
        self.walls = new_bytes(cell_count(&query.terrain.grid))
        cdef uint8_t* walls = <uint8_t*>PyBytes_AS_STRING(self.walls)
        cdef Workspace workspace = borrow_workspace()
        with nogil:
            status = copy_edited_walls(query, walls, &workspace.context)
        workspace.finish(status)
        query.terrain.walls = contiguous_walls(walls, &query.terrain.grid)
        query.terrain.lines, query.blocked.count = NULL, 0
        return 0

    def run(self, size_t done, size_t end, on_pause, /):
        """Fill in those `distances`, and return the paths if they are wanted."""
        cdef domain.Query query = self.query.data
        cdef const cell_t* starts = cells_in(self.query.sources).at
        cdef const cell_t* goals = cells_in(self.query.goals).at
        cdef double* distances = <double*>address(self.distances)
        cdef size_t i
        cdef Cells cells
        cdef Round found
        cdef Status status
        cdef list paths = []
        end = min(end, cells_in(self.query.sources).count)
        cdef Workspace workspace = borrow_workspace()
        try:
            workspace.on_pause, found.cells = on_pause, new_block(&workspace.context.arena, 0)
            while done < end:
                with nogil:
                    status = run_round(&query, starts + done, goals + done, distances + done,
                                       end - done, &found, &workspace.context)
                workspace.check(status)
                done += found.count
                cells.at = <const cell_t*>found.cells.data
                for i in range(found.count if query.job == domain.PATH else 0):
                    cells.count = found.lengths[i]
                    if cells.count:
                        paths.append(list_of_cells(cells, whole_frame(self.query.terrain)))
                        cells.at += cells.count
                    else:
                        paths.append(None)
            return paths
        finally:
            workspace.release()


cdef Status run_round(
    domain.Query* query, const cell_t* starts, const cell_t* goals, double* distances,
    size_t remaining, Round* found, Context* context,
) noexcept nogil:
    cdef Answer answer
    cdef const Route* one = &answer.route
    cdef Status status
    cdef cell_t* cells
    cdef size_t i, held = 0, before = mark(&context.arena)
    found.count = 0
    for i in range(min(remaining, <size_t>ROUND_ROUTES)):
        query.sources = Cells(starts + i, 1)
        query.goals = Cells(goals + i, 1)
        status = run_query(query, &answer, context)
        if status != DONE and status != NO_ROUTE:
            return status
        distances[i] = one.distance if status == DONE else INFINITY
        found.lengths[i] = one.length if status == DONE and query.job == domain.PATH else 0
        found.count = i + 1
        if found.lengths[i]:
            cells = <cell_t*>grow(found.cells, 4 * (<uint64_t>held + one.length))
            if cells == NULL:
                return NO_MEMORY
            if copy_bytes(cells + held, one.cells, 4 * one.length, context) != DONE:
                return INTERRUPTED
            held += one.length
        release(&context.arena, before)
        if should_stop(context, 256):
            return INTERRUPTED
        if held >= ROUND_CELLS:
            break
    return DONE
